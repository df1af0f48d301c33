"""A game's pages: its board, its deals, its history and its set-up."""

from scorekeeper.web.context import subject

blueprint = subject("game")
