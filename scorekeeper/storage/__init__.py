"""Tables and their games in one SQLite file. The only user of sqlite-utils."""
