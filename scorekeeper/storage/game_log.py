"""Which games have changed since a cursor. Triggers write the log, so no write can miss it."""

from typing import NamedTuple

from .database import Connection
from .listing import Listed
from .tables import Table

START = "0"


class Logged(NamedTuple):
    game: Listed
    # It was added to the table since the cursor.
    is_new: bool


def cursor(db: Connection, table: Table) -> str:
    """The end of the table's log. Its random part is unknown to a backup from before it."""
    query = "SELECT id || '.' || token FROM game_log WHERE table_id = ? ORDER BY id DESC LIMIT 1"
    row = db.execute(query, (table.id,)).fetchone()
    return str(row[0]) if row else START


def since(db: Connection, table: Table, seen: str) -> list[Logged] | None:
    """None if this database has never given that cursor."""
    place, _, token = seen.partition(".")
    query = "SELECT 1 FROM game_log WHERE id = ? AND table_id = ? AND token = ?"
    if seen != START and not db.execute(query, (place, table.id, token)).fetchone():
        return None
    rows = db.execute(
        "SELECT uid, number, rank, stamp, deleted, max(added) FROM game_log"
        " JOIN games ON games.id = game_id WHERE game_log.table_id = ? AND game_log.id > ?"
        " GROUP BY game_id ORDER BY number",
        (table.id, place),
    )
    return [Logged(Listed(*row[:-1]), bool(row[-1])) for row in rows]
