"""GOSS: operational hex combat, built around its fire support procedure."""
