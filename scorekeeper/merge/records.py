"""The merge. Each part goes to the copy that changed it; where both did, a person chooses."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from scorekeeper.record import Record
from scorekeeper.record.lineage import MOST_REORDERINGS, Lineage
from scorekeeper.record.reading import read_rules
from scorekeeper.record.text import person
from scorekeeper.record.writing import write_rules
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game, Score, replay

from .added import Written
from .ancestry import agreed_twins, later, renamed, side_by_side, under_ids
from .gaps import Choice, Filling, gaps_of
from .lineage import (
    FIRST_DEALER,
    NOTE,
    SEATS,
    STARTED,
    about,
    name_part,
    setup_of,
    union,
    up_to_date,
    with_ids,
)

ORDER, EVERYTHING = ":order", ":everything"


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
        copies = side_by_side(with_ids(mine), with_ids(theirs))
        self.twins = agreed_twins(*copies)
        self.mine, self.theirs = (_Side(*under_ids(*copy, self.twins)) for copy in copies)
        self.choice = choice
        self.chosen = self.theirs if choice and choice.favours_theirs else self.mine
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
        record = replace(self.mine.record, score=score, started=started, note=parts[NOTE])
        return self._finished(record, seats)

    def only(self, side: _Side) -> Record:
        return self._finished(replace(side.record, id=self.mine.record.id), side.lineage.seats)

    def _finished(self, record: Record, seats: tuple[int, ...]) -> Record:
        mine, theirs = (
            under_ids(side.record, side.lineage, self.twins)[1] for side in (self.mine, self.theirs)
        )
        both = union(mine, theirs)
        unseen = [part for part in mine.versions if part not in theirs.versions]
        # What they have not seen goes last, or their next file would seem to have removed it.
        order = sorted(both.versions, key=set(unseen).__contains__)
        in_line = theirs.complete and not unseen
        both = replace(
            both,
            versions={part: both.versions[part] for part in order},
            complete=mine.complete and (in_line or not self.offered),
            twins=self.twins,
            reorderings=min(both.reorderings + (ORDER in self.disputed), MOST_REORDERINGS),
        )
        record = renamed(record, self.twins)
        return replace(record, lineage=up_to_date(both, record, seats, anew=self.disputed))

    def _later(self, part: str) -> _Side | None:
        """The side whose version of the part stands. None if each has changed it its own way."""
        mine, theirs = (side.lineage.versions.get(part, ()) for side in (self.mine, self.theirs))
        past = later(mine, theirs)
        return None if past is None else self.mine if past is mine else self.theirs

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
            deal_id: written
            for deal_id in mine | theirs
            if (written := (mine if self._winner(deal_id) is self.mine else theirs).get(deal_id))
        }
        my_gaps, their_gaps = gaps_of(mine, theirs, standing), gaps_of(theirs, mine, standing)
        filling = Filling(setup, self.mine.lineage, self.theirs.lineage, mine, self.choice)
        deals = []
        for anchor in self._order(list(my_gaps), list(their_gaps)):
            deals += [standing[anchor]] if anchor else []
            deals += filling.filled(my_gaps[anchor], their_gaps[anchor])
        self.disputed |= filling.disputed
        self.offered = filling.offered
        earlier = {lost: filling.twins.get(kept, kept) for lost, kept in self.twins.items()}
        self.twins = earlier | filling.twins
        return deals

    def _order(self, mine: list[str | None], theirs: list[str | None]) -> list[str | None]:
        ahead = self.mine.lineage.reorderings - self.theirs.lineage.reorderings
        if mine != theirs and not ahead:
            self.disputed.add(ORDER)
            return mine if self.chosen is self.mine else theirs
        return theirs if ahead < 0 else mine


def _scored(setup: Game, deals: list[Written]) -> Score | None:
    if len(set(map(person, setup.players))) < len(setup.players):
        return None
    try:
        score = replay(replace(setup, deals=tuple(each.deal for each in deals)), check_sums=False)
    except BrokenRule:
        return None
    alike = (each.credits_alike(ln.outcome) for each, ln in zip(deals, score.lines, strict=True))
    return score if all(alike) else None
