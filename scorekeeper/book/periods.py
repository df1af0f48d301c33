"""The stretches of time that the book counts over: an evening, a year, or all time."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from scorekeeper.words.names import date_name
from scorekeeper.words.voice import _

from .games import BookGame


class Period(NamedTuple):
    """With neither an evening nor a year, it is all time."""

    evening: date | None = None
    year: int | None = None

    @property
    def name(self) -> str:
        if self.evening:
            return date_name(self.evening)
        return str(self.year) if self.year else _("All time")

    @property
    def query(self) -> dict[str, str]:
        """As an address names it."""
        return {key: str(value) for key, value in self._asdict().items() if value}

    def games_in(self, games: Sequence[BookGame]) -> Sequence[BookGame]:
        if self.evening:
            return [game for game in games if game.evening == self.evening]
        return [game for game in games if year_of(game) == self.year] if self.year else games

    def neighbours(self, games: Sequence[BookGame]) -> "tuple[Period | None, Period | None]":
        """The like periods before and after this one in which something was played."""
        if self.evening:
            every = {Period(evening=game.evening) for game in games if game.evening}
        elif self.year:
            every = {Period(year=year_of(game)) for game in games if game.evening}
        else:
            return None, None
        return (
            max((each for each in every if each < self), default=None),
            min((each for each in every if each > self), default=None),
        )


def year_of(game: BookGame) -> int | None:
    """That of its evening, so that New Year's Eve stays whole."""
    return game.evening.year if game.evening else None


def by_evening(games: Sequence[BookGame]) -> list[tuple[Period, list[BookGame]]]:
    """Keeps the order of the games. Those without a date come under all time."""
    groups = groupby(games, key=lambda game: Period(evening=game.evening))
    return [(evening, list(group)) for evening, group in groups]
