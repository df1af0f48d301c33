"""The running totals as an SVG chart."""

from markupsafe import Markup, escape

from scorekeeper.rules.deal import is_ending
from scorekeeper.rules.game import Score
from scorekeeper.words.names import number
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

from .ledger import is_bare_ending
from .marks import PRINT_FONT

# Lines differ by their dashes, so that they stay apart in black and white.
_DASHES = ("none", "8 4", "2 4", "10 4 2 4")
_LEFT, _TOP, _BOTTOM = 50, 12, 22
_TEXT, _LETTER = 13, 7.5


def chart_svg(score: Score, width: int = 360, height: int = 220, text: int = _TEXT) -> Markup:
    """Empty if there is no course of play to show. `text` is the size of its labels."""
    lines = [ln for ln in score.lines if ln.counted and not is_bare_ending(ln.outcome.deal)]
    if not lines or (len(lines) == 1 and is_ending(lines[0].outcome.deal)):
        return Markup()
    players = score.game.players
    series = list(zip((0,) * len(players), *(line.totals for line in lines), strict=True))
    low, highest = min(map(min, series)), max(map(max, series))
    # With no target to aim for, the top line is just the next round hundred.
    top = score.game.rules.target if score.target_in_reach else (highest // 100 + 1) * 100
    high = max(top, highest)
    names = table_names(players)
    right = max(width - 20 - int(max(map(len, names)) * _LETTER * text / _TEXT), width // 3)
    step = (right - _LEFT) / len(lines)
    scale = (height - _TOP - _BOTTOM) / (high - low)
    xs = [round(_LEFT + index * step, 1) for index in range(len(lines) + 1)]

    def y(total: int) -> int:
        return int(_TOP + (high - total) * scale + 0.5)

    weight = "1.2" if score.target_in_reach else ".2"
    paths = [
        _path(f"M{_LEFT} {y(0)}H{right}", "axis", 'stroke-width=".6"'),
        _path(f"M{_LEFT} {y(top)}H{right}", "axis", f'stroke-width="{weight}"'),
    ]
    between = _round_levels(top, scale * _TEXT / text)
    if between:
        rules = "".join(f"M{_LEFT} {y(level)}H{right}" for level in between)
        paths.append(_path(rules, "axis", 'stroke-width=".2"'))
    for seat, totals in enumerate(series):
        points = " ".join(f"{x} {y(total)}" for x, total in zip(xs, totals, strict=True))
        look = f'stroke-width="2" stroke-linejoin="round" stroke-dasharray="{_DASHES[seat]}"'
        paths.append(_path(f"M{points}", f"seat-{seat}", look))
    crosses = "".join(
        f"M{xs[line.number]} {y(line.totals[taker])}m-5-5l10 10m0-10l-10 10"
        for line in lines
        if line.outcome.failed and (taker := line.outcome.taker) is not None
    )
    if crosses:
        paths.append(_path(crosses, "bad", 'stroke-width="2.5"'))

    levels = [top, 0, *between, *([low] if y(low) - y(0) > text else [])]
    if y(0) - y(top) < text:
        levels.remove(0)
    texts = [_text(_LEFT - 6, y(level) + 4, number(level), "end") for level in levels]
    if dealt := score.dealt[len(lines)]:
        texts.append(_text(right, height - 4, _("Deal %(number)s", number=dealt), "end"))
    ends = _spread({seat: y(totals[-1]) + 4 for seat, totals in enumerate(series)}, height, text)
    texts += [
        _text(right + 8, at, names[seat], "start", f"seat-{seat}") for seat, at in ends.items()
    ]
    label = escape(_("Running totals"))
    reached = (f"{name} {number(total)}" for name, total in zip(players, score.totals, strict=True))
    title = f"<title>{label}: {escape(', '.join(reached))}</title>"
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{label}" font-size="{text}" '
        f"{PRINT_FONT}>{title}{''.join(paths)}{''.join(texts)}</svg>"
    )


def _round_levels(target: int, scale: float) -> list[int]:
    """Those below the target that have room for their labels."""
    step = next((step for step in (100, 200, 500, 1000) if step * scale > _TEXT * 1.5), target)
    return [level for level in range(step, target, step) if (target - level) * scale > _TEXT]


def _path(path: str, kind: str, look: str) -> str:
    return f'<path class="{kind}" d="{path}" fill="none" stroke="#000" {look}/>'


def _text(x: int, y: int, words: str, anchor: str, kind: str = "axis") -> str:
    return f'<text class="{kind}" x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _spread(wanted: dict[int, int], floor: int, text: int) -> dict[int, int]:
    """Move labels apart until none overlaps another or leaves the picture."""
    placed, above = {}, 0
    for index, seat in enumerate(sorted(wanted, key=wanted.__getitem__)):
        lowest = floor - (len(wanted) - index) * (text + 1) + text - 3
        above = placed[seat] = min(max(wanted[seat], above + text + 1), lowest)
    return placed
