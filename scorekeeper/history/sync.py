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
    sent, refused = _read_games(games_sent)
    uids = matching.ids_here(table, [each.copy for each in sent]) if sent else []
    taken = {_take(table, each, uid).id for each, uid in zip(sent, uids, strict=True)}
    with table.snapshot():
        table = table.reloaded()
        changed = kept.changed_since(table, printable(str(asked.get("cursor", ""))))
        rows = listing.rows(table, None if changed is None else changed | taken)
        listed = zip(rows, records(table, rows), strict=True)
        return {
            "format": FORMAT,
            "uid": table.uid,
            "facts": write_facts(facts.of_table(table)),
            "stamp": table.stamp,
            "cursor": kept.cursor(table),
            "partial": changed is not None,
            "games": [{"record": record, "rank": row.rank} for row, record in listed],
            "refused": refused,
        }


def _read_games(items: list[object]) -> tuple[list[_Sent], list[Json]]:
    """One bad game holds up no other. Returns the sound ones, and a report on each of the rest."""
    sent, refused, ids = [], [], set[str]()
    for index, item in enumerate(items):
        try:
            sent.append(_read_sent(item, ids))
        except (Unreadable, BrokenRule) as refusal:
            refused.append({"game": index} | error_report(refusal))
    return sent, refused


def _read_sent(item: object, ids: set[str]) -> _Sent:
    """`ids` are those of the games before it. A repeat is refused before it is scored."""
    found = read_object(item, "games", _GAME_KEYS)
    record = read_object(required(found, "record"), "record", RECORD_KEYS)
    if (uid := read_id(required(record, "id"))) in ids:
        raise Refusal(BadRecord.REPEATED_ID, found=uid)
    ids.add(uid)
    copy = replace(read_copy(found["record"]), number=None)
    return _Sent(copy, optional(found, "seen", read_id), "playing_edited" in found)


def _take(table: Table, sent: _Sent, uid: str) -> StoredGame:
    with table.writing():
        stored = imports.take(table, sent.copy, uid, Source.PHONE, sent.seen).stored
        if sent.playing_changed:
            take_playing(table, stored, sent.copy)
        return stored


def take_playing(table: Table, stored: StoredGame, copy: Copy) -> None:
    """The other end's deal being played, if both have got to the same deal in the same seats."""
    ours, theirs = stored.score, copy.record.score
    is_same_deal = ours.coming_number == theirs.coming_number
    if is_same_deal and ours.game.players == theirs.game.players and copy.playing != stored.playing:
        with suppress(BrokenRule, Declined):
            if copy.playing:
                deals.check_playing(stored, copy.playing)
            games.update(table, replace(stored, playing=copy.playing))
