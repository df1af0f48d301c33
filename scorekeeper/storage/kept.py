"""What the two ends of a kept table remember: the server its log, the phone its last exchange."""

from typing import NamedTuple

from .database import Database
from .tables import Table


def cursor(table: Table) -> str:
    """The end of the table's log. Its random part is unknown to a backup from before it."""
    query = "SELECT id || '.' || token FROM game_log WHERE table_id = :table ORDER BY id DESC"
    return table.value(f"{query} LIMIT 1") or ""


def changed_since(table: Table, seen: str) -> set[int] | None:
    """The games' row ids, or None for an unknown cursor. Triggers see that no write is missed."""
    place, _, token = seen.partition(".")
    query = "SELECT 1 FROM game_log WHERE id = :place AND table_id = :table AND token = :token"
    if not table.value(query, place=place, token=token):
        return None
    query = "SELECT game_id FROM game_log WHERE table_id = :table AND id > :place"
    return {game_id for (game_id,) in table.sql(query, place=place)}


class Contact(NamedTuple):
    """What the server said last. The names are those of the table's columns."""

    server_reach: str | None
    server_stamp: str | None
    server_cursor: str | None
    # A digest of the table's facts as the server has them.
    server_facts: str | None


def contact(table: Table) -> Contact:
    (row,) = table.sql(f"SELECT {', '.join(Contact._fields)} FROM tables WHERE id = :table")
    return Contact(*row)


def keys(database: Database) -> list[str]:
    """Of the tables that this phone keeps from a server."""
    return [key for (key,) in database.sql("SELECT key FROM tables WHERE server_reach NOT NULL")]


class GameState(NamedTuple):
    id: int
    number: int
    rank: int
    stamp: str
    head: str
    # The last of the server's heads that this phone has merged.
    agreed: str | None
    # The game's stamp when the server last had all that there was to send.
    sent: str | None
    # Set while a change to the deal being played has not reached the server.
    playing_edited: str | None

    @property
    def was_sent(self) -> bool:
        """As it is now. The server may have refused it, or have it waiting in a question."""
        return self.sent == self.stamp


def states(table: Table, condition: str = "1", **values: object) -> list[GameState]:
    query = f"SELECT {', '.join(GameState._fields)} FROM games WHERE table_id = :table"
    rows = table.sql(f"{query} AND ({condition}) ORDER BY rank", **values)
    return [GameState(*row) for row in rows]


def state_of(table: Table, game_id: int) -> GameState:
    return states(table, "id = :id", id=game_id)[0]


def unsettled(table: Table) -> list[GameState]:
    """The games that the server may not have as they are here."""
    return states(table, "stamp IS NOT sent OR head IS NOT agreed")


def note(table: Table, game_id: int, **columns: str | None) -> None:
    for name, value in columns.items():
        query = f"UPDATE games SET {name} = :value WHERE id = :id AND {name} IS NOT :value"
        table.sql(query, id=game_id, value=value)
