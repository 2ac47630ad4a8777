"""Building an encounter on a draft: its map, and what makes it ready to play."""
