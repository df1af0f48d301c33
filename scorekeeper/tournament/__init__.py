"""A card night: who plays, who sits where, and the ranking. No I/O."""
