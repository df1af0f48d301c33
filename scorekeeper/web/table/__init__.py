"""A table's pages: its games, people, links and files, and the copies of it."""

from scorekeeper.web.context import subject

blueprint = subject("table")
