"""A summary of each game, written with the game, so that the book replays none.

They can be thrown away: a reader makes those that are missing. So a change to `sheet/summary.py`
needs only a migration that empties the table.
"""

import json
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache

from scorekeeper import limits
from scorekeeper.record import encode
from scorekeeper.record.deals import DealReader
from scorekeeper.record.writing import write_meld
from scorekeeper.rules.errors import Outage
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.sheet.summary import GameSummary, PlayerSummary, summary_of

from . import facts, games
from .games import StoredGame
from .tables import Table

# A date is stored with its own UTC offset, so in the table's zone it may fall on another day.
_MARGIN = timedelta(days=2)


def of_table(
    table: Table, *, deleted: bool = False, around: date | None = None
) -> list[GameSummary]:
    """By number. `around` keeps to the games begun on that day in any time zone, and a few more."""
    query = (
        "SELECT number, summary FROM games LEFT JOIN summaries ON game_id = games.id"
        " WHERE table_id = :table AND deleted = :deleted"
    )
    span = {}
    if around:
        query += " AND started BETWEEN :first AND :last"
        span = {"first": str(around - _MARGIN), "last": f"{around + _MARGIN}T24"}
    rows = dict(sorted(table.sql(query, deleted=deleted, **span)))
    missing = [games.find(table, n, even_deleted=True) for n, text in rows.items() if text is None]
    rows |= {stored.number: _write(stored) for stored in missing}
    if missing:
        # The book still opens when the disk is full.
        with suppress(Outage), table.database.writing():
            for stored in missing:
                query = "INSERT OR IGNORE INTO summaries VALUES (:id, :summary)"
                table.sql(query, id=stored.id, summary=rows[stored.number])
    names_of = cache(facts.people(table).names_of)
    found = (_read(number, text) for number, text in rows.items())
    return [summary._replace(players=names_of(summary.players)) for summary in found]


def store(table: Table, stored: StoredGame) -> None:
    query = "INSERT OR REPLACE INTO summaries VALUES (:id, :summary)"
    table.sql(query, id=stored.id, summary=_write(stored))


def _write(stored: StoredGame) -> str:
    """With the people's ids for their names, so that a rename leaves it true."""
    summary = summary_of(stored.number, stored.record)._replace(players=stored.people)
    started = summary.started and summary.started.isoformat()
    by_seat = [
        [*figures, *(meld and encode(write_meld(meld)) for meld in (best, rarest))]
        for *figures, best, rarest in summary.by_seat
    ]
    # The fields in their order, but for the number, which can change.
    return encode([started, *summary[2:-1], by_seat])


# Decoding was half of a large table's page. The key is the text itself, so nothing goes stale.
@lru_cache(limits.IMPORT_GAMES)
def _read(number: int, text: str) -> GameSummary:
    started, players, totals, *others, seats = json.loads(text)
    by_seat = tuple(PlayerSummary._make([*s[:-2], _meld(s[-2]), _meld(s[-1])]) for s in seats)
    began = started and datetime.fromisoformat(started)
    return GameSummary._make([number, began, tuple(players), tuple(totals), *others, by_seat])


@cache
def _meld(text: str | None) -> Meld | None:
    reader = DealReader(max(PLAYER_COUNTS), stored=True)
    return reader.melds([json.loads(text)], "melds")[0] if text else None
