"""Hawkmoon: the science weapons of the Tragic Millennium."""
