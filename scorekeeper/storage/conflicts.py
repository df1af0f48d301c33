"""The rows of conflicts: copies of a game that wait for a person. The SQL table is `choices`."""

import json

from scorekeeper.record import Record, encode, read_record, write_record
from scorekeeper.record.lineage import Lineage

from . import lineages, tables
from .database import Connection, Database
from .tables import Table


def insert(db: Connection, table: Table, game_id: int, theirs: Record) -> int:
    tables.touch(db, table)
    row = {"game_id": game_id, "open": 1, "theirs": encode(write_record(theirs))}
    return int(db.table("choices").insert(row).last_pk or 0)


def update(db: Connection, table: Table, conflict_id: int, theirs: Record) -> None:
    query = "UPDATE choices SET theirs = :text WHERE id = :id AND theirs != :text"
    if db.execute(query, {"id": conflict_id, "text": encode(write_record(theirs))}).rowcount:
        tables.touch(db, table)


def delete(db: Connection, table: Table, conflict_id: int) -> None:
    db.execute("DELETE FROM choices WHERE id = ?", (conflict_id,))
    tables.touch(db, table)


def open_of_game(db: Connection, game_id: int) -> dict[int, Record]:
    """The waiting copies, by the ids of their conflicts."""
    query = "SELECT id, theirs FROM choices WHERE game_id = ? AND open ORDER BY id"
    rows = db.execute(query, (game_id,)).fetchall()
    return {each: read_record(json.loads(text), stored=True) for each, text in rows}


def open_of_table(db: Connection, table: Table) -> dict[int, int]:
    """The ids of the open conflicts, with their games' numbers."""
    query = (
        "SELECT choices.id, number FROM choices CROSS JOIN games ON games.id = game_id"
        " WHERE table_id = ? AND open ORDER BY choices.id"
    )
    return dict(db.execute(query, (table.id,)).fetchall())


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
