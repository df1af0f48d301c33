"""A score keeper for Terc (négy ász), the Hungarian card game."""
