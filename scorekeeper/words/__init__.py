"""Every sentence about the game, in the reader's language and deck of cards."""
