"""A player's year as an SVG chart: a bar of games for each month, filled as far as they won."""

from collections.abc import Sequence
from math import ceil

from markupsafe import Markup, escape

from scorekeeper.sheet.marks import PRINT_FONT
from scorekeeper.words.names import month_name, out_of
from scorekeeper.words.voice import _

from .player import Month

_WIDTH, _HEIGHT = 330, 170
_LEFT, _TOP, _FLOOR = 38, 10, 146
_BAR = 16


def form_svg(months: Sequence[Month], text: int = 16) -> Markup:
    """`text` is the size of its labels."""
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
