"""The 32 cards: their orders and their points."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    """Weakest first, as in bidding."""

    ACORNS = "acorns"
    LEAVES = "leaves"
    BELLS = "bells"
    HEARTS = "hearts"


class Rank(StrEnum):
    """In natural order, which runs follow."""

    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "X"
    UNDER = "U"
    OVER = "O"
    KING = "K"
    ACE = "A"


SUITS = tuple(Suit)
RANKS = tuple(Rank)
# Strongest first.
TRUMP_ORDER = tuple(map(Rank, "U9AXKO87"))
PLAIN_ORDER = tuple(map(Rank, "AXKOU987"))

PLAIN_POINTS = dict(zip(RANKS, (0, 0, 0, 10, 2, 3, 4, 11), strict=True))
TRUMP_POINTS = PLAIN_POINTS | {Rank.NINE: 14, Rank.UNDER: 20}
LAST_TRICK_POINTS = 10


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank + self.suit[0]

    def points(self, trump: Suit) -> int:
        return (TRUMP_POINTS if self.suit is trump else PLAIN_POINTS)[self.rank]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def points_of(cards: Iterable[Card], trump: Suit) -> int:
    return sum(card.points(trump) for card in cards)


def in_deck_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=DECK.index))


# Whichever suit is trumps, the deck holds the same values.
CARD_VALUES = tuple(sorted(card.points(Suit.HEARTS) for card in DECK))
DECK_POINTS = sum(CARD_VALUES)
