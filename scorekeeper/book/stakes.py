"""What a table plays for, evening by evening."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal

from scorekeeper.record.stakes import DatedStakes, Stakes
from scorekeeper.words.voice import _, current


def also_changed(evening: date, dated: DatedStakes, played: Collection[date]) -> list[date]:
    """The later evenings that a stake set on this one would reach."""
    until = min((day for day in dated if day > evening), default=date.max)
    return sorted(day for day in played if evening < day < until)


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
