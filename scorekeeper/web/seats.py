"""Keeps what a form holds for each seat with its player, through renames and new seatings.

A form's `seats` field maps each player's id to their name, in the order that it was drawn with.
Released forms have only a list of names.
"""

import json
from collections.abc import Sequence

from scorekeeper.entry.fields import Fields, seat_order
from scorekeeper.record import decode
from scorekeeper.record.values import read_list
from scorekeeper.storage.games import StoredGame

_HOLDING_A_SEAT = ("taker", "dealer", "last_trick")


def seats_field(stored: StoredGame) -> str:
    seats = dict(zip(stored.player_ids, stored.game.players, strict=True))
    return json.dumps(seats, ensure_ascii=False, separators=(",", ":"))


def shown_order(seats: str | None, stored: StoredGame) -> Sequence[int]:
    """The seats that a form showed, in the game's present order."""
    named = {"seats": json.dumps(_present_names(seats, stored))}
    return seat_order(named, stored.game) or range(len(stored.game.players))


def with_present_names(sent: Fields, stored: StoredGame) -> dict[str, str]:
    """The fields, with `seats` as a list of the names that those players have now.

    A script that reopens a draft under a new seating moves only what it shows. It leaves the rest
    in the order of `tapped_seats`, and here the shown fields are put back in that order.
    """
    fields, names = dict(sent), _present_names(sent.get("seats"), stored)
    tapped = _present_names(sent.get("tapped_seats"), stored)
    if len(tapped) == len(names) <= len(stored.game.players) and all(n in names for n in tapped):
        for seat, shown in enumerate(map(names.index, tapped)):
            fields[f"points-{seat}"] = sent.get(f"points-{shown}", "")
            fields |= {key: str(seat) for key in _HOLDING_A_SEAT if sent.get(key) == str(shown)}
        names = tapped
    if len(names) not in (0, len(stored.game.players)):
        # Cards and seats of a deal for another number of players could not be read.
        gone = _HOLDING_A_SEAT if len(names) > len(stored.game.players) else ()
        fields |= dict.fromkeys((*gone, "details", "shared"), "")
    return fields | {"seats": json.dumps(names)}


def _present_names(text: str | None, stored: StoredGame) -> list[object]:
    seats = decode((text or "[]").encode())
    if not isinstance(seats, dict):
        return list(read_list(seats, "seats"))
    present = dict(zip(stored.player_ids, stored.game.players, strict=True))
    names = [present.get(player, name) for player, name in seats.items()]
    # Someone who has left is marked, or whoever has their seat would pass for them, renamed.
    return [name if name in stored.game.players else {"left": name} for name in names]
