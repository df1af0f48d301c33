"""The table's games as its book reads them, and the period that the address asks for."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from flask import request

from scorekeeper.book.games import BookGame, games_of
from scorekeeper.book.periods import Period
from scorekeeper.book.settling import Evening
from scorekeeper.faults import NotFound
from scorekeeper.pdf.documents import Records
from scorekeeper.record.stakes import stakes_on
from scorekeeper.record.values import YEARS
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import stakes, summaries
from scorekeeper.storage.games import find
from scorekeeper.web.context import localised, localiser, stored_game, table

from .evening import is_tonight


class PeriodChoices(NamedTuple):
    """The period that a page shows, and those that it offers."""

    shown: Period
    before: Period | None
    after: Period | None
    evening: Period
    year: Period
    all_time: Period
    # Whether the evening on offer is still going on.
    tonight: bool


def all_games() -> list[BookGame]:
    return games_of(summaries.of_table(table()), localiser())


def game_in_address(every: Sequence[BookGame]) -> BookGame:
    """The whole game, of which the address names one sheet."""
    number = stored_game().number
    return next(game for game in every if number in game.sheet_numbers)


def records_of(game: BookGame) -> Records:
    return {number: localised(find(table(), number).record) for number in game.sheet_numbers}


def evening_among(games: Sequence[BookGame], day: date | None) -> Evening:
    played = [game for game in games if game.evening == day]
    return Evening(day, played, stakes_on(day or date.min, stakes.dated(table())))


def last_evening(games: Sequence[BookGame]) -> date | None:
    return games[-1].evening if games else None


def chosen_period(games: Sequence[BookGame]) -> Period:
    """An `evening` that is no date, such as the 1 of a game's menu, is the last one played."""
    if "evening" not in request.args:
        return Period(year=request.args.get("year", type=int))
    with suppress(ValueError):
        return Period(evening=date.fromisoformat(request.args["evening"]))
    return Period(evening=last_evening(games))


def period_choices(shown: Period, games: Sequence[BookGame]) -> PeriodChoices:
    # The choices stay near the period that is shown.
    evening = last_evening(shown.games_in(games)) or last_evening(games)
    return PeriodChoices(
        shown,
        *shown.neighbours(games),
        evening=Period(evening=evening),
        year=Period(year=evening.year if evening else None),
        all_time=Period(),
        tonight=is_tonight(evening),
    )


def ranks_by_share() -> bool:
    return request.args.get("rank") == "share"


def read_evening(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in YEARS:
            return day
    raise Refusal(NotFound.PAGE)
