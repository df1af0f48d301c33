"""What a game's own pages need to know of its evening, without reading the whole book."""

from datetime import date

from scorekeeper.book.games import BookGame, games_of
from scorekeeper.record.stakes import stakes_on
from scorekeeper.record.text import person
from scorekeeper.record.values import evening_of
from scorekeeper.sheet.summary import summary_of
from scorekeeper.storage import games, listing, stakes, summaries
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import local, localiser, table

from . import blueprint

# Far more than any evening has. A file of games without dates puts them all on one evening.
_MOST_UNFINISHED = 50


@blueprint.app_template_global()
def evening_of_game(stored: StoredGame) -> date | None:
    started = listing.sheets_up_to(table(), stored)[0].record.started
    return evening_of(started and local(started))


@blueprint.app_template_global()
def is_tonight(evening: date | None) -> bool:
    return evening == evening_of(local(table().now()))


def _games_around(day: date | None) -> list[BookGame]:
    return games_of(summaries.of_table(table(), around=day), localiser()) if day else []


def unfinished_games() -> list[StoredGame]:
    """Those of the table's last evening, the latest first."""
    recent = _games_around(listing.last_day(table()))[::-1]
    left = [game for game in recent if game.winner is None and game.evening == recent[0].evening]
    return [games.find(table(), game.number) for game in left[:_MOST_UNFINISHED]]


@blueprint.app_template_global()
def gone_on_in(stored: StoredGame) -> StoredGame | None:
    return listing.continuation(table(), stored)


@blueprint.app_template_global()
def of_several_sheets(stored: StoredGame) -> BookGame | None:
    """The whole game, unless this is its only sheet."""
    sheets = listing.sheets_from(table(), listing.sheets_up_to(table(), stored)[0])
    if len(sheets) < 2:
        return None
    return games_of([summary_of(each.number, each.record) for each in sheets], localiser())[0]


@blueprint.app_template_global()
def gone_on_from(stored: StoredGame) -> StoredGame | None:
    return listing.sheet_before(table(), stored)


@blueprint.app_template_global()
def evening_with_stakes(stored: StoredGame) -> date | None:
    """The game's evening, if that was played for stakes."""
    day = evening_of_game(stored)
    return day if day and stakes_on(day, stakes.dated(table())).are_set else None


def wins_that_evening(stored: StoredGame) -> list[int] | None:
    """By seat. None if it is the evening's only game."""
    day = evening_of_game(stored)
    evening = [game for game in _games_around(day) if game.evening == day]
    winners = [person(game.players[game.winner]) for game in evening if game.winner is not None]
    wins = [winners.count(person(name)) for name in stored.game.players]
    return wins if len(evening) > 1 else None
