"""Two lists of deals made one. They are aligned on the deals that both hold, as in a diff."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from scorekeeper.record import encode, write_deal
from scorekeeper.rules.deal import Adjustment, Redeal, is_ending

from .lines import Block, Line, aligned


class Pick(StrEnum):
    OURS = auto()
    THEIRS = auto()
    BOTH = auto()
    # Both, with theirs first.
    SWAPPED = auto()
    NEITHER = auto()


class Question(NamedTuple):
    """About a part of the set-up, or a deal. A deal's sides are lines, and one may be None."""

    key: str
    ours: Any
    theirs: Any
    # What a person may answer. The first is preselected.
    picks: tuple[Pick, ...] = (Pick.OURS, Pick.THEIRS)

    @property
    def is_about_a_deal(self) -> bool:
        return isinstance(self.ours or self.theirs, Line)


class Place(NamedTuple):
    """A place on the merged sheet. Without a question, `ours` is what is written there."""

    ours: Line | None
    theirs: Line | None = None
    question: Question | None = None

    def lines(self, pick: Pick) -> list[Line]:
        picked = {
            Pick.OURS: [self.ours],
            Pick.THEIRS: [self.theirs],
            Pick.BOTH: [self.ours, self.theirs],
            Pick.SWAPPED: [self.theirs, self.ours],
            Pick.NEITHER: [],
        }
        return [line for line in picked[pick] if line]


@dataclass(frozen=True)
class Alignment:
    ours: list[Line]
    theirs: list[Line]
    # By id. None if it is not known where the two parted.
    base: Mapping[str, Line] | None

    def places(self) -> list[Place]:
        blocks = aligned(self.ours, self.theirs, self._looks)
        moved, found = self._moved(blocks), list[Place]()
        for block in blocks:
            if block.is_shared:
                found += map(self._both_hold, block.ours, block.theirs)
            else:
                found += self._stretch(block.ours, block.theirs, moved)
        return found

    @cached_property
    def _known_ids(self) -> set[str]:
        in_both = {line.id for line in self.ours} & {line.id for line in self.theirs}
        return in_both.union(self.base or ())

    def _looks(self, line: Line) -> object:
        # All redeals look alike, so only their ids can tell that two are one.
        if line.id in self._known_ids or isinstance(line.deal, Redeal):
            return line.id
        return line.result

    def _moved(self, blocks: list[Block]) -> dict[Line, Place]:
        """The deals that both hold, but in different places. Each pair is one question."""
        apart = [block for block in blocks if not block.is_shared]
        our_own = {self._looks(line): line for block in apart for line in block.ours}
        their_own = {self._looks(line): line for block in apart for line in block.theirs}
        moved = dict[Line, Place]()
        for looks in our_own.keys() & their_own.keys():
            ours, theirs = our_own[looks], their_own[looks]
            question = _rivals(ours, theirs)
            moved |= {ours: Place(ours, None, question), theirs: Place(None, theirs, question)}
        return moved

    def _both_hold(self, ours: Line, theirs: Line) -> Place:
        was = self.base.get(ours.id) if self.base else None
        kept = _changed_entry(was, ours, theirs) if was else _fuller_entry(ours, theirs)
        by_hand = self._dealers_by_hand(was, ours, theirs)
        if kept is None or len(by_hand) > 1:
            question = Question(f"deal-{ours.id}", ours, theirs) if was else _rivals(ours, theirs)
            return Place(ours, theirs, question)
        dealers = ours.dealers | theirs.dealers
        return Place(replace(kept, dealer_by_hand=by_hand.pop(), dealers=dealers))

    def _dealers_by_hand(self, was: Line | None, ours: Line, theirs: Line) -> set[int | None]:
        """None stands for the dealer in turn. If two are left, a person must choose."""
        both = {ours.dealer_by_hand, theirs.dealer_by_hand}
        if len(both) == 1:
            return both
        if was:
            return both - {was.dealer_by_hand}
        # Where a deal was removed, the next dealer is out of turn though nobody chose them.
        side = self.theirs if ours.dealer_by_hand is None else self.ours
        has_removed = set(self.base or ()) - {line.id for line in side}
        return both if has_removed and ours.deal.dealer != theirs.deal.dealer else both - {None}

    def _stretch(
        self, ours: list[Line], theirs: list[Line], moved: Mapping[Line, Place]
    ) -> list[Place]:
        """What only one side has between two shared deals. The `moved` ones it has elsewhere."""
        if (base := self.base) is not None:
            one_is_gone = any(line.id in base for line in ours + theirs)
            ours = [line for line in ours if line in moved or not _was_removed(line, base)]
            theirs = [line for line in theirs if line in moved or not _was_removed(line, base)]
            doubts = (
                # A deal was moved, or corrected on one side and removed on the other.
                any(line in moved or line.id in base for line in ours + theirs),
                # A deal that is gone may have become a redeal, under the id of its other entry.
                one_is_gone and ours and theirs,
                self._has_lost_a_redeal(base) and _redeals(ours) != _redeals(theirs),
            )
            if not any(doubts) and (joined := _one_holds_the_other(ours, theirs)):
                return joined
        # An ending comes last, so that the deals of both sides count.
        asked = _asked(ours, theirs, moved)
        return sorted(asked, key=lambda place: is_ending(place.lines(Pick.BOTH)[0].deal))

    def _has_lost_a_redeal(self, base: Mapping[str, Line]) -> bool:
        """If neither side has it under its id, a redeal that only one side has may be that one."""
        held = {line.deal.id for line in self.ours + self.theirs}
        return _redeals([line for line in base.values() if line.id not in held]) > 0


def _redeals(lines: list[Line]) -> int:
    return sum(isinstance(line.deal, Redeal) for line in lines)


def _was_removed(line: Line, base: Mapping[str, Line]) -> bool:
    """By the side that lacks it, while this side left it alone."""
    return line.id in base and line.is_unchanged_from(base[line.id])


def _changed_entry(was: Line, ours: Line, theirs: Line) -> Line | None:
    """None if both changed the deal, in different ways."""
    if theirs.entry in (was.entry, ours.entry):
        return ours
    return theirs if ours.entry == was.entry else None


def _fuller_entry(ours: Line, theirs: Line) -> Line | None:
    """Of two entries for one deal. None if they would write different scores."""
    dealer_matters = ours.dealers != theirs.dealers and ours.scores != theirs.scores
    if ours.result != theirs.result or dealer_matters:
        return None
    fuller = max(ours, theirs, key=lambda line: len(encode(write_deal(line.entry))))
    note = fuller.deal.note or ours.deal.note or theirs.deal.note
    return replace(fuller, deal=replace(fuller.deal, note=note))


def _one_holds_the_other(ours: list[Line], theirs: list[Line]) -> list[Place] | None:
    longer, shorter = (ours, theirs) if len(ours) >= len(theirs) else (theirs, ours)
    left, places = list(shorter), []
    for line in longer:
        if left and (fuller := _fuller_entry(line, left[0])):
            line = fuller
            left.pop(0)
        places.append(Place(line))
    return None if left else places


def _rivals(ours: Line, theirs: Line) -> Question:
    return Question(f"deal-{ours.id}", ours, theirs, (Pick.OURS, Pick.THEIRS, Pick.BOTH))


def _asked(ours: list[Line], theirs: list[Line], moved: Mapping[Line, Place]) -> Iterator[Place]:
    """Two deals that may be one are asked about together, and any other by itself."""
    only_two, left = len(ours) == len(theirs) == 1, list(theirs)
    for line in ours:
        rivals = (each for each in left if each not in moved and _may_be_one(line, each, only_two))
        if line in moved or (rival := next(rivals, None)) is None:
            yield moved.get(line) or _only_ours(line)
            continue
        while (earlier := left.pop(0)) is not rival:
            yield moved.get(earlier) or _only_theirs(earlier)
        question = _rivals(line, rival)
        yield Place(line, rival, question._replace(picks=(*question.picks, Pick.SWAPPED)))
    yield from (moved.get(line) or _only_theirs(line) for line in left)


def _only_ours(line: Line) -> Place:
    return Place(line, None, Question(f"ours-{line.id}", line, None, (Pick.OURS, Pick.NEITHER)))


def _only_theirs(line: Line) -> Place:
    question = Question(f"theirs-{line.id}", None, line, (Pick.THEIRS, Pick.NEITHER))
    return Place(None, line, question)


def _may_be_one(ours: Line, theirs: Line, only_two: bool) -> bool:
    if only_two:
        return _kind(ours) == _kind(theirs)
    pairs = zip(ours.counts, theirs.counts, strict=False)
    return ours.taker == theirs.taker and any(one == other for one, other in pairs)


def _kind(line: Line) -> str:
    """Nobody takes a penalty for a deal, or for the end of the game."""
    if not isinstance(line.deal, Adjustment):
        return "deal"
    return "ending" if line.deal.ends else "penalty"
