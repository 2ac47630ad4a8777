"""REST and the JSON stream."""
