"""What each player won and lost in an evening's games, and who pays whom for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.record.stakes import Stakes
from scorekeeper.record.text import person
from scorekeeper.rules.game import Score


@dataclass(slots=True)
class Account:
    """A player's finished games."""

    name: str
    won: int = 0
    # The losers of the games that they won, each counted once a game.
    beaten: int = 0
    lost: int = 0
    failed: int = 0

    def from_games(self, stakes: Stakes) -> Decimal:
        """Negative for one who pays."""
        return (self.beaten - self.lost) * stakes.game

    def into_kitty(self, stakes: Stakes) -> Decimal:
        return self.failed * stakes.bukas


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class Settlement(NamedTuple):
    payments: list[Payment]
    # By name, those who pay anything into it.
    kitty: dict[str, Decimal]

    @property
    def in_kitty(self) -> Decimal:
        return sum(self.kitty.values(), Decimal(0))


def accounts_of(scores: Iterable[Score]) -> list[Account]:
    """Of everyone who sat down to one of the games, most wins first."""
    accounts: dict[str, Account] = {}
    for score in scores:
        seated = [accounts.setdefault(person(name), Account(name)) for name in score.game.players]
        if score.winner is None:
            continue
        for seat, account in enumerate(seated):
            if seat == score.winner:
                account.won += 1
                account.beaten += len(seated) - 1
            else:
                account.lost += 1
        for line in score.lines:
            if line.counted and line.outcome.failed and line.outcome.taker is not None:
                seated[line.outcome.taker].failed += 1
    return sorted(accounts.values(), key=lambda account: -account.won)


def settle(accounts: Sequence[Account], stakes: Stakes) -> Settlement:
    balances = {account.name: account.from_games(stakes) for account in accounts}
    kitty = {account.name: paid for account in accounts if (paid := account.into_kitty(stakes))}
    return Settlement(_payments(balances), kitty)


def _payments(balances: Mapping[str, Decimal]) -> list[Payment]:
    """Each payment settles at least one player, and two where it can. Nobody passes money on."""
    left, payments = dict(balances), []
    while pairs := [(one, other) for one in left for other in left if left[one] < 0 < left[other]]:
        payer, payee = max(
            pairs, key=lambda pair: (-left[pair[0]] == left[pair[1]], left[pair[1]] - left[pair[0]])
        )
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments
