"""The one way to write a game, after git's model. See docs/merging.md."""
