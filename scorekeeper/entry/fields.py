"""A draft and its place, to and from the text of a form's fields.

Waiting deals are stored on phones as these fields, so a released name keeps its meaning.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from scorekeeper import limits
from scorekeeper.faults import BadRequest
from scorekeeper.record import decode, encode, write_deal
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.notation import (
    meld_code,
    read_cards,
    read_meld_code,
    read_suit,
    write_cards,
)
from scorekeeper.record.text import read_text
from scorekeeper.record.values import (
    optional,
    read_id,
    read_list,
    read_object,
    read_within,
    required,
)
from scorekeeper.record.writing import write_meld
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.seating import Seating

from .commands import read_index, read_view
from .draft import Draft, View

Fields = Mapping[str, str]

_MOST_MELDS = 40
_REVISIONS = range(2**31)
_OF_THE_DEAL = ("upcard", "bids", "exchange", "hands", "melds")
_OF_THE_DRAFT = (
    *("undeclared", "played", "piles", "counted", "redeal", "unchecked", "view", "subject"),
    *("unbid_taker", "unbid_trump", "besides", "excused", "confirmed", "cleared"),
)
# Typed or chosen, and not tapped.
_OWN_FIELDS = ("dealer", "taker", "trump", "last_trick", "view", "subject")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a deal goes, and what its writer had seen."""

    revision: int
    deal_id: str
    # This phone's previous deal, if that was still waiting to be sent.
    follows: str | None = None
    # The deal before which a forgotten one goes.
    before: str | None = None

    @classmethod
    def read(cls, fields: Fields) -> "Place":
        found = {name: text for name, text in fields.items() if text and text != "-"}
        return cls(
            read_within(required(found, "revision"), "revision", _REVISIONS),
            read_id(required(found, "deal_id")),
            optional(found, "follows", read_id),
            optional(found, "before", read_id),
        )

    def fields(self) -> dict[str, str]:
        return _as_text(asdict(self))


def read_waiting(text: str) -> list[Fields]:
    """The entries that have waited on a phone, oldest first."""
    items = read_list(decode(text.encode()), "waiting")[: limits.DEALS_PER_GAME]
    entries = [item for item in items if isinstance(item, dict)]
    if not entries or len(entries) < len(items):
        raise Refusal(BadRequest.UNREADABLE)
    return [_as_text(entry) for entry in entries]


def from_first_release(fields: Fields) -> bool:
    """Its page knew no deal being played, and could not show a question."""
    return "shared" not in fields


def is_live(fields: Fields) -> bool:
    """Whether the form is about the deal on the table, with someone at the phone to be asked."""
    return not (from_first_release(fields) or fields.get("waited"))


def seats_of(game: Game) -> str:
    return json.dumps(game.players)


def seat_order(fields: Fields, game: Game) -> list[int] | None:
    """The form's seats in the game's present order. None if other players sit there now,
    or if a mended seating hides who is who."""
    seats = read_list(decode((fields.get("seats") or "[]").encode()), "seats")
    if len(seats) not in (0, len(game.players)) or not all(isinstance(n, str) for n in seats):
        return None
    if len(seats) == len(game.players) and all(name in seats for name in game.players):
        return [seats.index(name) for name in game.players]
    if any(name in seats[:seat] + seats[seat + 1 :] for seat, name in enumerate(game.players)):
        return None
    return list(range(len(game.players)))


def typed_points(fields: Fields, players: int) -> tuple[str, ...]:
    return tuple(fields.get(f"points-{seat}", "") for seat in range(players))


def read_draft(fields: Fields, game: Game, in_turn: Seating) -> Draft:
    draft = _read(fields, game, in_turn)
    return draft.reseated(seat_order(fields, game) or range(in_turn.players)).settled()


def _read(fields: Fields, game: Game, in_turn: Seating) -> Draft:
    players, details = in_turn.players, decode((fields.get("details") or "{}").encode())
    reader, nothing = DealReader(players), [""] * players
    found = read_object(details, "details", _OF_THE_DEAL + _OF_THE_DRAFT)
    found |= {name: fields[name] for name in _OWN_FIELDS if fields.get(name)}
    deal = reader.played(found)

    def read_cleared(value: object, key: str) -> Draft:
        earlier = read_object(value, key, (*_OWN_FIELDS, "details"))
        return _read({**fields, **_as_text(earlier)} | {"details": _bare(earlier)}, game, in_turn)

    return Draft(
        game.rules,
        in_turn,
        replace(deal, note=fields.get("note"), melds=_sound(deal.melds or ())),
        typed_points(fields, players),
        reader.per_player(found.get("piles", nothing), "piles", read_cards),
        reader.per_player(found.get("counted", nothing), "counted", _read_short),
        by_card_points=fields.get("mode") == "card_points",
        last_trick=optional(found, "last_trick", reader.seat),
        undeclared=_sound(optional(found, "undeclared", reader.melds) or ()),
        besides=_sound(optional(found, "besides", reader.melds) or ()),
        played=optional(found, "played", read_cards) or (),
        excused=optional(found, "excused", read_cards) or (),
        names=game.players,
        redeal="redeal" in found,
        unbid=(
            optional(found, "unbid_taker", reader.seat),
            optional(found, "unbid_trump", read_suit),
        ),
        confirmed=optional(found, "confirmed", _read_short) or "",
        cleared=optional(found, "cleared", read_cleared),
        view=optional(found, "view", read_view) or View.COUNTS,
        subject=optional(found, "subject", read_index),
    )


def _bare(earlier: Json) -> str:
    """A cleared draft holds no other, so that they cannot nest."""
    details = read_object(earlier.get("details", {}), "details", _OF_THE_DEAL + _OF_THE_DRAFT)
    return encode(details | {"cleared": None})


def _read_short(value: object, key: str) -> str:
    return read_text(value, key, limits.NOTE_LENGTH)


def _sound(melds: tuple[Meld, ...]) -> tuple[Meld, ...]:
    """Only melds that have a name, since a draft is drawn before the rules have seen it."""
    return tuple(read_meld_code(meld_code(meld), meld.player) for meld in melds[:_MOST_MELDS])


def _as_text(values: Json) -> dict[str, str]:
    return {name: "" if value is None else str(value) for name, value in values.items()}


def hidden_fields(draft: Draft, game: Game) -> dict[str, str]:
    """What no control of the form holds."""
    details = _details(draft)
    if earlier := draft.cleared:
        deal = earlier.deal
        chosen = _as_text({"taker": deal.taker, "trump": deal.trump, "view": earlier.view})
        details["cleared"] = {**chosen, "details": _details(earlier)}
    return _as_text(
        {
            "seats": seats_of(game),
            "view": draft.view,
            "subject": draft.subject,
            "details": encode(details) if details else None,
        }
    )


def _details(draft: Draft) -> Json:
    of_the_deal = {
        key: value for key, value in write_deal(draft.deal).items() if key in _OF_THE_DEAL
    }
    details = of_the_deal | {
        "undeclared": [write_meld(meld) for meld in draft.undeclared],
        "besides": [write_meld(meld) for meld in draft.besides],
        "played": write_cards(draft.played),
        "excused": write_cards(draft.excused),
        "piles": [write_cards(pile) for pile in draft.piles] if any(draft.piles) else None,
        "counted": draft.counted if any(draft.counted) else None,
        "redeal": draft.redeal or None,
        "unbid_taker": draft.unbid[0],
        "unbid_trump": draft.unbid[1],
        "confirmed": draft.confirmed,
    }
    return {key: value for key, value in details.items() if value not in (None, "", [])}
