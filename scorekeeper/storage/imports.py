"""Bringing games into a table: all of them or none, and none twice."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from scorekeeper.record import Archive, Record, encode, write_record
from scorekeeper.rules.game import Game
from scorekeeper.rules.mending import with_dealers

from . import changes, games, tables
from .changes import Action
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


class Imported(NamedTuple):
    table: Table
    added: int
    # Games that were here already: carried on by the file's further deals, or left as they are.
    continued: int
    kept: int


def import_archive(database: Database, archive: Archive, into: Table | None = None) -> Imported:
    """Without `into`, the games make a new table."""
    records, fates = _identified(archive.records), Counter[str]()
    now = datetime.now((into or archive).zone or UTC).replace(microsecond=0)
    # Written out beforehand, since every other table waits during the transaction.
    texts = [games.text_to_store(record, now) for record in records]
    with database.writing() as db:
        table = into or tables.insert(db, archive.name, archive.zone)
        tables.touch(db, table)
        for record, text in zip(records, texts, strict=True):
            fates[_bring_in(db, table, record, text)] += 1
        table = tables.select(db, table.key)
    return Imported(table, fates["added"], fates["continued"], fates["kept"])


def _digest(*parts: object) -> str:
    return hashlib.sha256(encode(parts).encode()).hexdigest()[:32]


def _identified(records: tuple[Record, ...]) -> list[Record]:
    """A game without an id is known by its content, and by how often the file repeats that."""
    seen, identified = Counter[str](), []
    for record in records:
        uid = record.id or _digest(write_record(record))
        identified.append(replace(record, id=_digest(uid, seen[uid]) if seen[uid] else uid))
        seen[uid] += 1
    return identified


def _bring_in(db: Connection, table: Table, record: Record, text: str) -> str:
    query = "SELECT number, record = ? AND NOT deleted FROM games WHERE table_id = ? AND uid = ?"
    row = db.execute(query, (text, table.id, record.id)).fetchone()
    if row is None:
        games.insert_text(db, table, record.id, text)
        return "added"
    number, identical = row
    if identical:
        return "kept"
    stored = games.select(db, table, number, even_deleted=True)
    if record.started not in (None, stored.record.started):
        # Begun from the same file at another time, so another game.
        other = replace(record, id=_digest(record.id, str(record.started)))
        return _bring_in(db, table, other, games.text_to_store(other, now=table.now()))
    revived = db.execute("UPDATE games SET deleted = 0 WHERE id = ? AND deleted", (stored.id,))
    if longer := _continuation(db, stored, record):
        games.commit(db, table, stored, longer, Action.IMPORT)
        return "continued"
    return "added" if revived.rowcount else "kept"


def _continuation(db: Connection, stored: StoredGame, record: Record) -> Game | None:
    """The file's game, if it is the stored one played further elsewhere."""
    game, here = with_dealers(record.score), stored.game
    further = game.deals[len(here.deals) :]
    begins_alike = replace(game, deals=game.deals[: len(here.deals)]) == here
    # An older export must not bring back deals that were removed here.
    unseen = all(d.id and not changes.first_of_deal(db, stored.id, d.id) for d in further)
    return game if further and begins_alike and unseen else None
