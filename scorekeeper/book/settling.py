"""What an evening was played for, and who pays whom."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from scorekeeper.record.stakes import DatedStakes, Stakes
from scorekeeper.words.voice import _, current

from .games import BookGame
from .standings import Standing, people_in


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


@dataclass(frozen=True)
class Evening:
    day: date | None
    games: Sequence[BookGame]
    stakes: Stakes

    @cached_property
    def players(self) -> list[Standing]:
        """Most wins first."""
        return sorted(people_in(self.games), key=lambda player: -player.won)

    @property
    def unfinished(self) -> list[BookGame]:
        return [game for game in self.games if game.winner is None]

    @property
    def has_results(self) -> bool:
        return any(game.winner is not None for game in self.games)

    @cached_property
    def payments(self) -> list[Payment]:
        return _payments({player.name: self.from_games(player) for player in self.players})

    @cached_property
    def kitty(self) -> dict[str, Decimal]:
        """By name, those who pay anything into it."""
        return {player.name: paid for player in self.players if (paid := self.into_kitty(player))}

    def from_games(self, player: Standing) -> Decimal:
        """Negative for one who pays."""
        return (player.beaten - player.lost) * self.stakes.game

    def into_kitty(self, player: Standing) -> Decimal:
        return player.failed * self.stakes.bukas

    def amount(self, amount: Decimal) -> str:
        return amount_name(amount, self.stakes.unit)

    @property
    def stakes_name(self) -> str:
        each = []
        if self.stakes.game:
            each.append(_("%(amount)s a game", amount=self.amount(self.stakes.game)))
        if self.stakes.bukas:
            each.append(_("%(amount)s a bukás", amount=self.amount(self.stakes.bukas)))
        return _("Stakes: %(stakes)s", stakes=", ".join(each))


def _payments(balances: Mapping[str, Decimal]) -> list[Payment]:
    """Each payment settles at least one player, and two where it can. Nobody passes money on."""
    left, payments = dict(balances), []
    while pairs := [(one, other) for one in left for other in left if left[one] < 0 < left[other]]:
        exact = [(one, other) for one, other in pairs if -left[one] == left[other]]
        payer, payee = max(exact or pairs, key=lambda pair: left[pair[1]] - left[pair[0]])
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments


def also_changed(evening: date, dated: DatedStakes, played: Collection[date]) -> list[date]:
    """The later evenings that a stake set on this one would reach."""
    until = min((day for day in dated if day > evening), default=date.max)
    return sorted(day for day in played if evening < day < until)


def amount_name(amount: Decimal, unit: str = "") -> str:
    from babel.numbers import format_decimal  # Slow to import, and few tables play for stakes.

    digits = format_decimal(abs(amount), locale=current.get().language)
    return ("\u2212" if amount < 0 else "") + digits + (unit and f"\u00a0{unit}")
