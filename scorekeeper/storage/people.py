"""The people of a table. A person is a name, so a rename goes through all their games."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.faults import NotFound
from scorekeeper.record.text import person, read_players
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game

from . import games
from .changes import Action
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


def rename(database: Database, table: Table, old: str, new: str, only: int | None = None) -> None:
    """Renaming to another person's name merges the two. `only` keeps it to one game."""
    with database.writing() as db:
        rows = db.table("games").rows_where("table_id = ?", [table.id], select="number")
        numbers = [row["number"] for row in rows] if only is None else [only]
        found = playing_in(db, table, numbers, old)
        if not found:
            raise Refusal(NotFound.PLAYER, found=old)
        rename_in(db, table, found, old, new)


def playing_in(db: Connection, table: Table, numbers: Iterable[int], name: str) -> list[StoredGame]:
    each = (games.select(db, table, number, even_deleted=True) for number in numbers)
    return [stored for stored in each if person(name) in map(person, stored.game.players)]


def rename_in(
    db: Connection, table: Table, found: list[StoredGame], old: str, new: str, *also: int
) -> None:
    """`also` are games that the caller renames itself."""
    numbers = (*(stored.number for stored in found), *also)
    for stored in found:
        others = tuple(number for number in numbers if number != stored.number)
        game = _renamed(stored, old, new)
        if game.players != stored.game.players:
            games.commit(db, table, stored, game, Action.RENAME, other_games=others)


def _renamed(stored: StoredGame, old: str, new: str) -> Game:
    names = [new if person(name) == person(old) else name for name in stored.game.players]
    try:
        return replace(stored.game, players=read_players(names))
    except Refusal as refusal:
        refusal.game = stored.number
        raise
