"""The pages of a table's book."""

from scorekeeper.web.context import subject

blueprint = subject("book")
