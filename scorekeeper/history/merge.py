"""The three-way merge: a pure function of the base, ours and theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

from scorekeeper import limits
from scorekeeper.record.content import Content, digest
from scorekeeper.record.values import evening_of
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game, replay, with_sums_waived
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.reseating import inverse, order_by_name, reorder

from .lines import Line, dealt_in_turn, lines_of, under_base_ids
from .merge_deals import Alignment, Pick, Place, Question


@dataclass(frozen=True)
class Answers:
    # By question. Any other gets its preselected answer.
    picks: Mapping[str, Pick] = field(default_factory=dict)
    # The questions whose deals were moved up by one place, in the order in which that was done.
    moved_up: Sequence[str] = ()

    def pick(self, question: Question) -> Pick:
        picked = self.picks.get(question.key)
        return picked if picked and picked in question.picks else question.picks[0]


class Merged(NamedTuple):
    # None if the answers together break a rule of the game, or pass a limit.
    content: Content | None
    questions: list[Question]
    places: list[Place]
    # People's ids, in the seats that the questions' deals have.
    players: tuple[str, ...]


def merge(base: Content | None, ours: Content, theirs: Content, answers: Answers) -> Merged:
    """Without a base, each difference is asked. So it is if two changes together break a rule."""
    if base and _Merge(base, ours, theirs, Answers()).result().content is None:
        base = None
    return _Merge(base, ours, theirs, answers).result()


@dataclass
class _Merge:
    base: Content | None
    ours: Content
    theirs: Content
    answers: Answers
    questions: list[Question] = field(default_factory=list)

    @property
    def _copies(self) -> tuple[Content, Content, Content]:
        """Without a base ours stands in for it, and `_pick` pays no heed to that one."""
        return self.base or self.ours, self.ours, self.theirs

    def result(self) -> Merged:
        setup, orders = self._setup()
        started, note = self._started(), self._pick("note", *(c.note for c in self._copies))
        was, ours, theirs = map(lines_of, (copy.game for copy in self._copies), orders)
        if self.base:
            ours, theirs = under_base_ids(ours, was), under_base_ids(theirs, was)
        base = {line.id: line for line in was} if self.base else None
        places = self._in_chosen_order(Alignment(ours, theirs, base).places())
        self.questions += dict.fromkeys(place.question for place in places if place.question)
        lines = [line for place in places for line in self._picked(place)]
        removed = (base or {}).keys() - {line.id for line in lines}
        game = _sound(dealt_in_turn(setup, _with_distinct_ids(lines), removed), lines)
        content = Content(game, started, note, self._deleted()) if game else None
        return Merged(content, self.questions, places, setup.players)

    def _picked(self, place: Place) -> list[Line]:
        return place.lines(self.answers.pick(place.question) if place.question else Pick.OURS)

    def _pick(self, subject: str, base: object, ours: Any, theirs: Any) -> Any:
        """The side that changed it has its way."""
        if ours == theirs or (self.base and theirs == base):
            return ours
        if self.base and ours == base:
            return theirs
        self.questions.append(question := Question(subject, ours, theirs))
        return ours if self.answers.pick(question) is Pick.OURS else theirs

    def _setup(self) -> tuple[Game, list[tuple[int, ...]]]:
        """The game without deals, and for each copy its seats in that game's order."""
        games = [copy.game for copy in self._copies]
        # For each copy, where the base's players sit in it. A newcomer has the seat of who left.
        seats = [order_by_name(game.players, games[0].players) for game in games]
        in_base_order = [reorder(game.players, own) for game, own in zip(games, seats, strict=True)]
        people = [
            self._pick(f"player-{seat}", *copies)
            for seat, copies in enumerate(zip(*in_base_order, strict=True))
        ]
        order = inverse(self._pick("seating", *seats))
        dealers = (own.index(game.first_dealer) for game, own in zip(games, seats, strict=True))
        first_dealer = order.index(self._pick("first_dealer", *dealers))
        rules = {
            rule.name: self._pick(rule.name, *(getattr(game.rules, rule.name) for game in games))
            for rule in fields(HouseRules)
        }
        setup = Game(reorder(people, order), first_dealer, HouseRules(**rules))
        return setup, [reorder(own, order) for own in seats]

    def _started(self) -> datetime | None:
        ours, theirs, base = self.ours.started, self.theirs.started, self.base and self.base.started
        # Two copies that each begin the next game do so at different moments of the evening.
        if ours and theirs and base is None and evening_of(ours) == evening_of(theirs):
            return min(ours, theirs)
        started: datetime | None = self._pick("started", base, ours, theirs)
        return started

    def _deleted(self) -> bool:
        """A game that one side deleted stays if the other changed it in a way of its own."""
        base, ours, theirs = self.base, self.ours, self.theirs
        otherwise_equal = replace(ours, deleted=theirs.deleted) == theirs
        if base and (otherwise_equal or base in (ours, theirs)):
            return theirs.deleted if ours.deleted == base.deleted else ours.deleted
        return ours.deleted and theirs.deleted

    def _in_chosen_order(self, places: list[Place]) -> list[Place]:
        for key in self.answers.moved_up:
            keys = [place.question and place.question.key for place in places]
            if key in keys and (index := keys.index(key)) and keys[index - 1]:
                places[index - 1], places[index] = places[index], places[index - 1]
        return places


def _with_distinct_ids(lines: Sequence[Line]) -> list[Line]:
    """A person may say that two versions of one entry are two deals."""
    taken, found = set[str | None](), []
    for line in lines:
        while line.deal.id in taken:
            line = replace(line, deal=replace(line.deal, id=digest(line.deal.id)))
        taken.add(line.deal.id)
        found.append(line)
    return found


def _sound(game: Game, lines: Sequence[Line]) -> Game | None:
    """A deal that no longer adds up under the other side's house rules is marked as unchecked."""
    if len(set(game.players)) < len(game.players) or len(game.deals) > limits.DEALS_PER_GAME:
        return None
    try:
        score = replay(game, check_sums=False)
    except BrokenRule:
        return None
    # Bids and tricks name no seats, so another seating or dealer could credit other players.
    credited = [(each.outcome.taker, each.outcome.card_points) for each in score.lines]
    if credited != [(line.taker, line.card_points) for line in lines]:
        return None
    return with_sums_waived(score).game
