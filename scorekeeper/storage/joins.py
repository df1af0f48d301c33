"""The rows of joining two tables, and of the links that lead on afterwards.

A game moves as its row, so its history, its conflicts and the deal being played go with it.
"""

import heapq
import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

from scorekeeper.record import encode

from . import listing, tables
from .database import Connection
from .tables import Table, new_id


class GameRow(NamedTuple):
    id: int
    uid: str
    number: int
    revision: int
    started: str | None

    @property
    def moment(self) -> float:
        return datetime.fromisoformat(self.started).timestamp() if self.started else 0


def rows_of(db: Connection, table: Table) -> list[GameRow]:
    """By rank, with the deleted games."""
    query = (
        "SELECT id, uid, number, revision,"
        " CASE WHEN json_valid(record) THEN json_extract(record, '$.started') END"
        " FROM games WHERE table_id = ? ORDER BY rank"
    )
    return [GameRow(*row) for row in db.execute(query, (table.id,))]


def same_record(db: Connection, one: int, other: int) -> bool:
    query = "SELECT count(DISTINCT record) FROM games WHERE id IN (?, ?)"
    return bool(db.execute(query, (one, other)).fetchone()[0] == 1)


def swap(db: Connection, one: int, other: int) -> None:
    """Two copies of a game change places, each going to the other's table."""
    query = "SELECT table_id, number, rank, uid FROM games WHERE id = ?"
    first, second = (db.execute(query, (each,)).fetchone() for each in (one, other))
    # The first steps aside, as a table has each number and id only once.
    aside = (first[0], 0, 0, "")
    db.conn.executemany(
        "UPDATE games SET table_id = ?, number = ?, rank = ?, uid = ?, stamp = ? WHERE id = ?",
        [(*to, new_id(), each) for to, each in ((aside, one), (first, other), (second, one))],
    )
    db.execute(
        "UPDATE aliases SET game_id = :one + :other - game_id WHERE game_id IN (:one, :other)",
        {"one": one, "other": other},
    )
    db.execute("UPDATE game_log SET game_id = ? WHERE game_id = ?", (other, one))


def fold(db: Connection, dropped: int, kept: int) -> None:
    """Removes a copy that has been merged into another. What led to it now leads to that one."""
    db.execute(
        "UPDATE choices SET game_id = :kept, revision = NULL, lineage = NULL,"
        " since = (SELECT revision FROM games WHERE id = :kept) WHERE game_id = :dropped AND open",
        {"kept": kept, "dropped": dropped},
    )
    for name in ("aliases", "former_games"):
        db.execute(f"UPDATE {name} SET game_id = ? WHERE game_id = ?", (kept, dropped))
    for name in ("changes", "choices"):
        db.execute(f"DELETE FROM {name} WHERE game_id = ?", (dropped,))
    db.execute("DELETE FROM games WHERE id = ?", (dropped,))


def set_uid(db: Connection, game_id: int, uid: str) -> None:
    query = "UPDATE games SET uid = :uid, record = json_set(record, '$.id', :uid) WHERE id = :id"
    db.execute(query, {"uid": uid, "id": game_id})


def note_links(db: Connection, source: Table, into: Table, games: Sequence[GameRow]) -> None:
    """The keys and the numbers that `source` has now lead on, as do those that led to it."""
    values = {"source": source.id, "into": into.id}
    db.execute("UPDATE former_tables SET table_id = :into WHERE table_id = :source", values)
    db.execute(
        "INSERT INTO former_tables (uid, key, watch_key, table_id)"
        " SELECT uid, key, watch_key, :into FROM tables WHERE id = :source",
        values,
    )
    db.conn.executemany(
        "INSERT INTO former_games (table_uid, number, uid, game_id) VALUES (?, ?, ?, ?)",
        [(source.uid, game.number, game.uid, game.id) for game in games],
    )


def move_all(db: Connection, source: Table, into: Table) -> None:
    """The games get the next free numbers, and take their places by date. `source` is removed."""
    staying, coming = rows_of(db, into), rows_of(db, source)
    numbers = count(max((game.number for game in staying), default=0) + 1)
    db.conn.executemany(
        "UPDATE games SET table_id = ?, number = ?, stamp = ? WHERE id = ?",
        [(into.id, next(numbers), new_id(), game.id) for game in coming],
    )
    by_date = heapq.merge(staying, coming, key=lambda game: game.moment)
    db.conn.executemany(
        "UPDATE games SET rank = :rank WHERE id = :id AND rank != :rank",
        [{"id": game.id, "rank": rank} for rank, game in enumerate(by_date, 1)],
    )
    # To a phone that keeps the table, these games are new.
    db.execute(
        "UPDATE game_log SET added = 1"
        " WHERE table_id = ? AND game_id IN (SELECT value FROM json_each(?))",
        (into.id, encode([game.id for game in coming])),
    )
    db.execute("UPDATE OR IGNORE aliases SET table_id = ? WHERE table_id = ?", (into.id, source.id))
    tables.remove(db, source)
    tables.touch(db, into)


def renumber_old_renames(db: Connection, source: Table, games: Sequence[GameRow]) -> None:
    """A rename of the first release lists the numbers of the other games that it changed."""
    now = _numbers_now(db, source.uid)
    rows = db.execute(
        "SELECT game_id, revision, other_games FROM changes"
        " WHERE other_games NOT NULL AND game_id IN (SELECT value FROM json_each(?))",
        (encode([game.id for game in games]),),
    ).fetchall()
    db.conn.executemany(
        "UPDATE changes SET other_games = ? WHERE game_id = ? AND revision = ?",
        [(encode([now[n] for n in json.loads(text) if n in now]), *key) for *key, text in rows],
    )


def _numbers_now(db: Connection, table_uid: str) -> Mapping[int, int]:
    query = (
        "SELECT former_games.number, games.number FROM former_games"
        " JOIN games ON games.id = game_id WHERE table_uid = ?"
    )
    return dict(db.execute(query, (table_uid,)).fetchall())


class Former(NamedTuple):
    """A table that was joined to another, as seen through one of its keys."""

    uid: str
    # The table that has its games now, through the key that gives the same right.
    table: Table


def former(db: Connection, key: str) -> Former | None:
    row = db.execute(
        "SELECT old.uid, iif(old.key = :key, tables.key, tables.watch_key)"
        " FROM former_tables AS old JOIN tables ON tables.id = table_id"
        " WHERE old.key = :key OR old.watch_key = :key",
        {"key": key},
    ).fetchone()
    return Former(row[0], tables.select(db, row[1])) if row else None


def present_number(db: Connection, old: Former, number: int, uid: str | None) -> int | None:
    """Of the game that had this id at the former table, or without an id this number."""
    row = db.execute(
        "SELECT games.number FROM former_games AS old JOIN games ON games.id = game_id"
        " WHERE table_uid = :table AND iif(:uid IS NULL, old.number = :number, old.uid = :uid)",
        {"table": old.uid, "number": number, "uid": uid},
    ).fetchone()
    return row[0] if row else listing.number_of(db, old.table, uid)


def former_places(db: Connection, game_id: int) -> list[tuple[str, int, str]]:
    """For each table that the game has been at: that table's id, the game's number and its id."""
    query = "SELECT table_uid, number, uid FROM former_games WHERE game_id = ?"
    return list(db.execute(query, (game_id,)).fetchall())
