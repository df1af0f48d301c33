"""A draft or a waiting deal that an earlier release left in a phone, as today's fields.

Those forms named players by seat, and held what had been tapped as JSON in `details`.
"""

import json

from scorekeeper.entry.fields import Fields, write_steps
from scorekeeper.entry.steps import meld_step, steps_before_melds
from scorekeeper.faults import BadRequest
from scorekeeper.record import decode
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.notation import read_cards
from scorekeeper.record.values import optional
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.seating import PLAYER_COUNTS

# Each of these answered a question, which is asked again if it still arises.
_FORMER_ANSWERS = ("likely", "theirs", "mine", "both")
_FORMER_VIEWS = ("melds", "runs", "tools", "")


def upgraded(fields: Fields, game: Game) -> Fields:
    # A stored draft is put into today's form, so it may come with both.
    if "steps" in fields and "details" not in fields:
        return fields
    seats = _seats(fields.get("seats")) or dict(enumerate(game.players))
    keys = {player: f"p-was-{seat}" for seat, player in enumerate(seats)}
    people = tuple(keys.values())
    # After a new seating, the details stayed in the order in which they had been tapped.
    tapped = _seats(fields.get("tapped_seats"))
    order = tuple(keys[player] for player in tapped) if set(tapped) == set(seats) else people
    details = _object(fields.get("details"))

    new = {name: text for name, text in fields.items() if text != "-" and name != "details"}
    new["seats"] = json.dumps(dict(zip(people, seats.values(), strict=True)))
    by_seat = {str(seat): person for seat, person in enumerate(people)}
    new |= {name: by_seat.get(new.get(name, ""), "") for name in ("taker", "dealer", "last_trick")}
    new |= {f"points-{by_seat[seat]}": fields.get(f"points-{seat}", "") for seat in by_seat}
    if fields.get("trump"):
        details["trump"] = fields["trump"]
    new["steps"] = _steps(details, order)
    new["shared"] = _steps(_object(fields.get("shared")), order)
    if new.get("view", "") in _FORMER_VIEWS:
        new["view"] = "counts"
    if new.get("do") in _FORMER_ANSWERS:
        new["do"] = "save"
    if details.get("redeal") and new.get("do", "save") == "save":
        new["do"] = "redeal"
    return new


def _steps(details: Json, people: tuple[str, ...]) -> str:
    """A pile is left out, as its points are in its player's field."""
    reader = DealReader(len(people))
    steps = steps_before_melds(deal := reader.played(details), people)
    steps += [meld_step("meld", meld, people) for meld in deal.melds or ()]
    undeclared = optional(details, "undeclared", reader.melds) or ()
    steps += [meld_step("withhold", meld, people) for meld in undeclared]
    for key, verb in (("played", "play"), ("excused", "excuse")):
        steps += [f"{verb} {card}" for card in optional(details, key, read_cards) or ()]
    return write_steps(steps)


def _seats(text: str | None) -> dict[object, object]:
    """Each player's name by their id. The first two releases had only a list of names."""
    seats = decode((text or "[]").encode())
    if isinstance(seats, list):
        seats = dict(enumerate(seats))
    if not isinstance(seats, dict) or (seats and len(seats) not in PLAYER_COUNTS):
        raise Refusal(BadRequest.UNREADABLE)
    return seats


def _object(text: str | None) -> Json:
    found = decode((text or "{}").encode())
    if not isinstance(found, dict):
        raise Refusal(BadRequest.UNREADABLE)
    return found
