"""Live tables: the command path, and telling those who watch."""
