"""Sandtable: a virtual tabletop that referees rules-heavy war games."""
