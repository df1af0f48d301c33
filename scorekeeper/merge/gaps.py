"""The merged list of deals. Those that both copies hold by id are anchors, with gaps between."""

import heapq
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import takewhile

from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.deal import Adjustment, Deal, Redeal, is_ending
from scorekeeper.rules.game import Game

from .added import Written, fuller
from .alignment import Deals, Pair, common, same_deals, stretches
from .questions import Chooser, Pick, Question, likeliest

# A deal takes longer than this, so two that were written within it are likely to be one.
_ONE_DEAL = timedelta(minutes=3)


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
    """Fills gaps, and collects what it finds in them."""

    setup: Game
    mine: Lineage
    theirs: Lineage
    my_ids: Container[str]
    choice: Chooser | None
    disputed: set[str] = field(default_factory=set)
    offered: list[Deal] = field(default_factory=list)
    # Their id and mine, for each deal that both wrote.
    twins: dict[str, str] = field(default_factory=dict)
    # My deals that were written while the conflict was open. They stay, and are not asked about.
    later: Collection[str] = ()
    questions: list[Question] = field(default_factory=list)
    # Deals that lost to a rival in one copy, and were corrected or chosen in the other.
    reopened: set[str] = field(default_factory=set)

    def filled(self, mine: Deals, theirs: Deals) -> Deals:
        if not (mine or theirs):
            return []
        my_new, their_new = self._added(mine, theirs), self._added(theirs, mine)
        pairs = same_deals(my_new, their_new)
        matched = {each.id for pair in pairs for each in pair}
        my_own, their_own = ([w for w in new if w.id not in matched] for new in (my_new, their_new))
        self.offered += [each.deal for each in their_own]
        own, crossed = {each.id for each in my_own + their_own}, _crossed(my_own, their_own)
        self.disputed |= own & self.reopened
        chosen: Deals = []
        for index, stretch in enumerate(stretches(mine, theirs, pairs)):
            chosen += self._stretch(*stretch, own, crossed)
            if index < len(pairs):
                chosen += self._answered(self._tick(pairs[index][0]))
                self.twins[pairs[index][1].id] = pairs[index][0].id
        return self._dealt_in_turn(chosen, my_new, their_new, pairs)

    def _added(self, deals: Deals, others: Deals) -> Deals:
        """All but those that one side removed and the other kept, unless written there again."""
        return [
            each
            for each in deals
            if each.id not in self.mine.versions
            or each.id not in self.theirs.versions
            or each.id in self.reopened
            or any(map(each.same_as, others))
        ]

    def _stretch(self, mine: Deals, theirs: Deals, new: set[str], crossed: set[str]) -> Deals:
        """Between two deals that both copies hold. Only `new` deals can be rivals."""
        old = sorted(
            ([each for each in side if each.id not in new] for side in (mine, theirs)),
            key=lambda side: [each.id for each in side],
        )
        my_new, their_new = ([each for each in side if each.id in new] for side in (mine, theirs))
        if my_new and their_new:
            return old[0] + old[1] + self._rivals(my_new, their_new, crossed)
        first, second = (theirs, mine) if my_new else (mine, theirs) if their_new else old
        self.disputed |= crossed.intersection(each.id for each in second)
        deals = list(first)
        for each in second:
            deals += self._answered(self._tick(each, crossed)) if each.id in new else [each]
        return deals

    def _rivals(self, mine: Deals, theirs: Deals, crossed: set[str]) -> Deals:
        earlier = list(takewhile(lambda each: each.id not in self.later, mine))
        mine, later = earlier, mine[len(earlier) :]
        self.disputed |= {each.id for each in mine + theirs}
        alone = len(mine) == len(theirs) == 1
        pairs = [(mine[0], theirs[0])] if alone else common(mine, theirs, self._may_be_one)
        further = {each.id for each in mine[len(theirs) :] + theirs[len(mine) :]}
        deals: Deals = []
        # The version that is chosen takes the place of the one that was written first.
        placed_as: dict[str, Written] = {}
        for index, (my_own, their_own) in enumerate(stretches(mine, theirs, pairs)):
            for each in self._by_time(my_own + their_own):
                deals += self._answered(self._tick(each, crossed, further=each.id in further))
            if index < len(pairs):
                chosen = self._answered(self._either(*pairs[index]))
                if len(chosen) == 1:
                    placed_as[chosen[0].id] = self._by_time([*pairs[index]])[0]
                deals += chosen
        return self._by_time(deals, placed_as) + later

    def _tick(self, deal: Written, crossed: Container[str] = (), further: bool = False) -> Question:
        disputed = deal.id in self.disputed
        if deal.id in self.my_ids:
            picks = (Pick.MINE,) if deal.id in self.later else (Pick.MINE, Pick.NEITHER)
            return Question(deal.id, picks, Pick.MINE, deal, None, disputed, further)
        likely = Pick.NEITHER if deal.id in crossed else Pick.THEIRS
        return Question(deal.id, (Pick.THEIRS, Pick.NEITHER), likely, None, deal, disputed, further)

    def _either(self, mine: Written, theirs: Written) -> Question:
        """Of two versions of one deal, the one that was written first is preselected."""
        apart, likely = self._apart(mine, theirs), Pick.BOTH
        is_one = _alike(mine, theirs) if apart is None else apart <= _ONE_DEAL
        if is_one and _kind(mine.deal) == _kind(theirs.deal):
            likely = Pick.MINE if self._by_time([mine, theirs])[0] is mine else Pick.THEIRS
        return Question(mine.id, (Pick.MINE, Pick.THEIRS, Pick.BOTH), likely, mine, theirs)

    def _answered(self, question: Question) -> Deals:
        if len(question.picks) == 1:
            return question.picked(question.likeliest)
        self.questions.append(question)
        return question.picked((self.choice or likeliest)(question))

    def _written(self, deal: Written) -> datetime | None:
        return self.mine.written.get(deal.id) or self.theirs.written.get(deal.id)

    def _apart(self, one: Written, other: Written) -> timedelta | None:
        first, second = self._written(one), self._written(other)
        return abs(first - second) if first and second else None

    def _may_be_one(self, one: Written, other: Written) -> bool:
        return (self._apart(one, other) or _ONE_DEAL) <= _ONE_DEAL and _alike(one, other)

    def _by_time(self, deals: Deals, placed_as: Mapping[str, Written] | None = None) -> Deals:
        """Each copy's deals keep their order. If a time is unknown, so do all."""
        times = (self._written((placed_as or {}).get(each.id, each)) for each in deals)
        keys = {deals[index].id: (at, index) for index, at in enumerate(times)}
        if not all(at for at, _ in keys.values()):
            return deals
        sides = ([w for w in deals if (w.id in self.my_ids) is own] for own in (True, False))
        return list(heapq.merge(*sides, key=lambda each: keys[each.id]))

    def _dealt_in_turn(
        self, chosen: Deals, mine: Deals, theirs: Deals, pairs: Sequence[Pair]
    ) -> Deals:
        """A copy that missed a deal was one dealer behind from there on. Twins become one here."""
        before, twins = _dealt_before(mine) | _dealt_before(theirs), {m.id: t for m, t in pairs}
        dealt = _dealt_before([each for each in chosen if each.id in before])
        deals = []
        for each in chosen:
            if each.id not in before:
                deals.append(each)
                continue
            versions = [each, twins[each.id]] if each.id in twins else [each]
            missed = {version.id: dealt[each.id] - before[version.id] for version in versions}
            best, *other = sorted(versions, key=lambda version: abs(missed[version.id]))
            best, *other = (self._moved_on(each, missed[each.id]) for each in (best, *other))
            if other:
                either = len(set(map(abs, missed.values()))) == 1
                best = fuller(best, other[0], self.setup, any_dealer=either)
            deals.append(replace(best, deal=replace(best.deal, id=each.id)))
        return deals

    def _moved_on(self, deal: Written, missed: int) -> Written:
        """Unless another dealer would make it another deal."""
        dealer = ((deal.deal.dealer or 0) + missed) % len(self.setup.players)
        return (missed and deal.dealt_by(dealer, self.setup)) or deal


def _dealt_before(deals: Deals) -> dict[str, int]:
    """By id, how often the deal had passed on before it."""
    found, dealt = {}, 0
    for each in deals:
        found[each.id] = dealt
        dealt += not isinstance(each.deal, Adjustment)
    return found


def _kind(deal: Deal) -> tuple[bool, bool]:
    """A deal, a penalty and an ending are never mistaken for each other."""
    return isinstance(deal, Adjustment), is_ending(deal)


def _alike(one: Written, other: Written) -> bool:
    """Whether one could be the other, misheard or mistyped."""
    if not (one.counts and other.counts):
        return type(one.deal) is type(other.deal)
    return one.taker == other.taker or any(map(int.__eq__, one.counts, other.counts))


def _crossed(mine: Deals, theirs: Deals) -> set[str]:
    """Deals that both copies hold, but in another order. Taking both would double them."""
    played = [each for each in mine if not isinstance(each.deal, Redeal)]
    return {w.id for one in played for other in theirs if one.same_as(other) for w in (one, other)}
