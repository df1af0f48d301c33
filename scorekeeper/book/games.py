"""A game as the book counts it: one sheet, or several if the company changed on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from itertools import pairwise, takewhile
from typing import NamedTuple

from scorekeeper.record.text import person
from scorekeeper.record.values import evening_of
from scorekeeper.sheet.summary import GameSummary, PlayerSummary
from scorekeeper.words.names import game_name
from scorekeeper.words.outcomes import who_won

_NO_DATE = datetime.min.replace(tzinfo=UTC)


class BookGame(NamedTuple):
    """Its result is that of its last sheet, so someone who left neither wins nor loses it."""

    sheets: Sequence[GameSummary]
    # That of its first sheet.
    evening: date | None
    # A correction may end the game on an earlier sheet, and two copies may each go on from one.
    uncounted: Sequence[GameSummary] = ()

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
    def sheet_numbers(self) -> list[int]:
        return [sheet.number for sheet in (*self.sheets, *self.uncounted)]

    @property
    def numbers(self) -> str:
        return "+".join(map(str, self.sheet_numbers))

    @property
    def title(self) -> str:
        return game_name(*self.sheet_numbers)

    @property
    def outcome(self) -> str:
        return who_won(self.players, self.winner)

    @property
    def last_totals(self) -> dict[str, int]:
        """By person. For someone who left, it is the total with which they did."""
        return {
            person(name): total
            for sheet in self.sheets
            for name, total in zip(sheet.players, sheet.totals, strict=True)
        }

    def everyone(self) -> Iterator[tuple[str, PlayerSummary]]:
        """Each player's deals, once for every sheet that they are on."""
        for sheet in self.sheets:
            yield from zip(sheet.players, sheet.by_seat, strict=True)


def games_of(
    sheets: Sequence[GameSummary], to_local: Callable[[datetime], datetime]
) -> list[BookGame]:
    """The oldest first. Games of the same moment come in the order in which they were entered."""
    games = []
    for chain in sorted(_chains(sheets), key=lambda c: (c[0].started or _NO_DATE, c[0].number)):
        end = 1 + len(list(takewhile(_goes_on, pairwise(chain))))
        evening = evening_of(chain[0].started and to_local(chain[0].started))
        games.append(BookGame(chain[:end], evening, chain[end:]))
    return games


def _goes_on(pair: tuple[GameSummary, GameSummary]) -> bool:
    sheet, later = pair
    return sheet.winner is None and later.continues == sheet.id


def _chains(sheets: Sequence[GameSummary]) -> Iterator[list[GameSummary]]:
    """Each game's sheets in the order of play. A file may link them in a ring, which must end."""
    further = defaultdict(list)
    for sheet in sheets:
        if sheet.continues:
            further[sheet.continues].append(sheet)
    # First sheets come first. What is left after their games is a ring, which may begin anywhere.
    ids, placed = {sheet.id for sheet in sheets if sheet.id}, set[int]()
    for first in sorted(sheets, key=lambda sheet: sheet.continues in ids):
        chain, coming = [], [first]
        while coming:
            if (sheet := coming.pop(0)).number not in placed:
                chain.append(sheet)
                placed.add(sheet.number)
                coming = further.get(sheet.id or "", []) + coming
        if chain:
            yield chain
