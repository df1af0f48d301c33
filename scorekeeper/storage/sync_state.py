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
    # Its id on the server, if both ends began it by themselves.
    server_id: str | None = None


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
    return _select(db, table, "1")


def unsettled(db: Connection, table: Table) -> list[Tracked]:
    """The games that have changed here since the last exchange, or that the server rejected."""
    return _select(
        db,
        table,
        "stamp IS NOT json_extract(synced, '$.own_stamp') OR json_extract(synced, '$.held')"
        " OR deleted != json_extract(synced, '$.deleted')",
    )


def unknown_to_server(db: Connection, table: Table) -> list[Tracked]:
    return _select(db, table, "coalesce(json_extract(synced, '$.server_stamp'), '') = ''")


def own_ids(db: Connection, table: Table) -> dict[str, str]:
    """For the games that have another id on the server: by that id, their own."""
    found = _select(db, table, "json_extract(synced, '$.server_id') NOT NULL")
    return {each.state.server_id or "": each.uid for each in found}


def _select(db: Connection, table: Table, condition: str) -> list[Tracked]:
    query = (
        "SELECT uid, number, stamp, revision, deleted, synced FROM games"
        f" WHERE table_id = ? AND ({condition}) ORDER BY rank"
    )
    return [Tracked._make((*row[:-1], _read(row[-1]))) for row in db.execute(query, (table.id,))]


def of_game(db: Connection, game_id: int) -> GameState:
    return _read(db.execute("SELECT synced FROM games WHERE id = ?", (game_id,)).fetchone()[0])


def save_game(db: Connection, table: Table, game_id: int, state: GameState) -> None:
    found = state._asdict()
    found["held"] = found.pop("rejected")
    _update(db, table, "games", game_id, {"synced": encode(found)})


def forget_server_id(db: Connection, game_id: int) -> None:
    query = "UPDATE games SET synced = json_remove(synced, '$.server_id') WHERE id = ?"
    db.execute(query, (game_id,))


def keys(database: Database) -> list[str]:
    """The keys of the tables that are kept from a server."""
    with database.reading() as db:
        return [row[0] for row in db.execute("SELECT key FROM tables WHERE server_reach NOT NULL")]


def of_table(db: Connection, table: Table) -> Json:
    """The table's row, whose `server_…` columns hold the state."""
    return next(db.query("SELECT * FROM tables WHERE id = ?", [table.id]))


def save_table(db: Connection, table: Table, **columns: object) -> None:
    _update(db, table, "tables", table.id, columns)


def _update(db: Connection, table: Table, name: str, row_id: int, columns: Json) -> None:
    """Only if something differs: each write stores the whole database, and redraws the page."""
    row = db.table(name).get(row_id)
    if any(row[column] != value for column, value in columns.items()):
        tables.touch(db, table)
        db.table(name).update(row_id, columns)
