"""What a phone that keeps a server's table remembers of its last exchange with that server."""

import json
from typing import NamedTuple

from scorekeeper.record import encode
from scorekeeper.record.decoding import Json

from . import tables
from .database import Connection, Database
from .tables import Table


class GameState(NamedTuple):
    # The game's stamp here and on the server. An empty `own_stamp` has it sent next time.
    own_stamp: str = ""
    server_stamp: str = ""
    # The last revision here of which the server has everything.
    revision: int = 0
    deleted: bool = False
    # The deal being played, as JSON, and its number.
    playing: str | None = None
    coming: int = 0
    # The server has been sent the game as it is, and has not taken it.
    rejected: bool = False


class Tracked(NamedTuple):
    uid: str
    number: int
    stamp: str
    revision: int
    deleted: int
    state: GameState


def _read(text: str | None) -> GameState:
    found = json.loads(text or "{}")
    return GameState(rejected=found.pop("held", False), **found)


def tracked(db: Connection, table: Table) -> list[Tracked]:
    query = (
        "SELECT uid, number, stamp, revision, deleted, synced FROM games"
        " WHERE table_id = ? ORDER BY rank"
    )
    return [Tracked._make((*row[:-1], _read(row[-1]))) for row in db.execute(query, (table.id,))]


def of_game(db: Connection, game_id: int) -> GameState:
    return _read(db.execute("SELECT synced FROM games WHERE id = ?", (game_id,)).fetchone()[0])


def save_game(db: Connection, table: Table, game_id: int, state: GameState) -> None:
    found = state._asdict()
    found["held"] = found.pop("rejected")
    _update(db, table, "games", game_id, {"synced": encode(found)})


def keys(database: Database) -> list[str]:
    """The keys of the tables that are kept from a server."""
    with database.reading() as db:
        return [row[0] for row in db.execute("SELECT key FROM tables WHERE server_reach NOT NULL")]


def of_table(db: Connection, table: Table) -> Json:
    """The table's row, which has `server_stamp` and `server_reach`."""
    return next(db.query("SELECT * FROM tables WHERE id = ?", [table.id]))


def save_table(db: Connection, table: Table, **columns: object) -> None:
    _update(db, table, "tables", table.id, columns)


def _update(db: Connection, table: Table, name: str, row_id: int, columns: Json) -> None:
    """Only if something differs: each write stores the whole database, and redraws the page."""
    row = db.table(name).get(row_id)
    if any(row[column] != value for column, value in columns.items()):
        tables.touch(db, table)
        db.table(name).update(row_id, columns)
