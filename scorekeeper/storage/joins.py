"""The rows of joining two tables, and of the links that lead on afterwards."""

from collections.abc import Mapping
from typing import NamedTuple

from . import listing, tables
from .database import Database
from .listing import Row
from .tables import Table, new_id, new_key


def move(source: Table, into: Table, game: Row, number: int) -> None:
    """As its row, so that its history, its questions and the deal being played go along."""
    query = "UPDATE games SET table_id = :table, number = :number, stamp = :stamp WHERE id = :id"
    into.sql(query, id=game.id, number=number, stamp=new_id())
    into.sql("UPDATE OR IGNORE aliases SET table_id = :table WHERE game_id = :id", id=game.id)
    source.sql("DELETE FROM aliases WHERE table_id = :table AND game_id = :id", id=game.id)


def hand_over_links(source: Table, into: Table, now_in: Mapping[Row, int]) -> Table:
    """`now_in` has the row id that each game's old address leads to.

    Returns `source` under a key that nobody has.
    """
    source.sql("UPDATE former_tables SET table_id = :into WHERE table_id = :table", into=into.id)
    source.sql(
        "INSERT INTO former_tables (uid, key, watch_key, table_id)"
        " SELECT uid, key, watch_key, :into FROM tables WHERE id = :table",
        into=into.id,
    )
    for game, game_id in now_in.items():
        if game_id != game.id:
            query = "UPDATE former_games SET game_id = :new WHERE game_id = :old"
            source.sql(query, old=game.id, new=game_id)
        query = "INSERT INTO former_games VALUES (:source, :number, :uid, :game)"
        source.sql(query, source=source.uid, number=game.number, uid=game.uid, game=game_id)
    key = new_key()
    tables.update(source, uid=new_id(), key=key, watch_key=new_key())
    return tables.find(source.database, key)


class Former(NamedTuple):
    """A table that was joined to another, as seen through one of its keys."""

    uid: str
    # The table that has its games now, through the key that gives the same right.
    table: Table


def former(database: Database, key: str, *, deleted: bool = False) -> Former | None:
    rows = database.sql(
        "SELECT old.uid, iif(old.key = :key, tables.key, tables.watch_key)"
        " FROM former_tables AS old JOIN tables ON tables.id = table_id"
        " WHERE (old.key = :key OR old.watch_key = :key) AND (deleted NOT NULL) = :deleted",
        key=key,
        deleted=deleted,
    )
    if not rows:
        return None
    uid, present_key = rows[0]
    return Former(uid, tables.find(database, present_key, deleted=deleted))


def present_number(old: Former, number: int, uid: str | None) -> int | None:
    """Of the game that had this id at the former table, or without an id this number."""
    found: int | None = old.table.value(
        "SELECT games.number FROM former_games AS old JOIN games ON games.id = game_id"
        " WHERE table_uid = :old AND iif(:uid IS NULL, old.number = :number, old.uid = :uid)",
        old=old.uid,
        number=number,
        uid=uid,
    )
    return found or listing.number_of(old.table, uid)


def former_places(table: Table, game_id: int) -> list[tuple[str, int, str]]:
    """For each table that the game has been at: that table's id, the game's number and its id."""
    query = "SELECT table_uid, number, uid FROM former_games WHERE game_id = :game"
    return table.sql(query, game=game_id)
