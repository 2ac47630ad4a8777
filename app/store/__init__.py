"""PostgreSQL: the schema, the queries and the private cluster."""
