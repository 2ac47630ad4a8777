"""Dice: the roller, the notation that people type, and exact sums."""
