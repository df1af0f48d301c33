"""How the cards are handed out."""

from .seating import PLAYER_COUNTS, Seating

PACKET_AFTER_CUT = 3
# The last of each hand, until trumps are settled.
FACE_DOWN = 3


def packet_after_knock(players: int) -> int:
    """It need not divide the hand, and the rules do not say how the rest is given."""
    return 4 if players == min(PLAYER_COUNTS) else 6


def cutter(seating: Seating) -> int:
    """The seat on the dealer's left, which knocks or cuts."""
    return (seating.dealer - 1) % seating.players
