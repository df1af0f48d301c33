"""Finding games by their dates, without reading their records."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from .database import Database
from .tables import Table

# Word for word as in the index `idx_games_started`, or SQLite would not use that.
_STARTED = "CASE WHEN json_valid(record) THEN json_extract(record, '$.started') END"
_OF_TABLE = "FROM games WHERE table_id = ? AND NOT deleted"
# A date is stored with its own UTC offset, so in the table's zone it may fall on another day.
_MARGIN = timedelta(days=2)


class Dated(NamedTuple):
    started: datetime
    rank: int
    number: int


def around(database: Database, table: Table, day: date) -> list[Dated]:
    """The games begun on that day in any time zone, and some others, the latest first."""
    query = f"SELECT {_STARTED}, rank, number {_OF_TABLE} AND {_STARTED} BETWEEN ? AND ?"
    span = (day - _MARGIN).isoformat(), f"{day + _MARGIN}T24"
    with database.reading() as db:
        rows = db.execute(query, (table.id, *span)).fetchall()
    found = (Dated(datetime.fromisoformat(started), rank, number) for started, rank, number in rows)
    return sorted(found, reverse=True)


def last_day(database: Database, table: Table) -> date | None:
    """The highest date of any game, as it is stored."""
    with database.reading() as db:
        (started,) = db.execute(f"SELECT max({_STARTED}) {_OF_TABLE}", (table.id,)).fetchone()
    return datetime.fromisoformat(started).date() if started else None
