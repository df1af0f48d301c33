"""The tally, drawn as pen strokes and told in words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from markupsafe import Markup

from scorekeeper.rules.tally import CIRCLE, COMPLETIONS, OPEN_C, STROKE, TICK, Mark, Shape, Tally
from scorekeeper.words.voice import _, later

from . import pencil
from .pencil import HEIGHT, WIDTH

# WeasyPrint's style sheets do not reach into an SVG.
PRINT_FONT = 'font-family="Terc Sans, Arial, Helvetica, sans-serif"'

# More would push the rest of the board off a phone's screen, so a page gives their number.
_MOST_CIRCLES = 10
# For the same reason, a page gives only the sum of the earlier ones if there are more of these.
_MOST_NUMERALS, _MOST_BAD_POINTS = 8, 4

_SHAPE_NAMES = {
    Shape.CIRCLE: later("circle"),
    Shape.C: "C",
    Shape.V: "V",
    Shape.TICK: later("tick"),
    Shape.STROKES: later("strokes"),
}


def key_marks() -> list[tuple[Mark, Mark | None]]:
    """Every mark for the key, each with the mark that it completes."""
    completed = {old: new for each in COMPLETIONS.values() for old, new in each.items()}
    key: list[tuple[Mark, Mark | None]] = []
    for mark in (CIRCLE, OPEN_C, TICK, STROKE):
        key.append((mark, None))
        while mark in completed:
            key.append((completed[mark], mark))
            mark = completed[mark]
    return key


@cache
def mark_svg(mark: Mark, earlier: Mark | None, hand: int = 0) -> Markup:
    """One mark for a page. The strokes that `earlier` lacks are set apart as new."""
    strokes = pencil.strokes(mark, hand)
    old = len(pencil.strokes(earlier, hand)) if earlier else 0
    paths = f'<path d="{"".join(strokes[:old])}"/>' if old else ""
    paths += "".join(f'<path class="new" pathLength="1" d="{path}"/>' for path in strokes[old:])
    grain = f'<path class="grain" d="{"".join(strokes)}"/>'
    kind = "mark full" if mark.value == CIRCLE.value else "mark"
    return Markup(f'<svg class="{kind}" viewBox="0 0 {WIDTH} {HEIGHT}">{paths}{grain}</svg>')


def tally_svgs(tally: Tally, earlier: Tally, seat: int = 0) -> Markup:
    pairs, heap = list(enumerate(zip_longest(tally.marks, earlier.marks))), ""
    if (circles := tally.marks.count(CIRCLE)) > _MOST_CIRCLES:
        pairs = [(place, pair) for place, pair in pairs if pair[0] != CIRCLE]
        heap = f"<b>{circles}×</b>{mark_svg(CIRCLE, CIRCLE)}"
    drawn = (mark_svg(*pair, pencil.hand_of(seat, place)) for place, pair in pairs)
    return Markup(heap + "".join(drawn))


def numerals_html(numerals: Sequence[int], earlier: Sequence[int], sign: str = "") -> Markup:
    # A carried numeral takes the place of the earlier one.
    kept = len(earlier) if list(numerals[: len(earlier)]) == list(earlier) else 0
    old = [f"<span>{sign}{numeral}</span>" for numeral in numerals[:kept]]
    if len(numerals) > (_MOST_BAD_POINTS if sign else _MOST_NUMERALS):
        old = [f"<span>Σ{sign}{sum(numerals[:kept])}</span>"] if kept else []
    new = (f'<span class="new">{sign}{numeral}</span>' for numeral in numerals[kept:])
    return Markup(" ".join([*old, *new]))


def marks_in_words(marks: Sequence[Mark]) -> str:
    return ", ".join(
        f"{f'{count} × ' if count > 1 else ''}{_(_SHAPE_NAMES[mark.shape])} {mark.value}"
        for mark, count in Counter(marks).items()
    )


def tally_in_words(tally: Tally) -> str:
    parts = (
        marks_in_words(tally.marks),
        tally.numerals and f"{_('numerals')}: {', '.join(map(str, tally.numerals))}",
        tally.bad and f"{_('bad points')}: {', '.join(map(str, tally.bad))}",
    )
    return "; ".join(part for part in parts if part) or _("nothing written yet")
