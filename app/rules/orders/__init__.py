"""Orders of battle: rows of a spreadsheet, read as units for the GM's hand to add."""
