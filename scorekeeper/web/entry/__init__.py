"""Entering a deal. The draft travels in the form, so the server keeps nothing until it is saved."""
