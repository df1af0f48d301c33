"""The merge. Each part goes to the copy that changed it; where both did, a person chooses."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from scorekeeper.record import Record
from scorekeeper.record.lineage import MOST_REORDERINGS, Lineage
from scorekeeper.record.reading import read_rules
from scorekeeper.record.text import person
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game, Score, replay, with_sums_waived

from .added import Written
from .ancestry import agreed_twins, begun_apart, later, renamed, side_by_side, under_ids, was_chosen
from .gaps import Filling, gaps_of
from .lineage import (
    FIRST_DEALER,
    NOTE,
    RULES,
    SEATS,
    STARTED,
    about,
    name_part,
    setup_of,
    union,
    up_to_date,
    with_ids,
)
from .questions import Choice, Chooser, Pick, Question, likeliest

ORDER, EVERYTHING = ":order", ":everything"


@dataclass(frozen=True, slots=True)
class Merge:
    # With its lineage. While a dispute has no choice, it is my copy as it was.
    record: Record
    # Ids of deals, and names of other parts, on which the copies disagree.
    disputed: frozenset[str]
    # Their deals that my copy does not hold in any version, in the merged seating.
    offered: tuple[Deal, ...]
    questions: tuple[Question, ...] = ()
    # False if the answers together break a rule. The record is then one of the copies as it was.
    sound: bool = True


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


def merge(
    mine: Record, theirs: Record, choice: Chooser | None = None, later: Collection[str] = ()
) -> Merge:
    """Both must have as many players. A record without a lineage is placed by the other's.

    `choice` answers the questions. `later` are ids of my deals that stay out of any dispute.
    """
    merging = _Merging(mine, theirs, likeliest, later)
    record = merging.result()
    # Each change may be sound by itself, yet together they break a rule. Then all are asked about.
    ask_all = record is None
    if ask_all or choice:
        merging = _Merging(mine, theirs, choice or likeliest, later, ask_all=ask_all)
        record = merging.result()
    sound = record is not None
    if merging.disputed and choice is None:
        record = mine
    elif record is None:
        record = merging.only(merging.theirs if merging.picks_theirs(EVERYTHING) else merging.mine)
    offered, questions = tuple(merging.offered), tuple(merging.questions)
    return Merge(record, frozenset(merging.disputed), offered, questions, sound)


def declining(mine: Record, theirs: Record) -> Record:
    """My copy as it is, having seen all of theirs, so that none of it is offered again."""
    merging = _Merging(mine, theirs, Choice.MINE)
    merging.result()
    return merging.only(merging.mine)


def with_new_names(mine: Record, theirs: Record) -> Record:
    """My copy with the names that only theirs has changed, and nothing else of theirs."""
    (_, own), (_, other) = side_by_side(mine, theirs)
    names, versions = dict(zip(own.seats, mine.game.players, strict=True)), dict(own.versions)
    for first, name in zip(other.seats, theirs.game.players, strict=True):
        past, their_past = (each.versions[name_part(first)] for each in (own, other))
        if later(past, their_past) not in (past, None):
            names[first], versions[name_part(first)] = name, tuple(sorted({*past, *their_past}))
    players = tuple(names.values())
    if players == mine.game.players or len(set(map(person, players))) < len(players):
        return mine
    record = replace(mine, score=replay(replace(mine.game, players=players), check_sums=False))
    return replace(record, lineage=up_to_date(replace(own, versions=versions), record, own.seats))


class _Merging:
    def __init__(
        self,
        mine: Record,
        theirs: Record,
        choice: Chooser,
        later: Collection[str] = (),
        *,
        ask_all: bool = False,
    ) -> None:
        copies = side_by_side(with_ids(mine), with_ids(theirs))
        self.twins = agreed_twins(*copies)
        self.mine, self.theirs = (_Side(*under_ids(*copy, self.twins)) for copy in copies)
        self.choice, self.later, self.ask_all = choice, later, ask_all
        self.disputed: set[str] = {EVERYTHING} if ask_all else set()
        self.offered: list[Deal] = []
        self.questions: list[Question] = []

    def result(self) -> Record | None:
        """None if the game would break a rule."""
        parts = self._setup()
        seats, names = parts[SEATS], [parts[name_part(first)] for first in parts[SEATS]]
        own_rules = self.mine.record.game.rules
        rules = read_rules({key: parts[part] for part, key in RULES.items()})
        setup = Game(tuple(names), seats.index(parts[FIRST_DEALER]), rules)
        if (score := _scored(setup, self._deals(setup, seats))) is None:
            return None
        if own_rules != self.theirs.record.game.rules:
            # Some deals were counted under other house rules, and may not add up under these.
            score = with_sums_waived(score)
        started = datetime.fromisoformat(parts[STARTED]) if STARTED in parts else None
        record = replace(self.mine.record, score=score, started=started, note=parts[NOTE])
        return self._finished(record, seats)

    def picks_theirs(self, part: str) -> bool:
        return self.choice(_either(part)) is Pick.THEIRS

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

    def _newer(self, part: str) -> _Side | None:
        """The side whose version of the part stands. None if a person must say."""
        mine, theirs = (side.lineage.versions.get(part, ()) for side in (self.mine, self.theirs))
        if self.ask_all and mine and theirs and mine[-1].digest != theirs[-1].digest:
            return None
        past = later(mine, theirs)
        return None if past is None else self.mine if past is mine else self.theirs

    def _asked(self, question: Question) -> _Side:
        self.disputed.add(question.key)
        self.questions.append(question)
        return self.theirs if self.choice(question) is Pick.THEIRS else self.mine

    def _setup(self) -> dict[str, Any]:
        mine, theirs = self.mine.setup, self.theirs.setup
        parts = theirs | mine
        for part in [part for part in mine if part in theirs and mine[part] != theirs[part]]:
            if part == STARTED and begun_apart(self.mine.lineage, self.theirs.lineage):
                # Each began the next game by itself, and nobody has changed a date.
                parts[part] = min(mine[part], theirs[part], key=datetime.fromisoformat)
            elif (self._newer(part) or self._asked(_either(part))) is self.theirs:
                parts[part] = theirs[part]
        return parts

    def _deals(self, setup: Game, seats: tuple[int, ...]) -> list[Written]:
        mine, theirs = self.mine.deals(seats), self.theirs.deals(seats)

        def standing(ids: list[str]) -> list[Written]:
            """Each in the version that stands, unless that is its removal."""
            found = []
            for each in ids:
                versions = mine.get(each), theirs.get(each)
                if each in filling.reopened:
                    found.append(versions[0] or versions[1])
                    continue
                side = self._newer(each) or self._asked(_either(each, *versions))
                found.append(versions[side is self.theirs])
            return [each for each in found if each]

        my_gaps, their_gaps = gaps_of(mine, theirs, mine), gaps_of(theirs, mine, theirs)
        lineages = self.mine.lineage, self.theirs.lineage
        filling = Filling(
            setup, *lineages, mine, self.choice, later=self.later, questions=self.questions
        )
        deals = []
        for anchor in self._order(list(my_gaps), list(their_gaps)):
            deals += standing([anchor] if anchor else [])
            own, other = ([each.id for each in side[anchor]] for side in (my_gaps, their_gaps))
            filling.reopened |= self._reopened(own, other, self.theirs)
            filling.reopened |= self._reopened(other, own, self.mine)
            deals += filling.filled(standing(own), standing(other))
        self.disputed |= filling.disputed
        self.offered = filling.offered
        earlier = {lost: filling.twins.get(kept, kept) for lost, kept in self.twins.items()}
        self.twins = earlier | filling.twins
        return deals

    def _reopened(self, ids: list[str], rivals: list[str], remover: _Side) -> set[str]:
        """The deals whose removal is disputed, and those that a person ticked in their place."""
        disputed = {each for each in ids if self._newer(each) is None}
        ticked = {each for each in rivals if was_chosen(remover.lineage.versions[each])}
        standing = {each for each in ticked if self._newer(each) is remover}
        return disputed | standing if disputed and ticked else set()

    def _order(self, mine: list[str | None], theirs: list[str | None]) -> list[str | None]:
        ahead = self.mine.lineage.reorderings - self.theirs.lineage.reorderings
        if mine != theirs and not ahead:
            return mine if self._asked(_either(ORDER)) is self.mine else theirs
        return theirs if ahead < 0 else mine


def _either(key: str, mine: Written | None = None, theirs: Written | None = None) -> Question:
    """Where one copy removed a deal and the other corrected it, keeping it is preselected."""
    likely = Pick.THEIRS if theirs and not mine else Pick.MINE
    return Question(key, (Pick.MINE, Pick.THEIRS), likely, mine, theirs)


def _scored(setup: Game, deals: list[Written]) -> Score | None:
    if len(set(map(person, setup.players))) < len(setup.players):
        return None
    try:
        score = replay(replace(setup, deals=tuple(each.deal for each in deals)), check_sums=False)
    except BrokenRule:
        return None
    alike = (each.credits_alike(ln.outcome) for each, ln in zip(deals, score.lines, strict=True))
    return score if all(alike) else None
