"""An evening: a table's games of one date, whatever their order of entry."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice

from scorekeeper.history import new_games
from scorekeeper.record.text import person
from scorekeeper.record.values import evening_of
from scorekeeper.storage import games, listing, summaries
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import local, table

# Far more than any evening has. A file of games without dates puts them all on one evening, and
# that must not slow the board down.
_MAX_GAMES = 50


def evening_of_game(stored: StoredGame) -> date | None:
    return evening_of(stored.record.started and local(stored.record.started))


def is_tonight(evening: date | None) -> bool:
    return evening == evening_of(local(table().now()))


def _games_of(day: date | None) -> Iterator[StoredGame]:
    """The latest first, read one at a time."""
    for started, number in _begun_around(day) if day else ():
        if evening_of(local(started)) == day:
            yield games.find(table(), number)


def _begun_around(day: date) -> list[tuple[datetime, int]]:
    found = summaries.of_table(table(), around=day)
    return sorted(((game.started, game.number) for game in found if game.started), reverse=True)


def unfinished_games() -> list[StoredGame]:
    """Those of the table's last evening."""
    if not (last_day := listing.last_day(table())):
        return []
    day = evening_of(local(_begun_around(last_day)[0][0]))
    evening = islice(_games_of(day), _MAX_GAMES)
    return [game for game in evening if game.score.winner is None and not gone_on_in(game)]


def gone_on_in(stored: StoredGame) -> StoredGame | None:
    """The game that has taken over this one's totals."""
    if stored.number == table().latest_game:
        return None
    return new_games.continued_in(table(), stored)


def gone_on_from(stored: StoredGame) -> StoredGame | None:
    """The game whose totals this one has taken over."""
    return listing.by_uid(table(), stored.record.continues)


def wins_that_evening(stored: StoredGame) -> list[int] | None:
    """By seat. None if it is the evening's only game."""
    evening = [game.score for game in islice(_games_of(evening_of_game(stored)), _MAX_GAMES)]
    winners = [person(s.game.players[s.winner]) for s in evening if s.winner is not None]
    wins = [winners.count(person(name)) for name in stored.game.players]
    return wins if len(evening) > 1 else None
