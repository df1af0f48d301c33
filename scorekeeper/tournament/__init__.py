"""A card night: who plays, who sits where, and the ranking. `organising` is the way in."""
