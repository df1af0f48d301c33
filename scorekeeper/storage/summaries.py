"""Stored summaries of games. Each holds only for the stamp that it was made at.

No writer needs to know of them: a reader replays the games whose stamps have changed. A change to
`sheet/summary.py` needs a migration that empties the table.
"""

import json
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache

from scorekeeper import limits
from scorekeeper.record import encode
from scorekeeper.record.deals import DealReader
from scorekeeper.record.writing import write_meld
from scorekeeper.rules.errors import Outage
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.sheet.summary import GameSummary, PlayerSummary, summary_of

from . import games
from .database import Database
from .tables import Table

_SELECT = """
SELECT number, games.id, games.stamp, summary, iif(summary IS NULL, record, NULL)
FROM games LEFT JOIN summaries ON game_id = games.id AND summaries.stamp = games.stamp
WHERE table_id = ? AND deleted = ? ORDER BY rank
"""
_STORE = """
INSERT OR REPLACE INTO summaries (game_id, stamp, summary)
SELECT id, stamp, :summary FROM games WHERE id = :id AND stamp = :stamp
"""


def of_table(database: Database, table: Table, *, deleted: bool = False) -> list[GameSummary]:
    """In the order of the games' ranks."""
    with database.reading() as db:
        rows = db.execute(_SELECT, (table.id, deleted)).fetchall()
    found, new = [], []
    for number, game_id, stamp, text, record in rows:
        summary = _read(number, text) if text else summary_of(number, games.read(record))
        found.append(summary)
        # The running game changes with every deal, so storing it would make every visit a write.
        if not text and (number != table.latest_game or summary.winner is not None):
            new.append({"id": game_id, "stamp": stamp, "summary": _write(summary)})
    if new:
        # The book still opens when the disk is full.
        with suppress(Outage), database.writing() as db:
            db.conn.executemany(_STORE, new)
    return found


def _write(summary: GameSummary) -> str:
    started = summary.started and summary.started.isoformat()
    by_seat = [
        [*figures, *(meld and encode(write_meld(meld)) for meld in (best, rarest))]
        for *figures, best, rarest in summary.by_seat
    ]
    return encode([started, *summary[2:-1], by_seat])


# Decoding was half of a large table's page. The key is the text itself, so nothing goes stale.
@lru_cache(limits.IMPORT_GAMES)
def _read(number: int, text: str) -> GameSummary:
    started, players, totals, *facts, seats = json.loads(text)
    by_seat = tuple(PlayerSummary._make([*s[:-2], _meld(s[-2]), _meld(s[-1])]) for s in seats)
    began = started and datetime.fromisoformat(started)
    return GameSummary._make([number, began, tuple(players), tuple(totals), *facts, by_seat])


@cache
def _meld(text: str | None) -> Meld | None:
    reader = DealReader(max(PLAYER_COUNTS), stored=True)
    return reader.melds([json.loads(text)], "melds")[0] if text else None
