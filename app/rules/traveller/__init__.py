"""Traveller (Mongoose first edition) with Hammer's Slammers vehicles."""
