"""The two rounds of bidding for trumps."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from .cards import SUITS, Card, Suit
from .errors import BadBid, Refusal
from .seating import Seating


class Call(StrEnum):
    PASS = "pass"
    TAKE = "take"


Bid = Call | Suit


@dataclass(frozen=True, slots=True)
class Bidding:
    seating: Seating
    upcard: Card
    turns: tuple[tuple[int, Bid], ...] = ()
    taker: int | None = None
    trump: Suit | None = None

    @property
    def first_round(self) -> bool:
        return len(self.turns) < len(self.seating.active)

    @property
    def turn(self) -> int | None:
        """The seat that bids next, or None once the bidding is over."""
        active = self.seating.active
        if self.trump is self.upcard.suit or len(self.turns) == 2 * len(active):
            return None
        return active[len(self.turns) % len(active)]

    @property
    def all_passed(self) -> bool:
        return self.turn is None and self.taker is None

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        bids: tuple[Bid, ...] = (Call.TAKE, *SUITS, Call.PASS)
        return tuple(bid for bid in bids if self._fault_of(bid) is None)

    @property
    def settled(self) -> bool:
        """Whether no further bid could change the outcome."""
        return self.turn is None or self.legal_bids == (Call.PASS,)

    def after(self, bid: Bid) -> "Bidding":
        seat = self.turn
        fault = self._fault_of(bid)
        if fault or seat is None:
            raise Refusal(
                fault or BadBid.AFTER_THE_END,
                seat=seat,
                card=self.upcard,
                suit=self.trump,
                found=len(self.turns) + 1,
            )
        turns = (*self.turns, (seat, bid))
        if bid is Call.PASS:
            return replace(self, turns=turns)
        trump = bid if isinstance(bid, Suit) else self.upcard.suit
        return replace(self, turns=turns, taker=seat, trump=trump)

    def check_agrees(self, taker: int | None, trump: Suit | None) -> None:
        """Refuse a taker or trumps other than those that the bids name."""
        if self.taker is None:
            return
        if taker not in (None, self.taker):
            raise Refusal(BadBid.OTHER_TAKER, seat=self.taker, other_seat=taker)
        if trump not in (None, self.trump):
            raise Refusal(BadBid.OTHER_TRUMP, suit=self.trump)

    def _fault_of(self, bid: Bid) -> BadBid | None:
        if self.turn is None:
            return BadBid.AFTER_THE_END
        if not isinstance(bid, Suit):
            too_late = bid is Call.TAKE and not self.first_round
            return BadBid.TAKE_IN_SECOND_ROUND if too_late else None
        if self.first_round:
            return BadBid.SUIT_IN_FIRST_ROUND
        if bid is self.upcard.suit:
            return BadBid.UPCARD_SUIT
        if self.trump and SUITS.index(bid) <= SUITS.index(self.trump):
            return BadBid.TOO_WEAK
        return None


def replay_bids(seating: Seating, upcard: Card, bids: Iterable[Bid]) -> Bidding:
    bidding = Bidding(seating, upcard)
    for bid in bids:
        bidding = bidding.after(bid)
    return bidding


def finished_bidding(seating: Seating, upcard: Card, bids: Iterable[Bid]) -> Bidding:
    """Passes after the last named suit may be left out, but no others."""
    bidding = replay_bids(seating, upcard, bids)
    if bidding.taker is None and not bidding.all_passed:
        raise Refusal(BadBid.UNFINISHED, seat=bidding.turn)
    return bidding
