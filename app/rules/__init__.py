"""Pure rules: no web, database, clock or random module. Tables and dice are passed in."""
