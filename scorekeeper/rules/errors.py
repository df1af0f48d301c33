"""Refusals as data: what is wrong, and who and which cards it concerns."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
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


def later(message: str) -> str:
    """Marks a message for the catalogue. It is translated where it is shown."""
    return message


class Fault(Enum):
    """One subclass for each public error code. A member's value is its English sentence."""

    code: str
    kind: type[Refusal]

    def __init_subclass__(cls, code: str = "", kind: type[Refusal] = BrokenRule) -> None:
        super().__init_subclass__()
        cls.code, cls.kind = code, kind


class BadBid(Fault, code="bad_bid"):
    AFTER_THE_END = later("Bid %(found)s comes after the bidding has ended.")
    SUIT_IN_FIRST_ROUND = later(
        "%(name)s can only take or pass in the first round, not name a suit."
    )
    TAKE_IN_SECOND_ROUND = later("%(name)s can only name another suit or pass in the second round.")
    UPCARD_SUIT = later(
        "%(name)s cannot name the suit of the upcard (%(card)s) in the second round."
    )
    TOO_WEAK = later("%(name)s can only overcall with a suit stronger than %(suit)s.")
    UNFINISHED = later("The bidding is not finished: %(name)s is next.")
    ALL_PASSED = later("Everyone passed twice, so this is a redeal and has no result.")
    NOT_A_REDEAL = later("This is no redeal: by the bids, %(name)s took.")
    NO_TAKER = later("Choose who took.")
    OTHER_TAKER = later("By the bids the taker is %(name)s, not %(other)s.")
    OTHER_TRUMP = later("By the bids the trumps are %(suit)s.")
    TAKER_SITS_OUT = later("%(name)s deals and sits out, so cannot take.")


class BadHand(Fault, code="bad_hand"):
    SIZE = later("The hand of %(name)s needs %(expected)s cards, not %(found)s.")
    SITS_OUT = later("%(name)s deals and sits out, so has no hand.")
    HELD_TWICE = later("The %(card)s is held twice (%(name)s, %(other)s).")
    UPCARD = later("The %(card)s is the upcard: %(name)s can hold it only after an exchange.")


class BadPlay(Fault, code="bad_play"):
    NO_TRUMP = later("Tricks need the trumps.")
    TRICK_COUNT = later("The deal needs %(expected)s tricks, not %(found)s.")
    TRICK_SIZE = later("Trick %(trick)s needs %(expected)s cards, not %(found)s.")
    PLAYED_TWICE = later(
        "Trick %(trick)s: %(name)s plays the %(card)s, which has already been played."
    )
    NOT_IN_HAND = later("Trick %(trick)s: %(name)s plays the %(card)s, which is not in that hand.")
    MUST_FOLLOW = later(
        "Trick %(trick)s: %(name)s played the %(card)s, but had to follow suit and held the "
        "%(right_card)s."
    )
    MUST_TRUMP = later(
        "Trick %(trick)s: %(name)s played the %(card)s, but had to trump and held the "
        "%(right_card)s."
    )
    MUST_OVERTRUMP = later(
        "Trick %(trick)s: %(name)s played the %(card)s, but had to overtrump and held the "
        "%(right_card)s."
    )
    OTHER_SEATING = later(
        "Its bids or tricks would fall to other players. Correct that deal first."
    )


class BadExchange(Fault, code="bad_exchange"):
    SITS_OUT = later("%(name)s deals and sits out, so cannot exchange.")
    OTHER_TRUMP = later(
        "%(name)s cannot exchange: the upcard is the %(card)s, but the trumps are %(suit)s."
    )
    UPCARD_IS_SEVEN = later("%(name)s has nothing to exchange: the upcard is the %(card)s itself.")
    UPCARD_NOT_HELD = later("After the exchange, %(name)s must hold the %(card)s.")
    SEVEN_STILL_HELD = later(
        "After the exchange the %(card)s lies in the talon, so %(name)s cannot hold it."
    )


class BadMeld(Fault, code="bad_meld"):
    SITS_OUT = later("%(name)s deals and sits out, so declares nothing.")
    LENGTH = later("%(name)s: a run has 3 to 8 cards, not %(found)s.")
    TOP = later("There is no such run: %(melds)s. Its lowest possible top card: %(rank)s.")
    TWICE = later("Declared twice: %(melds)s.")
    NOT_IN_HAND = later("The hand does not hold this as a whole meld: %(melds)s.")
    SHARED_CARD = later("Impossible: %(melds)s would both need the %(card)s.")
    SHARED_RANK = later("Impossible: %(melds)s would both need the same %(rank)s.")
    CARD_IN_OTHER_HAND = later("Impossible: %(melds)s needs the %(card)s, which %(other)s holds.")
    CARD_IN_TALON = later("Impossible: %(melds)s needs the %(card)s, which lies in the talon.")
    SPLIT_RUN = later("A run is all the touching cards of its suit, so this cannot be: %(melds)s.")
    HAND_TOO_SMALL = later("This does not fit in a hand of %(expected)s cards: %(melds)s.")
    NOT_IN_ONE_DECK = later("The deck has not enough free cards for this: %(melds)s.")


class MeldUndecided(Fault, code="meld_undecided"):
    TOP = later("The verdict needs the top card of %(melds)s.")
    SUIT = later("The verdict needs to know whether %(melds)s is in trumps.")
    TRUMP = later("The verdict on %(melds)s needs the trumps.")


class BadCount(Fault, code="bad_count"):
    RANGE = later("%(name)s: the number must be 0 to %(expected)s, not %(found)s.")
    UNKNOWN = later("%(name)s: the points are missing, and cannot be worked out.")
    NOTHING_LEFT = later(
        "The others already have %(found)s points, and only %(expected)s are in play."
    )
    LAST_TRICK_SITS_OUT = later("%(name)s deals and sits out, so wins no trick.")
    TOO_FEW = later("The sum is %(found)s: %(gap)s short of %(expected)s.")
    TOO_MANY = later("The sum is %(found)s: %(gap)s more than %(expected)s.")
    NOT_IN_TENS = later(
        "The sum is %(found)s: %(gap)s more than %(expected)s, and melds add only whole tens."
    )
    BELOW_MELDS = later("%(name)s counts %(found)s, but the valid melds alone make %(expected)s.")
    TALON_TOO_BIG = later(
        "%(name)s counts the talon, which holds at most %(expected)s, not %(found)s."
    )
    TALON_DIFFERS = later(
        "%(name)s counts the talon, which by the hands holds %(expected)s, not %(found)s."
    )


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
