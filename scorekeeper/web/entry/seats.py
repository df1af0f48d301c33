"""Forms name each player by a key, so what was typed stays with them through a new seating.

A form's `seats` field holds the keys and the names that it was drawn with.
"""

import json
import re

from scorekeeper.entry.fields import Fields
from scorekeeper.faults import BadRequest
from scorekeeper.record import decode
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.games import StoredGame

# The prefix sets a key apart from every other word of a step.
_KEY = re.compile(r"\bp-[^\s,]+")
_NAMING_PEOPLE = ("do", "steps", "shared", "taker", "dealer", "last_trick")


def people_of(stored: StoredGame) -> tuple[str, ...]:
    """By seat, each player's key."""
    return tuple(f"p-{person}" for person in stored.people)


def seats_field(stored: StoredGame) -> str:
    seats = dict(zip(people_of(stored), stored.game.players, strict=True))
    return json.dumps(seats, ensure_ascii=False, separators=(",", ":"))


def have_changed(fields: Fields, stored: StoredGame) -> bool:
    """Whether other people sit there than when the form was drawn."""
    shown = _shown(fields)
    are_the_same = len(shown) == len(_recognised(shown, stored)) == len(stored.game.players)
    return bool(shown) and not are_the_same


def with_present_keys(fields: Fields, stored: StoredGame) -> dict[str, str]:
    """Someone who has left hands what was typed for them to whoever has come in their place."""
    shown = _shown(fields)
    known = _recognised(shown, stored)
    newcomers = (person for person in people_of(stored) if person not in known.values())
    keys = {key: known.get(key) or next(newcomers, key) for key in shown}

    def rekeyed(text: str) -> str:
        return _KEY.sub(lambda key: keys.get(key[0], key[0]), text)

    moved = {rekeyed(name): text for name, text in fields.items() if text}
    named = {name: rekeyed(fields[name]) for name in _NAMING_PEOPLE if name in fields}
    return {**fields, **moved, **named}


def _shown(fields: Fields) -> dict[str, object]:
    shown = decode((fields.get("seats") or "{}").encode())
    if not isinstance(shown, dict):
        raise Refusal(BadRequest.UNREADABLE)
    return shown


def _recognised(shown: dict[str, object], stored: StoredGame) -> dict[str, str]:
    """By their key or else by their name, since joining two tables may give them other keys."""
    people = people_of(stored)
    known = {key: key for key in shown if key in people}
    for person, name in zip(people, stored.game.players, strict=True):
        namesake = next((key for key in shown if shown[key] == name and key not in known), None)
        if namesake and person not in known.values():
            known[namesake] = person
    return known
