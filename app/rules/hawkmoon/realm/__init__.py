"""The realm: nations, months and research."""
