"""Penalties and totals from paper, to and from a form's fields. Nobody types a minus."""

from collections.abc import Sequence

from scorekeeper.faults import BadInput
from scorekeeper.record.text import quoted, read_name, read_note
from scorekeeper.rules.deal import ADJUSTMENTS, Adjustment
from scorekeeper.rules.errors import Refusal, Unreadable

from .fields import Fields
from .finishing import typed_number

_MINUS = ("-", "\u2212")


def amount_fields(numbers: Sequence[int | None], people: Sequence[str], usual_sign: str) -> Fields:
    """A row that is empty has the usual sign."""
    fields: dict[str, str] = {}
    for person, number in zip(people, numbers, strict=True):
        points, sign = "", usual_sign
        if number is not None:
            points, sign = str(abs(number)), "-" if number < 0 else "+"
        fields |= {f"points-{person}": points, f"signs-{person}": sign}
    return fields


def _signed_number(fields: Fields, row: str | int, seat: int) -> int | None:
    text, sign = fields.get(f"points-{row}", "").strip(), fields.get(f"signs-{row}")
    if text.startswith(_MINUS):
        text, sign = text[1:], "-"
    number = typed_number(text, seat)
    return -number if number and sign == "-" else number


def read_adjustment(
    fields: Fields, people: Sequence[str], totals: Sequence[int] | None, *, ends: bool
) -> Adjustment:
    """With the `totals` before it, it is a carry-over: the typed numbers become the totals."""
    amounts, is_empty = [0] * len(people), True
    for seat, person in enumerate(people):
        if (number := _signed_number(fields, person, seat)) is None:
            continue
        amounts[seat] = amount = number - totals[seat] if totals else number
        if amount not in ADJUSTMENTS:
            raise Refusal(BadInput.AMOUNT, seat=seat, found=abs(amount), expected=ADJUSTMENTS[-1])
        # A total of zero says something, and a penalty of zero does not.
        if totals or amount:
            is_empty = False
    note, dealer = read_note(fields.get("note", "")), fields.get("dealer")
    if is_empty and not (note or ends):
        raise Refusal(BadInput.NO_AMOUNT)
    deals_next = people.index(dealer) if dealer in people else None
    return Adjustment(
        dealer=deals_next, note=note, amounts=tuple(amounts), ends=ends, carried=bool(totals)
    )


def read_row(fields: Fields, row: int, default: int | None = None) -> tuple[str, int] | None:
    """A name and its total, or None for an empty row. An empty total needs a `default`."""
    name, points = (fields.get(f"{kind}-{row}", "").strip() for kind in ("names", "points"))
    if not name:
        if points.strip("0"):
            raise Refusal(BadInput.TOTAL_WITHOUT_NAME, found=quoted(points))
        return None
    name = read_name(name)
    try:
        total = _signed_number(fields, row, 0)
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
