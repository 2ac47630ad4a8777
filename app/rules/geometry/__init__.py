"""Maps and measuring."""
