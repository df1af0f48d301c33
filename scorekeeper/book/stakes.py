"""Amounts, and what a table plays for."""

from decimal import Decimal

from scorekeeper.record.stakes import Stakes
from scorekeeper.words.voice import _, current


def amount_name(amount: Decimal, unit: str = "") -> str:
    from babel.numbers import format_decimal  # Slow to import, and few tables play for stakes.

    digits = format_decimal(abs(amount), locale=current.get().language)
    return ("\u2212" if amount < 0 else "") + digits + (unit and f"\u00a0{unit}")


def stakes_name(stakes: Stakes) -> str:
    each = (
        stakes.game and _("%(amount)s a game", amount=amount_name(stakes.game, stakes.unit)),
        stakes.bukas and _("%(amount)s a bukás", amount=amount_name(stakes.bukas, stakes.unit)),
    )
    return _("Stakes: %(stakes)s", stakes=", ".join(str(words) for words in each if words))
