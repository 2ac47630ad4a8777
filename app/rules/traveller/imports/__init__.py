"""Sheets from elsewhere: typed characters, spreadsheets of them, and Foundry's twodsix actors."""
