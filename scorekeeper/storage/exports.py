"""Games as they go into a file: each with its number and its lineage."""

from collections.abc import Iterator

from scorekeeper.record import Record

from . import copies, games
from .database import Database
from .tables import Table


def game(database: Database, table: Table, number: int) -> Record:
    with database.reading() as db, db.atomic():
        return copies.copy_of(db, games.select(db, table, number, even_deleted=True))


def every_game(database: Database, table: Table) -> Iterator[tuple[int, Record]]:
    with database.reading() as db:
        query = "SELECT number FROM games WHERE table_id = ? AND NOT deleted ORDER BY number"
        rows = db.execute(query, (table.id,)).fetchall()
    return ((number, game(database, table, number)) for (number,) in rows)
