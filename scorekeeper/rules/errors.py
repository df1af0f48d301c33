"""Refusals as data: what is wrong, and who and which cards it concerns."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from .cards import Card, Rank, Suit
    from .melds import Meld


@dataclass(eq=False)
class Refusal(Exception):
    """Catch one of its kinds, so that an outage cannot pass for a slip of the user."""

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
    # `deal` is a position. This is its number on the sheet, which skips adjustments.
    deal_number: int | None = None

    def __new__(cls, fault: Fault, *_args: object, **_details: object) -> Self:
        # As with OSError and its number, the fault picks the subclass.
        return super().__new__(fault.kind if cls is Refusal else cls, fault)  # type: ignore[return-value]

    @property
    def code(self) -> str:
        return self.fault.code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.fault,), self.__dict__

    def at(self, deal: int | None, players: tuple[str, ...], number: int | None = None) -> Refusal:
        self.deal, self.players, self.deal_number = deal, players, number or deal
        return self


class BrokenRule(Refusal):
    """What was entered cannot have happened in a game of Terc."""


class Unreadable(Refusal):
    """What was entered cannot be understood, or is past a limit."""


class Declined(Refusal):
    """The request is sound, but not for this key, this state of the game or this hour."""


class Outage(Refusal):
    """The disk, the database or the printer has failed. The same request may work later."""


class Fault(Enum):
    """One subclass for each public error code, and one member for each sentence."""

    code: str
    kind: type[Refusal]

    def __init_subclass__(cls, code: str = "", kind: type[Refusal] = BrokenRule) -> None:
        super().__init_subclass__()
        cls.code, cls.kind = code, kind


class BadBid(Fault, code="bad_bid"):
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


class BadHand(Fault, code="bad_hand"):
    SIZE = auto()
    SITS_OUT = auto()
    HELD_TWICE = auto()
    UPCARD = auto()


class BadPlay(Fault, code="bad_play"):
    NO_TRUMP = auto()
    TRICK_COUNT = auto()
    TRICK_SIZE = auto()
    PLAYED_TWICE = auto()
    NOT_IN_HAND = auto()
    MUST_FOLLOW = auto()
    MUST_TRUMP = auto()
    MUST_OVERTRUMP = auto()
    OTHER_SEATING = auto()


class BadExchange(Fault, code="bad_exchange"):
    SITS_OUT = auto()
    OTHER_TRUMP = auto()
    UPCARD_IS_SEVEN = auto()
    UPCARD_NOT_HELD = auto()
    SEVEN_STILL_HELD = auto()


class BadMeld(Fault, code="bad_meld"):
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


class MeldUndecided(Fault, code="meld_undecided"):
    TOP = auto()
    SUIT = auto()
    TRUMP = auto()


class BadCount(Fault, code="bad_count"):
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
