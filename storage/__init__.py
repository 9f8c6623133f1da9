"""SQLite storage: the schema and all the SQL. Internal: its file format is the public part."""

__all__: list[str] = []
