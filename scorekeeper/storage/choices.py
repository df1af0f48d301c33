"""Another copy of a game that waits for a person's choice. Until then nothing of it is dropped."""

import json
from dataclasses import dataclass, replace

from scorekeeper.faults import NotFound
from scorekeeper.merge import Choice, Merge, declining, merge, present, united
from scorekeeper.record import Record, encode, read_record, write_record
from scorekeeper.record.lineage import Lineage, read_lineage, write_lineage
from scorekeeper.rules.errors import Refusal

from . import copies, games, tables
from .changes import Change
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


@dataclass(frozen=True, slots=True)
class Waiting:
    id: int
    stored: StoredGame
    # Both with their lineages.
    mine: Record
    theirs: Record

    def merged(self, choice: Choice | None = None) -> Merge:
        return merge(self.mine, self.theirs, choice)


def put(db: Connection, table: Table, stored: StoredGame, theirs: Record) -> int:
    """A later state of a copy that is waiting already takes its place."""
    for waiting in of_game(db, stored):
        again = merge(theirs, waiting.theirs)
        if not again.disputed and again.record.game == theirs.game:
            return renew(db, table, waiting, theirs)
    tables.touch(db, table)
    row = {"game_id": stored.id, "open": 1, "theirs": encode(write_record(theirs))}
    return int(db.table("choices").insert(row).last_pk or 0)


def renew(db: Connection, table: Table, waiting: Waiting, theirs: Record) -> int:
    if (text := encode(write_record(theirs))) != encode(write_record(waiting.theirs)):
        db.table("choices").update(waiting.id, {"theirs": text})
        tables.touch(db, table)
    return waiting.id


def remove(db: Connection, table: Table, waiting: Waiting) -> None:
    db.table("choices").delete(waiting.id)
    tables.touch(db, table)


def of_game(db: Connection, stored: StoredGame) -> list[Waiting]:
    query = "SELECT id, theirs FROM choices WHERE game_id = ? AND open ORDER BY id"
    return [
        Waiting(choice_id, stored, copies.copy_of(db, stored), _read(theirs))
        for choice_id, theirs in db.execute(query, (stored.id,)).fetchall()
    ]


def _read(text: str) -> Record:
    return read_record(json.loads(text), stored=True)


def _open_in(db: Connection, table: Table) -> dict[int, int]:
    query = (
        "SELECT choices.id, number FROM choices CROSS JOIN games ON games.id = game_id"
        " WHERE table_id = ? AND open ORDER BY choices.id"
    )
    return dict(db.execute(query, (table.id,)).fetchall())


def open_in(database: Database, table: Table) -> dict[int, int]:
    """The ids of the table's open choices, with their games' numbers."""
    with database.reading() as db:
        return _open_in(db, table)


def select(db: Connection, table: Table, choice_id: int) -> Waiting:
    if (number := _open_in(db, table).get(choice_id)) is None:
        raise Refusal(NotFound.CHOICE)
    stored = games.select(db, table, number, even_deleted=True)
    return next(waiting for waiting in of_game(db, stored) if waiting.id == choice_id)


def settle(db: Connection, table: Table, waiting: Waiting, choice: Choice | None) -> StoredGame:
    """None takes nothing of the other copy. Either way it is a change that can be undone."""
    merged = waiting.merged(choice).record if choice else declining(waiting.mine, waiting.theirs)
    if merged.lineage and (undone := _other_lineage(db, waiting.id)):
        # Another copy may have the answer that was undone, and this one must count as later.
        seen = united(merged.lineage, undone)
        merged = replace(merged, lineage=present(seen, merged, seen.seats))
    stored = copies.write_merge(db, table, waiting.stored, merged, always=True)
    lineage = waiting.mine.lineage and encode(write_lineage(waiting.mine.lineage))
    db.table("choices").update(
        waiting.id, {"open": 0, "revision": stored.revision, "lineage": lineage}
    )
    return stored


def _other_lineage(db: Connection, choice_id: int) -> Lineage | None:
    """The game's before the answer or, once that is undone, after it."""
    text = db.table("choices").get(choice_id)["lineage"]
    return read_lineage(json.loads(text)) if text else None


def asks_again(db: Connection, stored: StoredGame) -> bool:
    """An answer was undone. A copy that has that answer must not bring it back meanwhile."""
    query = "SELECT 1 FROM choices WHERE game_id = ? AND open AND revision NOT NULL"
    return db.execute(query, (stored.id,)).fetchone() is not None


def close_if_agreed(db: Connection, table: Table, waiting: Waiting) -> bool:
    """The game may have been mended since, to say just what the other copy says."""
    merged = waiting.merged()
    if merged.disputed or merged.record.game != waiting.stored.game:
        return False
    copies.write_merge(db, table, waiting.stored, merged.record)
    remove(db, table, waiting)
    return True


def follow_revert(db: Connection, before: StoredGame, stored: StoredGame, reverted: Change) -> None:
    """Undoing a choice asks again, as if the other copy were unseen. Redoing it answers again."""
    query = "SELECT id, open FROM choices WHERE game_id = ? AND revision = ?"
    for choice_id, was_open in db.execute(query, (stored.id, reverted.revision)).fetchall():
        left = copies.copy_of(db, before).lineage
        if lineage := _other_lineage(db, choice_id):
            copies.keep_lineage(db, stored.id, stored.revision, present(lineage, stored.record))
        row = {"open": int(not was_open), "revision": stored.revision}
        db.table("choices").update(
            choice_id, row | {"lineage": left and encode(write_lineage(left))}
        )
