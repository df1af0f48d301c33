"""A game as the book counts it: one sheet, or several if the company changed on the way."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from scorekeeper.record.values import evening_of
from scorekeeper.sheet.summary import GameSummary, PlayerSummary
from scorekeeper.words.voice import _

_NO_DATE = datetime.min.replace(tzinfo=UTC)


class BookGame(NamedTuple):
    """Its result is that of its last sheet, so someone who left neither wins nor loses it."""

    sheets: Sequence[GameSummary]
    # That of its first sheet.
    evening: date | None

    @property
    def number(self) -> int:
        return self.sheets[-1].number

    @property
    def players(self) -> tuple[str, ...]:
        return self.sheets[-1].players

    @property
    def totals(self) -> tuple[int, ...]:
        return self.sheets[-1].totals

    @property
    def winner(self) -> int | None:
        return self.sheets[-1].winner

    @property
    def numbers(self) -> str:
        return "+".join(str(sheet.number) for sheet in self.sheets)

    @property
    def title(self) -> str:
        return _("Game %(number)s", number=self.numbers)

    @property
    def outcome(self) -> str:
        if self.winner is None:
            return _("unfinished")
        return _("Winner: %(name)s", name=self.players[self.winner])

    def has_sheet(self, number: int) -> bool:
        return any(sheet.number == number for sheet in self.sheets)

    def everyone(self) -> Iterator[tuple[str, PlayerSummary]]:
        """Each player's deals, once for every sheet that they are on."""
        for sheet in self.sheets:
            yield from zip(sheet.players, sheet.by_seat, strict=True)


def games_of(
    sheets: Sequence[GameSummary], to_local: Callable[[datetime], datetime]
) -> list[BookGame]:
    """The oldest first. Games of the same moment come in the order in which they were entered."""
    joined = [[sheet] for sheet in sheets]
    joined.sort(key=lambda game: (game[0].started or _NO_DATE, game[0].number))
    return [
        BookGame(game, evening_of(game[0].started and to_local(game[0].started))) for game in joined
    ]
