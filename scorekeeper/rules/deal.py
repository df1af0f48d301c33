"""What happened in one deal, as the table recorded it."""

from dataclasses import dataclass

from .bidding import Bid
from .cards import Card, Cards, Suit
from .melds import Meld, find_melds

ADJUSTMENTS = range(-9999, 10000)


@dataclass(frozen=True, slots=True)
class Counts:
    """As announced: melds and the last trick included."""

    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CardPoints:
    points: tuple[int | None, ...]
    last_trick: int


@dataclass(frozen=True, slots=True)
class Tricks:
    tricks: tuple[Cards, ...]


Result = Counts | CardPoints | Tricks


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    id: str | None = None
    note: str | None = None
    # None stands for whoever is next to deal.
    dealer: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Played(_Entry):
    # None while the deal is still being played.
    result: Result | None = None
    taker: int | None = None
    trump: Suit | None = None
    upcard: Card | None = None
    bids: tuple[Bid, ...] | None = None
    exchange: int | None = None
    hands: tuple[Cards | None, ...] | None = None
    # None declares every meld in `hands`.
    melds: tuple[Meld, ...] | None = None
    unchecked: bool = False

    @property
    def known_hands(self) -> dict[int, Cards]:
        return {seat: hand for seat, hand in enumerate(self.hands or ()) if hand is not None}

    def declared(self, trump: Suit | None) -> tuple[Meld, ...]:
        if self.melds is not None:
            return self.melds
        hands = self.known_hands.items()
        return tuple(meld for seat, hand in hands for meld in find_melds(seat, hand, trump))


@dataclass(frozen=True, slots=True, kw_only=True)
class Redeal(_Entry):
    upcard: Card | None = None
    bids: tuple[Bid, ...] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment(_Entry):
    amounts: tuple[int, ...]
    # The table ends the game here.
    ends: bool = False
    # It brings the totals to those on a paper sheet.
    carried: bool = False


Deal = Played | Redeal | Adjustment


def is_ending(deal: Deal | None) -> bool:
    return isinstance(deal, Adjustment) and deal.ends
