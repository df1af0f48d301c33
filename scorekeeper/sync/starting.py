"""Starting a game from the start page. The same form, sent twice, starts one game."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from scorekeeper.rules.game import Game
from scorekeeper.storage import games, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from .new_games import add_next

_JUST_NOW = timedelta(minutes=10)


def _current(db: Connection, table: Table) -> StoredGame | None:
    number = tables.select(db, table.key).latest_game
    return games.select(db, table, number) if number else None


def _just_begun(db: Connection, table: Table, game: Game) -> int | None:
    stored = _current(db, table)
    if stored and stored.game == game and (started := stored.record.started):
        return stored.number if abs(table.now() - started) < _JUST_NOW else None
    return None


def just_begun(database: Database, table: Table, game: Game) -> int | None:
    """The current game's number, if it is this very game, begun a moment ago and still empty."""
    with database.reading() as db:
        return _just_begun(db, table, game)


def at_table(database: Database, table: Table, game: Game) -> int:
    with database.writing() as db:
        return _just_begun(db, table, game) or add_next(db, table, game, _current(db, table))


def at_new_table(database: Database, game: Game, zone: ZoneInfo | None, uid: str) -> Table:
    """`uid` is the table's id. Only the sender of the form can work it out."""
    with database.writing() as db:
        earlier = tables.by_uid(db, uid)
        if earlier and _just_begun(db, earlier, game):
            return earlier
        table = tables.insert(db, "", zone, uid=None if tables.was_used(db, uid) else uid)
        add_next(db, table, game, None)
        return tables.select(db, table.key)
