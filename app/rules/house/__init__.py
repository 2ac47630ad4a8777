"""House rules and the library: a campaign's edits to the shipped rules data, for every game.

A game describes its data in a `Rulebook`. The forms, checks, marks and lists of changes are all made from that.
"""
