"""One player's finished games: month by month with their chart, and against each of the others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from markupsafe import Markup, escape

from scorekeeper.record.text import person
from scorekeeper.sheet.marks import PRINT_FONT
from scorekeeper.words.names import month_name, out_of
from scorekeeper.words.voice import _

from .games import BookGame

_WIDTH, _HEIGHT = 330, 170
_LEFT, _TOP, _FLOOR = 38, 10, 146
_BAR = 16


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


def form_svg(months: Sequence[Month], text: int = 16) -> Markup:
    """A bar of games for each month, filled as far as they won. `text` is the labels' size."""
    half = max(ceil(max(month.games for month in months) / 2), 1)
    scale, step = (_FLOOR - _TOP) / (2 * half), (_WIDTH - _LEFT) / len(months)
    rules = played = won = labels = ""
    for level in (0, half, 2 * half):
        y = round(_FLOOR - level * scale)
        rules += f"M{_LEFT} {y}H{_WIDTH}"
        labels += _label(_LEFT - 5, y + text // 3, str(level), "end")
    for index, month in enumerate(months):
        x = round(_LEFT + (index + 0.5) * step)
        played += _bar(x, month.games * scale)
        won += _bar(x, month.won * scale)
        labels += _label(x, _FLOOR + 3 + text, month_name(month.number, "narrow"), "middle")
    told = (f"{month_name(m.number)} {out_of(m.won, m.games)}" for m in months if m.games)
    title = escape(f"{_('Games won')}: {', '.join(told)}")
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="form" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'role="img" aria-label="{title}" font-size="{text}" {PRINT_FONT}><title>{title}</title>'
        f'<path class="rules" d="{rules}" stroke="#888" stroke-width=".4"/>'
        f'<path class="played" d="{played}" fill="#fff" stroke="#000"/>'
        f'<path class="won" d="{won}" stroke="#000"/>{labels}</svg>'
    )


def _bar(middle: int, height: float) -> str:
    return f"M{middle - _BAR // 2} {_FLOOR}v-{height:.1f}h{_BAR}V{_FLOOR}z" if height else ""


def _label(x: int, y: int, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
