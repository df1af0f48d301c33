"""The list of a table's games: their numbers and ranks, without their records."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from . import tables
from .database import Connection
from .tables import Table, new_id


class Listed(NamedTuple):
    uid: str
    number: int
    rank: int
    stamp: str
    deleted: int


def of_table(db: Connection, table: Table) -> list[Listed]:
    query = "SELECT uid, number, rank, stamp, deleted FROM games WHERE table_id = ? ORDER BY number"
    return [Listed(*row) for row in db.execute(query, (table.id,))]


def numbers_by_uid(db: Connection, table: Table) -> dict[str, int]:
    query = "SELECT uid, number FROM games WHERE table_id = ?"
    return dict(db.execute(query, (table.id,)).fetchall())


def rank_range(db: Connection, table: Table) -> tuple[int, int]:
    query = "SELECT coalesce(min(rank), 0), coalesce(max(rank), 0) FROM games WHERE table_id = ?"
    lowest, highest = db.execute(query, (table.id,)).fetchone()
    return lowest, highest


class Row(NamedTuple):
    number: int
    rank: int
    uid: str | None
    # Both as JSON.
    record: str
    lineage: str | None = None


def insert_rows(db: Connection, table: Table, rows: Iterable[Row]) -> None:
    db.conn.executemany(
        "INSERT INTO games (table_id, stamp, number, rank, uid, record, lineage,"
        " revision, lineage_revision, deleted) VALUES (?, ?, ?, ?, ?, ?, ?, 1, 1, 0)",
        ((table.id, new_id(), *row) for row in rows),
    )


def renumber(db: Connection, table: Table, places: Mapping[str, tuple[int, int]]) -> None:
    """Gives each game, by its id, a number and a rank."""
    for uid, (number, rank) in places.items():
        # Negative at first, as two games may swap numbers. A scored game is cached under its
        # stamp, so a new number needs a new stamp.
        db.execute(
            "UPDATE games SET number = ?, rank = ?, stamp = iif(number = ?, stamp, ?)"
            " WHERE table_id = ? AND uid = ?",
            (-number, rank, number, new_id(), table.id, uid),
        )
    if places:
        query = "UPDATE games SET number = -number WHERE table_id = ? AND number < 0"
        db.execute(query, (table.id,))
        tables.touch(db, table)
