"""A penalty, or totals from paper, to and from a form's fields. Nobody types a minus."""

from collections.abc import Sequence

from scorekeeper.faults import BadInput
from scorekeeper.record.text import read_note
from scorekeeper.rules.deal import ADJUSTMENTS, Adjustment
from scorekeeper.rules.errors import Refusal

from .fields import Fields
from .finishing import typed_number

_MINUS = ("-", "\u2212")


def amount_fields(numbers: Sequence[int | None], people: Sequence[str], usual_sign: str) -> Fields:
    """A row that is empty has the usual sign."""
    fields = {}
    for person, number in zip(people, numbers, strict=True):
        fields[f"points-{person}"] = "" if number is None else str(abs(number))
        fields[f"signs-{person}"] = usual_sign if number is None else "-" if number < 0 else "+"
    return fields


def signed_number(text: str, sign: str, seat: int) -> int | None:
    typed_minus = text.lstrip().startswith(_MINUS)
    number = typed_number(text.lstrip()[1:] if typed_minus else text, seat)
    return -number if number and (typed_minus or sign == "-") else number


def read_adjustment(
    fields: Fields, people: Sequence[str], totals: Sequence[int] | None, *, ends: bool
) -> Adjustment:
    """With the `totals` before it, it is a carry-over: the typed numbers become the totals."""
    typed = [
        signed_number(fields.get(f"points-{person}", ""), fields.get(f"signs-{person}", ""), seat)
        for seat, person in enumerate(people)
    ]
    amounts = tuple(
        0 if number is None else _checked(number - (totals[seat] if totals else 0), seat)
        for seat, number in enumerate(typed)
    )
    note, dealer = read_note(fields.get("note", "")), fields.get("dealer")
    if not (note or ends) and (set(typed) == {None} if totals else not any(amounts)):
        raise Refusal(BadInput.NO_AMOUNT)
    seat = people.index(dealer) if dealer in people else None
    return Adjustment(dealer=seat, note=note, amounts=amounts, ends=ends, carried=bool(totals))


def _checked(amount: int, seat: int) -> int:
    if amount not in ADJUSTMENTS:
        raise Refusal(BadInput.AMOUNT, seat=seat, found=abs(amount), expected=ADJUSTMENTS[-1])
    return amount
