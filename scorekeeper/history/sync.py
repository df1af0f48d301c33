"""A kept table's exchange, and the server's end of it. See docs/keeping-a-table.md."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.faults import Stale
from scorekeeper.record import BadRecord, Copy
from scorekeeper.record.archive import read_copy
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import KEYS as FACT_KEYS
from scorekeeper.record.facts import read_facts, write_facts
from scorekeeper.record.reading import KEYS as RECORD_KEYS
from scorekeeper.record.reading import format_of
from scorekeeper.record.text import printable
from scorekeeper.record.values import optional, read_id, read_list, read_object, required
from scorekeeper.rules.errors import BrokenRule, Declined, Refusal, Unreadable
from scorekeeper.storage import facts, games, kept, listing
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.listing import Row
from scorekeeper.storage.tables import Table
from scorekeeper.words.refusals import error_report

from . import deals, exports, imports, matching
from .saving import Source

FORMAT = "terc-sync"

_KEYS = ("format", "stamp", "cursor", "facts", "games")
# `stamp` is the phone's own note, for when the answer comes.
_GAME_KEYS = ("record", "seen", "playing_edited", "stamp")


class _Sent(NamedTuple):
    copy: Copy
    # The server's head as the phone last saw it.
    seen: str | None
    playing_changed: bool


def records(table: Table, rows: Sequence[Row]) -> Iterator[Json]:
    """As in an export, with the further ids that each game has."""
    for row, record in zip(rows, exports.exported(table, rows), strict=True):
        yield record | {"aliases": listing.aliases_of(table, row.id)}


def answer(table: Table, message: object) -> Json:
    """Takes the phone's games, and answers with them and all that changed since its cursor."""
    if format_of(message) != FORMAT:
        # A phone of an earlier release keeps its deals until it has upgraded.
        raise Refusal(Stale.OLD_PHONE)
    asked = read_object(message, "body", _KEYS)
    games_sent = read_list(asked.get("games", []), "games")
    if not (games_sent or "facts" in asked) and asked.get("stamp") == table.stamp:
        return {"format": FORMAT, "stamp": table.stamp}
    if "facts" in asked:
        facts.take(table, read_facts(read_object(asked["facts"], "facts", FACT_KEYS)))
    taken, refused = _take_all(table, games_sent)
    with table.snapshot():
        table = table.reloaded()
        changed = kept.changed_since(table, printable(str(asked.get("cursor", ""))))
        rows = listing.rows(table, None if changed is None else changed | taken)
        return {
            "format": FORMAT,
            "uid": table.uid,
            "facts": write_facts(facts.of_table(table)),
            "stamp": table.stamp,
            "cursor": kept.cursor(table),
            "partial": changed is not None,
            "games": [
                {"record": record, "rank": row.rank}
                for row, record in zip(rows, records(table, rows), strict=True)
            ],
            "refused": [
                {"game": index} | error_report(refused[index]) for index in sorted(refused)
            ],
        }


def _take_all(table: Table, items: list[object]) -> tuple[set[int], dict[int, Refusal]]:
    """One bad game holds up no other. Returns the rows of those taken, and the others' faults."""
    sent, taken, refused = dict[int, _Sent](), set[int](), dict[int, Refusal]()
    ids = set[str]()
    for index, item in enumerate(items):
        try:
            sent[index] = _read_sent(item, ids)
        except (Unreadable, BrokenRule) as refusal:
            refused[index] = refusal
    uids = matching.ids_here(table, [each.copy for each in sent.values()]) if sent else []
    for (copy, seen, playing_changed), uid in zip(sent.values(), uids, strict=True):
        with table.writing():
            stored = imports.take(table, replace(copy, number=None), uid, Source.PHONE, seen).stored
            if playing_changed:
                take_playing(table, stored, copy)
        taken.add(stored.id)
    return taken, refused


def _read_sent(item: object, ids: set[str]) -> _Sent:
    """`ids` are those of the games before it. A repeat is refused before it is scored."""
    found = read_object(item, "games", _GAME_KEYS)
    uid = read_id(required(read_object(required(found, "record"), "record", RECORD_KEYS), "id"))
    if uid in ids:
        raise Refusal(BadRecord.REPEATED_ID, found=uid)
    ids.add(uid)
    return _Sent(
        read_copy(found["record"]), optional(found, "seen", read_id), "playing_edited" in found
    )


def take_playing(table: Table, stored: StoredGame, copy: Copy) -> None:
    """The other end's deal being played, if both have got to the same deal in the same seats."""
    ours, theirs = stored.score, copy.record.score
    is_same_deal = ours.coming_number == theirs.coming_number
    if is_same_deal and ours.game.players == theirs.game.players and copy.playing != stored.playing:
        with suppress(BrokenRule, Declined):
            if copy.playing:
                deals.check_playing(stored, copy.playing)
            games.update(table, replace(stored, playing=copy.playing))
