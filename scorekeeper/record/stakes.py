"""What a table plays for, as people type it and as two copies of the table exchange it."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .decoding import Json
from .faults import BadRecord
from .text import fold, quoted, read_text, tidy
from .values import optional, read_moment, read_object, required

# After the number comes at most one word, which is its unit.
_AMOUNT = re.compile(
    r"(?P<number>[0-9 .,]*?)(?:[.,]-)? ?(?P<half>½)? ?(?P<unit>[^\W\d_]+\.?|[€$£])?"
)
_HALF = re.compile(r"^(1/2|fél|fel|half)\b", re.IGNORECASE)
_POINT_AND_COMMA_SWAPPED = str.maketrans(".,", ",.")
_MOST_TYPED = 100


class Stakes(NamedTuple):
    # From each loser to the winner.
    game: Decimal = Decimal(0)
    # From the taker into the kitty.
    bukas: Decimal = Decimal(0)
    unit: str = ""

    @property
    def are_set(self) -> bool:
        return bool(self.game or self.bukas)


# Each stake under the evening from which it holds. Under `date.min` it holds from the beginning.
DatedStakes = Mapping[date, Stakes]


class Played(NamedTuple):
    """One of two tables that are being joined."""

    stakes: DatedStakes
    evenings: Collection[date]


def stakes_on(evening: date, dated: DatedStakes) -> Stakes:
    since = max((day for day in dated if day <= evening), default=None)
    return dated[since] if since else Stakes()


def joined_stakes(ours: Played, theirs: Played) -> DatedStakes:
    """What to set at our table, so that each evening of either table keeps its stakes.

    Ours stand for an evening that both played, and for those to come, unless we have none then.
    """
    evenings = sorted({*ours.evenings, *theirs.evenings})
    wanted = {}
    for evening in evenings:
        tables = [table for table in (ours, theirs) if evening in table.evenings]
        wanted[evening] = _first_set(evening, tables)
    if evenings:
        day_after = evenings[-1] + timedelta(days=1)
        wanted[day_after] = _first_set(day_after, [ours, theirs])
    dated, changes = dict(ours.stakes), {}
    for evening, stakes in wanted.items():
        if stakes_on(evening, dated) != stakes:
            dated[evening] = changes[evening] = stakes
    return changes


def _first_set(evening: date, tables: list[Played]) -> Stakes:
    each = (stakes_on(evening, table.stakes) for table in tables)
    return next((stakes for stakes in each if stakes.are_set), Stakes())


def typed_stakes(game: str, bukas: str, unit: str) -> Stakes:
    """An empty amount is none. The unit may stand after an amount instead of in its own field."""
    unit = tidy(unit[:_MOST_TYPED])
    amounts = []
    for typed in (game, bukas):
        amount, its_unit = _read_amount(typed)
        if its_unit and unit and fold(its_unit).rstrip(".") != fold(unit).rstrip("."):
            raise Refusal(BadRecord.TWO_UNITS, found=quoted(its_unit), expected=quoted(unit))
        amounts.append(amount)
        unit = unit or its_unit
    if len(unit) > limits.UNIT_LENGTH:
        raise Refusal(BadRecord.LONG_UNIT, found=quoted(unit), expected=limits.UNIT_LENGTH)
    return Stakes(amounts[0], amounts[1], read_text(unit, "unit", limits.UNIT_LENGTH))


def _read_amount(typed: str) -> tuple[Decimal, str]:
    text = _HALF.sub("½", tidy(typed[:_MOST_TYPED]))
    if not text:
        return Decimal(0), ""
    found = _AMOUNT.fullmatch(text) if len(typed) <= _MOST_TYPED else None
    if not found:
        raise Refusal(BadRecord.STAKE, found=quoted(typed))
    readings = _readings(found["number"] or ("0" if found["half"] else ""))
    if len(readings) != 1:
        raise Refusal(BadRecord.STAKE, found=quoted(typed))
    amount = readings.pop() + (Decimal("0.5") if found["half"] else 0)
    if amount > limits.STAKE:
        raise Refusal(BadRecord.HIGH_STAKE, found=quoted(typed), expected=limits.STAKE)
    return amount, found["unit"] or ""


def _readings(number: str) -> set[Decimal]:
    """As 1 000,50, 1,000.50 or 1.000,50. No stake has three decimals, so 1.000 is a thousand."""
    # Slow to import, and few tables play for stakes.
    from babel.numbers import NumberFormatError, parse_decimal

    number = number.replace(" ", "\u00a0")
    ways = (number, "hu"), (number, "en"), (number.translate(_POINT_AND_COMMA_SWAPPED), "en")
    found = []
    for text, locale in ways:
        with suppress(NumberFormatError):
            found.append(parse_decimal(text, locale, strict=True))
    return {amount for amount in found if int(amount.as_tuple().exponent) >= -2}


def write_stakes(stakes: Stakes) -> Json:
    return {"game": str(stakes.game), "bukas": str(stakes.bukas), "unit": stakes.unit}


def read_stake(value: object) -> tuple[str, Json, datetime | None]:
    """The evening from which it holds, which is empty for the beginning, and when it was set."""
    found = read_object(value, "stakes", ("from", "game", "bukas", "unit", "set"))
    typed = {
        key: read_text(required(found, key), key, _MOST_TYPED) for key in ("game", "bukas", "unit")
    }
    since = optional(found, "from", read_moment)
    stakes = write_stakes(typed_stakes(*typed.values()))
    return since.date().isoformat() if since else "", stakes, optional(found, "set", read_moment)
