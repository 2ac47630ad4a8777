"""The GM's hand: the same commands build an encounter and overrule one that is being played."""
