"""A table's pages: its people, its files, and its copies."""
