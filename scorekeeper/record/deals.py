"""One deal of a record, read into the rules' values."""

from collections.abc import Callable
from typing import TypeVar

from scorekeeper.rules.bidding import Bid, Call
from scorekeeper.rules.cards import Cards
from scorekeeper.rules.deal import (
    ADJUSTMENTS,
    Adjustment,
    CardPoints,
    Counts,
    Deal,
    Played,
    Redeal,
    Result,
    Tricks,
)
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.melds import Bela, Four, Meld, Run

from .decoding import Json
from .faults import BadRecord
from .notation import read_bid, read_card, read_cards, read_rank, read_run_suit, read_suit
from .text import read_note
from .values import (
    optional,
    read_flag,
    read_id,
    read_list,
    read_number,
    read_object,
    read_within,
    read_word,
    required,
)

Value = TypeVar("Value")

_COMMON = ("id", "note", "dealer")
_RESULTS = ("counts", "card_points", "tricks")
_DETAILS = ("taker", "trump", "upcard", "bids", "exchange", "hands", "melds")
_FLAGS = ("redeal", "ends", "carried", "unchecked")
_KEYS = (*_COMMON, "adjust", *_DETAILS, *_RESULTS, "last_trick", *_FLAGS)
_MELD_KEYS = {"run": ("length", "top", "suit"), "four": ("rank",), "bela": ()}
_MELD_KINDS = {kind: kind for kind in _MELD_KEYS} | {"sor": "run", "vannak": "four"}


class DealReader:
    """Reads the deals of a game with so many players. Stored notes are taken as they are."""

    def __init__(self, players: int, *, stored: bool = False) -> None:
        self._players = players
        self._stored = stored

    def deal(self, value: object) -> Deal:
        found = read_object(value, "deal", _KEYS)
        for flag in _FLAGS:
            if not optional(found, flag, read_flag):
                found.pop(flag, None)
        if "adjust" in found:
            _allow_only(found, "adjust", "ends", "carried", *_COMMON)
            amounts = self.per_player(found["adjust"], "adjust", _read_amount)
            ends, carried = "ends" in found, "carried" in found
            return Adjustment(**self._common(found), amounts=amounts, ends=ends, carried=carried)
        for flag in ("ends", "carried"):
            if flag in found:
                raise Refusal(BadRecord.NEEDS_ADJUST, key=flag)
        bids = optional(found, "bids", _read_bids)
        if bids is not None:
            required(found, "upcard")
        only_passes = bids is not None and set(bids) <= {Call.PASS}
        if "redeal" in found or (only_passes and set(found) <= {*_COMMON, "upcard", "bids"}):
            _allow_only(found, "redeal", "upcard", "bids", *_COMMON)
            upcard = optional(found, "upcard", read_card)
            return Redeal(**self._common(found), upcard=upcard, bids=bids)
        result = self._result(found)
        if bids is None:
            required(found, "taker")
            if isinstance(result, Tricks) and not {"upcard", "exchange"} <= set(found):
                required(found, "trump")
        return self.played(found, result)

    def playing(self, value: object) -> Played:
        """The deal being played, which has no result."""
        found = read_object(value, "deal", _KEYS)
        _allow_only(found, "playing", *_COMMON, *_DETAILS)
        if "bids" in found:
            required(found, "upcard")
        return self.played(found)

    def played(self, found: Json, result: Result | None = None) -> Played:
        return Played(
            **self._common(found),
            result=result,
            taker=optional(found, "taker", self.seat),
            trump=optional(found, "trump", read_suit),
            upcard=optional(found, "upcard", read_card),
            bids=optional(found, "bids", _read_bids),
            exchange=optional(found, "exchange", self.seat),
            hands=optional(found, "hands", self.hands),
            melds=optional(found, "melds", self.melds),
            unchecked="unchecked" in found,
        )

    def seat(self, value: object, key: str) -> int:
        seat = read_number(value, key)
        if seat not in range(self._players):
            raise Refusal(BadRecord.NO_SUCH_SEAT, key=key, found=seat, expected=self._players - 1)
        return seat

    def per_player(
        self, value: object, key: str, read: Callable[[object, str], Value]
    ) -> tuple[Value, ...]:
        items = read_list(value, key)
        if len(items) != self._players:
            raise Refusal(
                BadRecord.NOT_PER_PLAYER, key=key, found=len(items), expected=self._players
            )
        return tuple(read(item, key) for item in items)

    def hands(self, value: object, key: str) -> tuple[Cards | None, ...]:
        return self.per_player(value, key, _or_null(read_cards))

    def melds(self, value: object, key: str) -> tuple[Meld, ...]:
        return tuple(map(self._meld, read_list(value, key)))

    def _meld(self, value: object) -> Meld:
        found = read_object(value, "melds", ("player", "kind", "length", "top", "suit", "rank"))
        kind = read_word(required(found, "kind"), "kind", _MELD_KINDS)
        _allow_only(found, kind, "player", "kind", *_MELD_KEYS[kind])
        player = self.seat(required(found, "player"), "player")
        if kind == "run":
            length = read_number(required(found, "length"), "length")
            top = optional(found, "top", read_rank)
            return Run(player, length, top, optional(found, "suit", read_run_suit))
        if kind == "four":
            return Four(player, read_rank(required(found, "rank"), "rank"))
        return Bela(player)

    def _common(self, found: Json) -> Json:
        note = found.get("note")
        return {
            "id": optional(found, "id", read_id),
            "note": note if self._stored or note is None else read_note(note),
            "dealer": optional(found, "dealer", self.seat),
        }

    def _result(self, found: Json) -> Result:
        forms = [key for key in _RESULTS if key in found]
        if not forms:
            raise Refusal(BadRecord.NO_RESULT)
        if len(forms) > 1:
            raise Refusal(BadRecord.TWO_RESULTS, key=forms[0], expected=forms[1])
        if "card_points" in found:
            points = self.per_player(found["card_points"], "card_points", _or_null(read_number))
            return CardPoints(points, self.seat(required(found, "last_trick"), "last_trick"))
        if "last_trick" in found:
            raise Refusal(BadRecord.MISPLACED_KEY, key="last_trick", expected=forms[0])
        if "counts" in found:
            return Counts(self.per_player(found["counts"], "counts", read_number))
        return Tricks(tuple(read_cards(t, "tricks") for t in read_list(found["tricks"], "tricks")))


def _allow_only(found: Json, kind: str, *others: str) -> None:
    for key in found:
        if key != kind and key not in others:
            raise Refusal(BadRecord.MISPLACED_KEY, key=key, expected=kind)


def _or_null(read: Callable[[object, str], Value]) -> Callable[[object, str], Value | None]:
    def read_unless_null(value: object, key: str) -> Value | None:
        blank = value is None or (isinstance(value, str) and not value.strip())
        return None if blank else read(value, key)

    return read_unless_null


def _read_amount(value: object, key: str) -> int:
    return read_within(value, key, ADJUSTMENTS)


def _read_bids(value: object, key: str) -> tuple[Bid, ...]:
    return tuple(read_bid(bid, key) for bid in read_list(value, key))
