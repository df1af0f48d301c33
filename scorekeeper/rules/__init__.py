"""The game of Terc. Standard library only: no I/O and no sentences for people."""
