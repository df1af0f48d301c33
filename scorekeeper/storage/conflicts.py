"""The rows of conflicts: copies of a game that wait for a person. The SQL table is `choices`."""

import json
from typing import NamedTuple

from scorekeeper.record import Record, encode, read_record, write_record
from scorekeeper.record.lineage import Lineage

from . import lineages, tables
from .database import Connection, Database
from .tables import Table


class Waiting(NamedTuple):
    theirs: Record
    # Where it came from. Version 2 did not note this, nor the next two.
    source: str = ""
    # The game's revision when the question was asked.
    since: int | None = None
    # How many deals wait.
    deals: int | None = None


def insert(db: Connection, table: Table, game_id: int, waiting: Waiting) -> int:
    tables.touch(db, table)
    row = waiting._asdict() | {"theirs": encode(write_record(waiting.theirs))}
    return int(db.table("choices").insert(row | {"game_id": game_id, "open": 1}).last_pk or 0)


def update(db: Connection, table: Table, conflict_id: int, waiting: Waiting) -> None:
    query = (
        "UPDATE choices SET theirs = :theirs, since = :since, deals = :deals"
        " WHERE id = :id AND theirs != :theirs"
    )
    values = waiting._asdict() | {"id": conflict_id, "theirs": encode(write_record(waiting.theirs))}
    if db.execute(query, values).rowcount:
        tables.touch(db, table)


def delete(db: Connection, table: Table, conflict_id: int) -> None:
    db.execute("DELETE FROM choices WHERE id = ?", (conflict_id,))
    tables.touch(db, table)


def open_of_game(db: Connection, game_id: int) -> dict[int, Waiting]:
    """The waiting copies, by the ids of their conflicts."""
    query = (
        "SELECT id, theirs, coalesce(source, ''), since, deals FROM choices"
        " WHERE game_id = ? AND open ORDER BY id"
    )
    return {
        each: Waiting(read_record(json.loads(text), stored=True), *rest)
        for each, text, *rest in db.execute(query, (game_id,)).fetchall()
    }


class Notice(NamedTuple):
    conflict: int
    number: int
    deals: int | None


def notices(db: Connection, table: Table) -> list[Notice]:
    query = (
        "SELECT choices.id, number, deals FROM choices CROSS JOIN games ON games.id = game_id"
        " WHERE table_id = ? AND open ORDER BY choices.id"
    )
    return [Notice(*row) for row in db.execute(query, (table.id,))]


def open_of_table(db: Connection, table: Table) -> dict[int, int]:
    """The ids of the open conflicts, with their games' numbers."""
    return {each.conflict: each.number for each in notices(db, table)}


def open_in(database: Database, table: Table) -> dict[int, int]:
    with database.reading() as db:
        return open_of_table(db, table)


def set_open(
    db: Connection, conflict_id: int, is_open: bool, revision: int, lineage: Lineage | None
) -> None:
    """`revision` is the change that closed or reopened it, and `lineage` the game's before that."""
    db.execute(
        "UPDATE choices SET open = ?, revision = ?, lineage = ? WHERE id = ?",
        (is_open, revision, lineages.to_text(lineage), conflict_id),
    )


def lineage_before(db: Connection, conflict_id: int) -> Lineage | None:
    """The game's lineage before the conflict was last closed or reopened."""
    query = "SELECT lineage FROM choices WHERE id = ?"
    return lineages.from_text(db.execute(query, (conflict_id,)).fetchone()[0])


def set_by_change(db: Connection, game_id: int, revision: int) -> dict[int, bool]:
    """The conflicts that this change closed or reopened, and whether each is open."""
    query = "SELECT id, open FROM choices WHERE game_id = ? AND revision = ?"
    return dict(db.execute(query, (game_id, revision)).fetchall())


def has_undone_answer(db: Connection, game_id: int) -> bool:
    query = "SELECT 1 FROM choices WHERE game_id = ? AND open AND revision NOT NULL"
    return db.execute(query, (game_id,)).fetchone() is not None
