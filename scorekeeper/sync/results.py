"""Writing a finished game from its result alone."""

from dataclasses import replace

from scorekeeper.faults import Stale
from scorekeeper.record import Record
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, replay
from scorekeeper.storage import games
from scorekeeper.storage.changes import About, Action
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Table

from . import new_games
from .copies import save_lineage


def add(database: Database, table: Table, game: Game, about: About, game_id: str) -> int:
    """Returns its number. The same id again adds nothing."""
    record = Record(replay(game), game_id, about.started, note=about.note)
    with database.writing() as db:
        stored = games.by_uid(db, table, game_id) or new_games.add(db, table, record)
        games.mark_deleted(db, table, stored, deleted=False)
        return stored.number


def fill(database: Database, table: Table, number: int, game: Game, about: About) -> int:
    """Into an empty game, as one change that Undo takes back. Sent twice, it is written once."""
    with database.writing() as db:
        stored = games.select(db, table, number)
        if stored.game == game:
            return number
        if stored.game != replace(game, deals=()):
            raise Refusal(Stale.NOT_EMPTY)
        save_lineage(db, stored)
        line_id = game.deals[0].id
        save_lineage(db, games.commit(db, table, stored, game, Action.ADD, line_id, about=about))
        return number
