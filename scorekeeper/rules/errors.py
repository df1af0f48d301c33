"""Refusals as data: what is wrong, and who and which cards it concerns."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .cards import Card, Rank, Suit
    from .melds import Meld


class Fault(Enum):
    """One subclass for each public error code, and one member for each sentence."""

    @property
    def code(self) -> str:
        return re.sub(r"(?<=.)([A-Z])", r"_\1", type(self).__name__).lower()


class BadBid(Fault):
    AFTER_THE_END = auto()
    SUIT_IN_FIRST_ROUND = auto()
    TAKE_IN_SECOND_ROUND = auto()
    UPCARD_SUIT = auto()
    TOO_WEAK = auto()
    UNFINISHED = auto()
    ALL_PASSED = auto()
    NOT_A_REDEAL = auto()
    NO_TAKER = auto()
    OTHER_TAKER = auto()
    OTHER_TRUMP = auto()
    TAKER_SITS_OUT = auto()


class BadHand(Fault):
    SIZE = auto()
    SITS_OUT = auto()
    HELD_TWICE = auto()
    UPCARD = auto()


class BadPlay(Fault):
    NO_TRUMP = auto()
    TRICK_COUNT = auto()
    TRICK_SIZE = auto()
    PLAYED_TWICE = auto()
    NOT_IN_HAND = auto()
    MUST_FOLLOW = auto()
    MUST_TRUMP = auto()
    MUST_OVERTRUMP = auto()
    OTHER_SEATING = auto()


class BadExchange(Fault):
    SITS_OUT = auto()
    OTHER_TRUMP = auto()
    UPCARD_IS_SEVEN = auto()
    UPCARD_NOT_HELD = auto()
    SEVEN_STILL_HELD = auto()


class BadMeld(Fault):
    SITS_OUT = auto()
    LENGTH = auto()
    TOP = auto()
    TWICE = auto()
    NOT_IN_HAND = auto()
    SHARED_CARD = auto()
    SHARED_RANK = auto()
    CARD_IN_OTHER_HAND = auto()
    CARD_IN_TALON = auto()
    SPLIT_RUN = auto()
    HAND_TOO_SMALL = auto()
    NOT_IN_ONE_DECK = auto()


class MeldUndecided(Fault):
    TOP = auto()
    SUIT = auto()
    TRUMP = auto()


class BadCount(Fault):
    RANGE = auto()
    UNKNOWN = auto()
    NOTHING_LEFT = auto()
    LAST_TRICK_SITS_OUT = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    NOT_IN_TENS = auto()
    BELOW_MELDS = auto()
    TALON_TOO_BIG = auto()
    TALON_DIFFERS = auto()


# What a table may overrule by marking the deal unchecked.
SUM_FAULTS = frozenset(
    {
        BadCount.TOO_FEW,
        BadCount.TOO_MANY,
        BadCount.NOT_IN_TENS,
        BadCount.BELOW_MELDS,
        BadCount.TALON_TOO_BIG,
        BadCount.TALON_DIFFERS,
    }
)


@dataclass(eq=False)
class Refusal(Exception):
    fault: Fault
    seat: int | None = None
    other_seat: int | None = None
    card: Card | None = None
    right_card: Card | None = None
    suit: Suit | None = None
    rank: Rank | None = None
    melds: tuple[Meld, ...] = ()
    trick: int | None = None
    found: int | str | None = None
    expected: int | str | None = None
    gap: int | None = None
    key: str | None = None
    # Where it happened, filled in on the way out. Deals and games count from 1.
    deal: int | None = None
    game: int | None = None
    players: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return self.fault.code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.fault,), self.__dict__

    def at(self, deal: int | None, players: tuple[str, ...]) -> Refusal:
        self.deal, self.players = deal, players
        return self
