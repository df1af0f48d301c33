"""The stretches of time that the book counts over: an evening, a year, or all time."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import groupby
from typing import NamedTuple

from scorekeeper.record.values import evening_of
from scorekeeper.sheet.summary import GameSummary
from scorekeeper.words.names import date_name
from scorekeeper.words.voice import _


class Period(NamedTuple):
    """With neither an evening nor a year, it is all time."""

    evening: date | None = None
    year: int | None = None

    @property
    def name(self) -> str:
        if self.evening:
            return date_name(datetime.combine(self.evening, time()))
        return str(self.year) if self.year else _("All time")

    @property
    def query(self) -> dict[str, str]:
        """As an address names it."""
        return {key: str(value) for key, value in self._asdict().items() if value}

    def games_in(self, games: Sequence[GameSummary]) -> Sequence[GameSummary]:
        if self.evening:
            return [game for game in games if evening_of(game.started) == self.evening]
        return [game for game in games if year_of(game) == self.year] if self.year else games

    def neighbours(self, games: Sequence[GameSummary]) -> "tuple[Period | None, Period | None]":
        """The like periods before and after this one in which something was played."""
        if self.evening:
            every = {Period(evening=evening_of(game.started)) for game in games if game.started}
        elif self.year:
            every = {Period(year=year_of(game)) for game in games if game.started}
        else:
            return None, None
        return (
            max((each for each in every if each < self), default=None),
            min((each for each in every if each > self), default=None),
        )


def year_of(game: GameSummary) -> int | None:
    """That of its evening, so that New Year's Eve stays whole."""
    evening = evening_of(game.started)
    return evening.year if evening else None


def by_evening(games: Sequence[GameSummary]) -> list[tuple[Period, list[GameSummary]]]:
    """Keeps the order of the games. Those without a date come under all time."""
    groups = groupby(games, key=lambda game: Period(evening=evening_of(game.started)))
    return [(evening, list(group)) for evening, group in groups]
