"""Rows of a name and a total, as a form's fields. Nobody types a minus."""

from scorekeeper.faults import BadInput
from scorekeeper.record.text import quoted, read_name
from scorekeeper.rules.deal import ADJUSTMENTS
from scorekeeper.rules.errors import Refusal, Unreadable

from .adjustment import signed_number
from .fields import Fields


def read_row(fields: Fields, row: int, default: int | None = None) -> tuple[str, int] | None:
    """None for an empty row. An empty total is the `default`, or else is refused."""
    name, points = (fields.get(f"{kind}-{row}", "").strip() for kind in ("names", "points"))
    if not name:
        if points.strip("0"):
            raise Refusal(BadInput.TOTAL_WITHOUT_NAME, found=quoted(points))
        return None
    name = read_name(name)
    try:
        total = signed_number(points, fields.get(f"signs-{row}", ""), 0)
        if total is None and default is None:
            raise Refusal(BadInput.NOTHING_TYPED, seat=0)
    except Unreadable as refusal:
        raise refusal.at(None, (name,)) from None
    return name, checked_total(name, (default or 0) if total is None else total)


def checked_total(name: str, total: int) -> int:
    if total not in ADJUSTMENTS:
        most = ADJUSTMENTS[-1]
        raise Refusal(BadInput.TOTAL, seat=0, players=(name,), found=abs(total), expected=most)
    return total
