"""One player's finished games: month by month, and against each of the others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.record.text import person

from .games import BookGame


class Month(NamedTuple):
    number: int
    games: int
    won: int


@dataclass(slots=True)
class Rival:
    name: str
    # Those that both played. A third player may have won some.
    games: int = 0
    won_by_player: int = 0
    won_by_rival: int = 0


def months_of(name: str, games: Iterable[BookGame]) -> list[Month]:
    """All twelve, from the games of one year."""
    played, won = Counter[int](), Counter[int]()
    for game, seat in finished_games(name, games):
        if game.evening:
            played[game.evening.month] += 1
            won[game.evening.month] += game.winner == seat
    return [Month(number, played[number], won[number]) for number in range(1, 13)]


def rivals_of(name: str, games: Iterable[BookGame]) -> list[Rival]:
    """Those met most often come first."""
    rivals: dict[str, Rival] = {}
    for game, own_seat in finished_games(name, games):
        for seat, other in enumerate(game.players):
            if seat != own_seat:
                rival = rivals.setdefault(person(other), Rival(other))
                rival.name = other
                rival.games += 1
                rival.won_by_player += game.winner == own_seat
                rival.won_by_rival += game.winner == seat
    return sorted(rivals.values(), key=lambda rival: -rival.games)


def finished_games(name: str, games: Iterable[BookGame]) -> Iterator[tuple[BookGame, int]]:
    """Each with the player's seat."""
    who = person(name)
    for game in games:
        if game.winner is not None:
            yield from ((game, seat) for seat, n in enumerate(game.players) if person(n) == who)
