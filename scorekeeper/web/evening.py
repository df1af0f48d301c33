"""The games that a table has played on one evening."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from scorekeeper.record import Record
from scorekeeper.record.text import person
from scorekeeper.sheet.standings import evening_of
from scorekeeper.storage import games
from scorekeeper.storage.games import StoredGame

from .context import database, localised, table

# Far more than any evening has.
_MAX_GAMES = 50


def _games_up_to(stored: StoredGame) -> Iterator[StoredGame]:
    evening = evening_of(localised(stored.record).started)
    earlier = games.up_to(database(), table(), stored, _MAX_GAMES)
    return takewhile(lambda game: evening_of(localised(game.record).started) == evening, earlier)


def evening_up_to(stored: StoredGame) -> list[Record]:
    """The game, and those before it on its evening."""
    return [localised(game.record) for game in _games_up_to(stored)]


def unfinished_games() -> list[StoredGame]:
    """Those of the table's last evening."""
    if not (number := table().latest_game):
        return []
    evening = _games_up_to(games.find(database(), table(), number))
    return [game for game in evening if game.score.winner is None]


def wins_that_evening(stored: StoredGame) -> list[int] | None:
    """By seat. None in the evening's first game."""
    records = evening_up_to(stored)
    won = Counter(
        person(r.game.players[r.score.winner]) for r in records if r.score.winner is not None
    )
    return [won[person(name)] for name in stored.game.players] if len(records) > 1 else None
