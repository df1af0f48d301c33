"""The merge. Each part goes to the copy that changed it; where both did, a person chooses."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.record.reading import read_rules
from scorekeeper.record.text import person
from scorekeeper.record.writing import write_rules
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game, Score, replay

from .added import Written, dealt_on, fuller, paired, seating_after
from .ancestry import agreed_twins, lineage_beside, outdates, under_ids
from .parts import (
    FIRST_DEALER,
    SEATS,
    STARTED,
    about,
    identified,
    name_part,
    present,
    setup_of,
    started_lineage,
    united,
)

ORDER, EVERYTHING = ":order", ":everything"


class Choice(StrEnum):
    """Settles every dispute at once. What only one copy changed is taken whatever is chosen."""

    MINE = auto()
    THEIRS = auto()
    # Added deals that differ are all kept. Otherwise it is MINE.
    BOTH = auto()


@dataclass(frozen=True, slots=True)
class Merge:
    # With its lineage. While a dispute has no choice, it is my copy as it was.
    record: Record
    # Ids of deals, and names of other parts, on which the copies disagree.
    disputed: frozenset[str]
    # Their deals that my copy does not hold in any version, in the merged seating.
    offered: tuple[Deal, ...]


@dataclass(frozen=True, slots=True)
class _Side:
    record: Record
    lineage: Lineage

    @property
    def setup(self) -> dict[str, Any]:
        return setup_of(self.record.game, self.lineage.seats) | about(self.record)

    def deals(self, seats: tuple[int, ...]) -> dict[str, Written]:
        order = [self.lineage.seats.index(first) for first in seats]
        each = (Written.of(line.outcome, order) for line in self.record.score.lines)
        return {written.id: written for written in each}


def merge(mine: Record, theirs: Record, choice: Choice | None = None) -> Merge:
    """Both must have as many players. A record without a lineage is placed by the other's."""
    merging = _Merging(mine, theirs, choice)
    record = merging.result()
    if merging.disputed and choice is None:
        record = mine
    return Merge(record, frozenset(merging.disputed), tuple(merging.offered))


def declining(mine: Record, theirs: Record) -> Record:
    """My copy as it is, having seen all of theirs, so that none of it is offered again."""
    merging = _Merging(mine, theirs, Choice.MINE)
    merging.result()
    return merging.only(merging.mine)


class _Merging:
    def __init__(self, mine: Record, theirs: Record, choice: Choice | None) -> None:
        mine, theirs = identified(mine), identified(theirs)
        own = present(mine.lineage or started_lineage(mine.game, whole=False), mine)
        copies = ((mine, own), (theirs, lineage_beside(own, theirs)))
        self.twins = agreed_twins(*copies)
        self.mine, self.theirs = (_Side(*under_ids(*copy, self.twins)) for copy in copies)
        self.choice = choice
        self.chosen = self.theirs if choice is Choice.THEIRS else self.mine
        self.disputed: set[str] = set()
        self.offered: list[Deal] = []

    def result(self) -> Record:
        parts = self._setup()
        seats, names = parts[SEATS], [parts[name_part(first)] for first in parts[SEATS]]
        rules = read_rules(
            {key: parts[f":{key}"] for key in write_rules(self.mine.record.game.rules)}
        )
        setup = Game(tuple(names), seats.index(parts[FIRST_DEALER]), rules)
        if (score := _scored(setup, self._deals(setup, seats))) is None:
            # Each change is sound by itself, but together they break a rule.
            self.disputed.add(EVERYTHING)
            return self.only(self.chosen)
        started = datetime.fromisoformat(parts[STARTED]) if STARTED in parts else None
        return self._finished(replace(self.mine.record, score=score, started=started), seats)

    def only(self, side: _Side) -> Record:
        return self._finished(replace(side.record, id=self.mine.record.id), side.lineage.seats)

    def _finished(self, record: Record, seats: tuple[int, ...]) -> Record:
        mine, theirs = (
            under_ids(side.record, side.lineage, self.twins)[1] for side in (self.mine, self.theirs)
        )
        both = united(mine, theirs)
        both = replace(
            both,
            whole=mine.whole and (theirs.whole or not self.offered),
            reorderings=both.reorderings + (ORDER in self.disputed),
        )
        record, both = self._renamed(record), replace(both, twins=self.twins)
        return replace(record, lineage=present(both, record, seats, anew=self.disputed))

    def _renamed(self, record: Record) -> Record:
        return under_ids(record, self.mine.lineage, self.twins)[0]

    def _later(self, part: str) -> _Side | None:
        """The side whose version of the part stands. None if each has changed it its own way."""
        mine, theirs = (side.lineage.versions.get(part) for side in (self.mine, self.theirs))
        if not mine or not theirs:
            return self.mine if mine else self.theirs
        if mine[-1].digest == theirs[-1].digest or outdates(mine, theirs):
            return self.mine
        return self.theirs if outdates(theirs, mine) else None

    def _winner(self, part: str) -> _Side:
        if side := self._later(part):
            return side
        self.disputed.add(part)
        return self.chosen

    def _setup(self) -> dict[str, Any]:
        mine, theirs = self.mine.setup, self.theirs.setup
        parts = theirs | mine
        for part in mine.keys() & theirs.keys():
            if part == STARTED and not self._later(part):
                # Both began the next game by themselves, which is nothing to quarrel over.
                parts[part] = min(mine[part], theirs[part], key=datetime.fromisoformat)
            elif self._winner(part) is self.theirs:
                parts[part] = theirs[part]
        return parts

    def _deals(self, setup: Game, seats: tuple[int, ...]) -> list[Written]:
        mine, theirs = self.mine.deals(seats), self.theirs.deals(seats)
        standing = {
            i: (mine if self._winner(i) is self.mine else theirs).get(i) for i in mine | theirs
        }
        # Deals that both hold are the anchors, and every other deal goes after one of them.
        gaps: list[dict[str | None, list[Written]]] = []
        for own, other in ((mine, theirs), (theirs, mine)):
            anchor = None
            gaps.append({None: []})
            for deal_id in own:
                if deal_id in other:
                    anchor = deal_id
                    gaps[-1][anchor] = []
                elif written := standing[deal_id]:
                    gaps[-1][anchor].append(written)
        deals = []
        for anchor in self._order(*map(list, gaps)):
            if anchor and (written := standing[anchor]):
                deals.append(written)
            deals += self._gap(gaps[0][anchor], gaps[1][anchor], setup)
        return deals

    def _order(self, mine: list[str | None], theirs: list[str | None]) -> list[str | None]:
        ahead = self.mine.lineage.reorderings - self.theirs.lineage.reorderings
        if mine != theirs and not ahead:
            self.disputed.add(ORDER)
            return mine if self.chosen is self.mine else theirs
        return theirs if ahead < 0 else mine

    def _gap(self, mine: list[Written], theirs: list[Written], setup: Game) -> list[Written]:
        my_new = [each for each in mine if each.id not in self.theirs.lineage.versions]
        their_new = [each for each in theirs if each.id not in self.mine.lineage.versions]
        # The others were known to both, and were removed by one side or brought back by the other.
        my_old = [each for each in mine if each not in my_new]
        their_old = [each for each in theirs if each not in their_new]
        if (pairs := paired(my_new, their_new)) is not None:
            as_long = len(my_new) == len(their_new)
            return their_old + self._joined(mine, pairs, setup, as_long=as_long, is_mine=True)
        pairs = paired(their_new, my_new)
        self.offered += [each.deal for each in their_new if each.id not in (pairs or ())]
        if pairs is not None:
            return my_old + self._joined(theirs, pairs, setup, as_long=False, is_mine=False)
        self.disputed |= {each.id for each in my_new + their_new}
        if self.choice is Choice.BOTH:
            return self._both(mine, theirs, setup)
        return my_old + theirs if self.choice is Choice.THEIRS else their_old + mine

    def _joined(
        self,
        longer: list[Written],
        pairs: dict[str, Written],
        setup: Game,
        *,
        as_long: bool,
        is_mine: bool,
    ) -> list[Written]:
        """A deal that both wrote keeps my id."""
        joined = []
        for written in longer:
            if twin := pairs.get(written.id):
                kept, lost = (written.id, twin.id) if is_mine else (twin.id, written.id)
                self.twins = {k: kept if v == lost else v for k, v in self.twins.items()}
                self.twins[lost] = kept
                written = fuller(written, twin, setup, any_dealer=as_long)
                written = replace(written, deal=replace(written.deal, id=kept))
            joined.append(written)
        return joined

    def _both(self, mine: list[Written], theirs: list[Written], setup: Game) -> list[Written]:
        """What both lists begin and end with is the same deals. Between, the earlier goes first."""
        shortest, start, end = min(len(mine), len(theirs)), 0, 0
        while start < shortest and mine[start].same_as(theirs[start]):
            start += 1
        while start + end < shortest and mine[~end].same_as(theirs[~end]):
            end += 1
        same = [*range(start), *range(-end, 0)]
        pairs = {mine[index].id: theirs[index] for index in same}
        mine = self._joined(mine, pairs, setup, as_long=True, is_mine=True)
        first, second = mine[start : len(mine) - end], theirs[start : len(theirs) - end]
        times = {**self.theirs.lineage.written, **self.mine.lineage.written}
        began = [times.get(each[0].id) if each else None for each in (first, second)]
        if began[0] and began[1] and began[1] < began[0]:
            first, second = second, first
        head, rest = mine[:start] + first, second + mine[len(mine) - end :]
        if not head:
            return rest
        return head + dealt_on(rest, seating_after(head[-1].deal, len(setup.players)), setup)


def _scored(setup: Game, deals: list[Written]) -> Score | None:
    if len(set(map(person, setup.players))) < len(setup.players):
        return None
    try:
        score = replay(replace(setup, deals=tuple(each.deal for each in deals)), check_sums=False)
    except BrokenRule:
        return None
    alike = (each.credits_alike(ln.outcome) for each, ln in zip(deals, score.lines, strict=True))
    return score if all(alike) else None
