"""A penalty, or totals from paper, to and from a form's fields. Nobody types a minus."""

from collections.abc import Sequence

from scorekeeper.faults import BadInput
from scorekeeper.record.deals import DealReader
from scorekeeper.record.text import read_note
from scorekeeper.record.values import read_id
from scorekeeper.rules.deal import ADJUSTMENTS, Adjustment
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.game import Game

from .draft import typed_number
from .fields import Fields, seat_order, seats_of

_MINUS = ("-", "\u2212")


def adjustment_fields(deal: Adjustment, game: Game, *, as_totals: bool) -> dict[str, str]:
    """An empty row takes the sign of the others, so that a penalty stays one when it is moved."""
    usual = "+" if as_totals or max(deal.amounts) > 0 else "-"
    dealer = "" if deal.dealer is None else str(deal.dealer)
    fields = {"seats": seats_of(game), "dealer": dealer, "note": deal.note or ""}
    for seat, amount in enumerate(deal.amounts):
        fields[f"points-{seat}"] = str(abs(amount) or "")
        fields[f"signs-{seat}"] = "-" if amount < 0 else usual
    return fields


def in_present_order(sent: Fields, game: Game) -> dict[str, str]:
    """Another phone may have mended the seating since the form was drawn."""
    fields = {name: sent.get(name, "") for name in ("revision", "deal_id", "dealer", "note")}
    for seat, was in enumerate(seat_order(sent, game) or range(len(game.players))):
        fields[f"points-{seat}"] = sent.get(f"points-{was}", "")
        fields[f"signs-{seat}"] = sent.get(f"signs-{was}", "+")
        if sent.get("dealer") == str(was):
            fields["dealer"] = str(seat)
    return fields | {"seats": seats_of(game)}


def read_adjustment(
    fields: Fields, game: Game, totals: Sequence[int] | None, *, ends: bool = False
) -> Adjustment:
    """With the present `totals`, the typed numbers are to become the totals."""
    seats, note = range(len(game.players)), read_note(fields["note"])
    try:
        typed = [signed_number(fields, seat) for seat in seats]
        amounts = tuple(
            0 if number is None else _checked(number - (totals[seat] if totals else 0), seat)
            for seat, number in enumerate(typed)
        )
    except Unreadable as refusal:
        raise refusal.at(None, game.players) from None
    if not (note or ends) and (set(typed) == {None} if totals else not any(amounts)):
        raise Refusal(BadInput.NO_AMOUNT)
    dealer = DealReader(len(seats)).seat(fields["dealer"], "dealer") if fields["dealer"] else None
    deal_id = read_id(fields["deal_id"])
    return Adjustment(id=deal_id, dealer=dealer, note=note, amounts=amounts, ends=ends)


def signed_number(fields: Fields, seat: int) -> int | None:
    text = fields[f"points-{seat}"].lstrip()
    typed_minus = text.startswith(_MINUS)
    number = typed_number(text[typed_minus:], seat)
    return -number if number and (typed_minus or fields[f"signs-{seat}"] == "-") else number


def _checked(amount: int, seat: int) -> int:
    if amount not in ADJUSTMENTS:
        raise Refusal(BadInput.AMOUNT, seat=seat, found=abs(amount), expected=ADJUSTMENTS[-1])
    return amount
