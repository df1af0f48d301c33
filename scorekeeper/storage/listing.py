"""The list of a table's games: their numbers and ranks, without their records."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from scorekeeper.record import encode

from . import tables
from .database import Connection, Database
from .tables import Table, new_id


class Listed(NamedTuple):
    uid: str
    number: int
    rank: int
    stamp: str
    deleted: int


_LISTED = "SELECT uid, number, rank, stamp, deleted FROM games WHERE table_id = :table"


def of_table(db: Connection, table: Table) -> list[Listed]:
    return [Listed(*row) for row in db.execute(f"{_LISTED} ORDER BY number", {"table": table.id})]


def with_ids(db: Connection, table: Table, uids: Collection[str]) -> list[Listed]:
    query = f"{_LISTED} AND uid IN (SELECT value FROM json_each(:uids)) ORDER BY +number"
    values = {"table": table.id, "uids": encode(list(uids))}
    return [Listed(*row) for row in db.execute(query, values)]


def latest(db: Connection, table: Table, most: int) -> list[Listed]:
    rows = db.execute(
        f"{_LISTED} ORDER BY rank DESC LIMIT :most", {"table": table.id, "most": most}
    )
    return [Listed(*row) for row in rows]


def starting_with(db: Connection, table: Table, start: str, most: int) -> list[Listed]:
    """The games whose ids begin so, the latest first."""
    query = f"{_LISTED} AND uid >= :start AND uid < :start || '~' ORDER BY +rank DESC LIMIT :most"
    values = {"table": table.id, "start": start, "most": most}
    return [Listed(*row) for row in db.execute(query, values)]


def has_deleted(database: Database, table: Table) -> bool:
    with database.reading() as db:
        query = "SELECT 1 FROM games WHERE table_id = ? AND deleted LIMIT 1"
        return db.execute(query, (table.id,)).fetchone() is not None


def current_after(db: Connection, table: Table, number: int) -> int | None:
    """The current game's number, if it took over from this game or from a later one."""
    row = db.execute(
        "SELECT number FROM games WHERE table_id = :table AND NOT deleted"
        " AND rank > (SELECT rank FROM games WHERE table_id = :table AND number = :number)"
        " ORDER BY rank DESC LIMIT 1",
        {"table": table.id, "number": number},
    ).fetchone()
    return row[0] if row else None


def number_of(db: Connection, table: Table, uid: str | None) -> int | None:
    """Of the game that has this id, here or in another copy."""
    row = db.execute(
        "SELECT number FROM games WHERE table_id = :table AND uid = :uid UNION ALL"
        " SELECT number FROM aliases JOIN games ON games.id = game_id"
        " WHERE aliases.table_id = :table AND aliases.uid = :uid",
        {"table": table.id, "uid": uid},
    ).fetchone()
    return row[0] if row else None


def aliases(db: Connection, table: Table, uids: Collection[str]) -> dict[str, list[str]]:
    """By a game's id, the ids that it has in other copies."""
    query = (
        "SELECT games.uid, aliases.uid FROM games CROSS JOIN aliases ON games.id = game_id"
        " WHERE games.table_id = ? AND games.uid IN (SELECT value FROM json_each(?))"
    )
    found: dict[str, list[str]] = {}
    for uid, alias in db.execute(query, (table.id, encode(list(uids)))):
        found.setdefault(uid, []).append(alias)
    return found


def add_alias(db: Connection, table: Table, uid: str | None, alias: str | None) -> None:
    """Unless the alias leads to a game already."""
    if alias and not number_of(db, table, alias):
        db.execute(
            "INSERT INTO aliases (table_id, uid, game_id)"
            " SELECT table_id, ?, id FROM games WHERE table_id = ? AND uid = ?",
            (alias, table.id, uid),
        )


def restamp(db: Connection, game_id: int) -> str:
    """Gives a game a new stamp, so that it is synced although its record has not changed."""
    stamp = new_id()
    db.execute("UPDATE games SET stamp = ? WHERE id = ?", (stamp, game_id))
    return stamp


def drop_alias(db: Connection, table: Table, alias: str) -> int | None:
    """Returns the row id of the game that had it. That game gets a new stamp, to be synced."""
    where, values = "FROM aliases WHERE table_id = ? AND uid = ?", (table.id, alias)
    if (row := db.execute(f"SELECT game_id {where}", values).fetchone()) is None:
        return None
    db.execute(f"DELETE {where}", values)
    restamp(db, row[0])
    return int(row[0])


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
