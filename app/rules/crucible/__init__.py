"""Hammer's Slammers: The Crucible, and Traveller characters fighting under it."""
