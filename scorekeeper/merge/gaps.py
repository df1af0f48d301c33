"""The merged list of deals. Those that both copies hold are anchors, with gaps between them."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game

from .added import Written, dealt_on, fuller, paired, seating_after

Deals = list[Written]


class Choice(StrEnum):
    """Settles every dispute at once. What only one copy changed is taken whatever is chosen."""

    MINE = auto()
    THEIRS = auto()
    # Added deals that differ are all kept. Otherwise it is MINE.
    BOTH = auto()
    # As MINE and THEIRS, but where the other list goes on for longer, its further deals stay.
    MINE_AND_FURTHER = auto()
    THEIRS_AND_FURTHER = auto()

    @property
    def favours_theirs(self) -> bool:
        return self in (Choice.THEIRS, Choice.THEIRS_AND_FURTHER)

    @property
    def keeps_further(self) -> bool:
        return self in (Choice.MINE_AND_FURTHER, Choice.THEIRS_AND_FURTHER)


def gaps_of(
    own: Mapping[str, Written], other: Mapping[str, Written], standing: Mapping[str, Written]
) -> dict[str | None, Deals]:
    """By anchor, the deals after it that only `own` holds. None is the start of the game."""
    gap: Deals = []
    gaps: dict[str | None, Deals] = {None: gap}
    for deal_id in own:
        if deal_id in other:
            gap = gaps[deal_id] = []
        elif deal_id in standing:
            gap.append(standing[deal_id])
    return gaps


@dataclass(slots=True)
class Filling:
    """Fills gaps, and notes what it finds in them."""

    setup: Game
    mine: Lineage
    theirs: Lineage
    my_ids: Container[str]
    choice: Choice | None
    disputed: set[str] = field(default_factory=set)
    offered: list[Deal] = field(default_factory=list)
    # Their id and mine, for each deal that both wrote.
    twins: dict[str, str] = field(default_factory=dict)

    def filled(self, mine: Deals, theirs: Deals) -> Deals:
        my_new, their_new = self._added(mine, theirs), self._added(theirs, mine)
        pairs = paired(my_new, their_new)
        reverse = paired(their_new, my_new)
        if pairs is None:
            self.offered += [each.deal for each in their_new if each.id not in (reverse or ())]
        if pairs is not None and reverse is not None:
            # Either could lead, and both copies must pick the same.
            if [each.id for each in mine] < [each.id for each in theirs]:
                return self._woven(mine, theirs, pairs, any_dealer=True)
            return self._woven(theirs, mine, reverse, any_dealer=True)
        if pairs is not None:
            return self._woven(mine, theirs, pairs)
        if reverse is not None:
            return self._woven(theirs, mine, reverse)
        self.disputed |= {each.id for each in my_new + their_new}
        if self.choice is Choice.BOTH:
            return self._both(mine, theirs)
        if self.choice and self.choice.favours_theirs:
            further = self._further(their_new, my_new)
            return [each for each in mine if each not in my_new] + theirs + further
        further = self._further(my_new, their_new)
        return [each for each in theirs if each not in their_new] + mine + further

    def _further(self, chosen: Deals, other: Deals) -> Deals:
        if not (self.choice and self.choice.keeps_further):
            return []
        return [each for each in other[len(chosen) :] if not any(map(each.same_as, chosen))]

    def _added(self, deals: Deals, others: Deals) -> Deals:
        """All but those that one side removed and the other kept, unless written there again."""
        return [
            each
            for each in deals
            if each.id not in self.mine.versions
            or each.id not in self.theirs.versions
            or any(map(each.same_as, others))
        ]

    def _woven(
        self, leading: Deals, other: Deals, pairs: dict[str, Written], *, any_dealer: bool = False
    ) -> Deals:
        """Each deal once, in an order that agrees with both lists."""
        between = gaps_of(
            by_id := {each.id: each for each in other}, {t.id: t for t in pairs.values()}, by_id
        )
        deals = between[None]
        for written in leading:
            if twin := pairs.get(written.id):
                deals += [self._joined(written, twin, any_dealer=any_dealer), *between[twin.id]]
            else:
                deals.append(written)
        return deals

    def _joined(self, leading: Written, twin: Written, *, any_dealer: bool) -> Written:
        """A deal that both wrote keeps my id."""
        kept, lost = (leading, twin) if leading.id in self.my_ids else (twin, leading)
        self.twins[lost.id] = kept.id
        best = fuller(leading, twin, self.setup, any_dealer=any_dealer)
        return replace(best, deal=replace(best.deal, id=kept.id))

    def _both(self, mine: Deals, theirs: Deals) -> Deals:
        """What both lists begin and end with is the same deals. Between, the earlier goes first."""
        shortest, start, end = min(len(mine), len(theirs)), 0, 0
        while start < shortest and mine[start].same_as(theirs[start]):
            start += 1
        while start + end < shortest and mine[~end].same_as(theirs[~end]):
            end += 1
        head, tail = (
            [self._joined(mine[index], theirs[index], any_dealer=True) for index in indexes]
            for indexes in (range(start), range(-end, 0))
        )
        first, second = mine[start : len(mine) - end], theirs[start : len(theirs) - end]
        times = {**self.theirs.written, **self.mine.written}
        began = [times.get(each[0].id) if each else None for each in (first, second)]
        if began[0] and began[1] and began[1] < began[0]:
            first, second = second, first
        if not (head := head + first):
            return second + tail
        seating = seating_after(head[-1].deal, len(self.setup.players))
        return head + dealt_on(second + tail, seating, self.setup)
