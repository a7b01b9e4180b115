"""Where tables are kept: one numbered list of changes for each, in SQLite or PostgreSQL."""
