"""What a table plays for, evening by evening."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.record.stakes import Stakes
from scorekeeper.words.voice import _, current

# Each stake under the evening from which it holds. Under `date.min` it holds from the beginning.
DatedStakes = Mapping[date, Stakes]


class Played(NamedTuple):
    """One of two tables that are being joined."""

    stakes: DatedStakes
    evenings: Collection[date]


def stakes_on(evening: date, dated: DatedStakes) -> Stakes:
    since = max((day for day in dated if day <= evening), default=None)
    return dated[since] if since else Stakes()


def also_changed(evening: date, dated: DatedStakes, played: Collection[date]) -> list[date]:
    """The later evenings that a stake set on this one would reach."""
    until = min((day for day in dated if day > evening), default=date.max)
    return sorted(day for day in played if evening < day < until)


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
