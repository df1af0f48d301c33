"""Deals that both copies added in the same place: the same deals, or different ones?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper import limits
from scorekeeper.rules.deal import Adjustment, Deal, Played, Tricks
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game
from scorekeeper.rules.reseating import reorder, reseat_deal
from scorekeeper.rules.scoring import Outcome, score_deal
from scorekeeper.rules.seating import Seating

from .lineage import content_of, digest


@dataclass(frozen=True, slots=True)
class Written:
    """A deal with what it came to where it was written, seen from the merged seating."""

    deal: Deal
    taker: int | None
    counts: tuple[int, ...]
    card_points: tuple[int, ...] | None

    @classmethod
    def of(cls, outcome: Outcome, order: Sequence[int]) -> "Written":
        return cls(
            reseat_deal(outcome.deal, order),
            None if outcome.taker is None else order.index(outcome.taker),
            outcome.counts and reorder(outcome.counts, order),
            outcome.card_points and reorder(outcome.card_points, order),
        )

    @classmethod
    def scored(cls, deal: Deal, seating: Seating, setup: Game) -> "Written | None":
        """None if it cannot have been dealt so."""
        try:
            outcome = score_deal(replace(deal, dealer=seating.dealer), seating, setup.rules)
        except BrokenRule:
            return None
        return cls.of(outcome, range(seating.players))

    @property
    def id(self) -> str:
        return self.deal.id or ""

    def same_as(self, other: "Written") -> bool:
        """The same taker and counts, or both redeals, or the same amounts."""
        if isinstance(self.deal, Adjustment) and isinstance(other.deal, Adjustment):
            return (self.deal.amounts, self.deal.ends) == (other.deal.amounts, other.deal.ends)
        same_kind = type(self.deal) is type(other.deal)
        return self.counts == other.counts and self.taker == other.taker and same_kind

    def credits_alike(self, other: "Written | Outcome") -> bool:
        """Bids and tricks name no seats, so another seating or dealer could credit others."""
        return (self.taker, self.card_points) == (other.taker, other.card_points)

    def dealt_by(self, dealer: int | None, setup: Game) -> "Written | None":
        """None if that would make it another deal."""
        again = Written.scored(self.deal, Seating(len(setup.players), dealer or 0), setup)
        return again if again and self.credits_alike(again) else None


def paired(longer: Sequence[Written], shorter: Sequence[Written]) -> dict[str, Written] | None:
    """By id in `longer`, the same deal in `shorter`. None unless all are there, in order."""
    rest, pairs = iter(longer), {}
    for written in shorter:
        if (twin := next((each for each in rest if each.same_as(written)), None)) is None:
            return None
        pairs[twin.id] = written
    return pairs


def _detail(written: Written) -> tuple[bool, int, int, str]:
    deal, content = written.deal, content_of(replace(written.deal, dealer=None, note=None))
    result = deal.result if isinstance(deal, Played) else None
    # The digest only makes both copies choose alike.
    return isinstance(result, Tricks), len(content), len(str(content)), digest(content_of(deal))


def fuller(longer: Written, shorter: Written, setup: Game, *, any_dealer: bool) -> Written:
    """The more detailed version, with both notes. The list that missed no deal knows the dealer."""
    best = max(longer, shorter, key=_detail)
    if best is shorter and not any_dealer:
        best = shorter.dealt_by(longer.deal.dealer, setup) or longer
    notes = sorted({each.deal.note for each in (longer, shorter) if each.deal.note})
    note = " · ".join(notes)[: limits.NOTE_LENGTH].strip() or None
    return replace(best, deal=replace(best.deal, note=note))


def dealt_on(deals: Sequence[Written], seating: Seating, setup: Game) -> list[Written]:
    """With the deal passing on from `seating`, wherever that leaves a deal what it was."""
    moved = []
    for written in deals:
        moved.append(written.dealt_by(seating.dealer, setup) or written)
        seating = seating_after(moved[-1].deal, seating.players)
    return moved


def seating_after(deal: Deal, players: int) -> Seating:
    seating = Seating(players, deal.dealer or 0)
    return seating if isinstance(deal, Adjustment) else seating.next()
