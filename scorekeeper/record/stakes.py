"""What a table plays for, as people type it and as two copies of the table exchange it."""

import re
from contextlib import suppress
from datetime import datetime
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
