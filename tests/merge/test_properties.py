"""Random edits on every side. `--hypothesis-profile thorough` runs them long."""

import random
from dataclasses import replace
from itertools import count, permutations

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.merge import Choice, declining, merge
from tests.merge.copies import Copy, deal, marks, without_ids

seeds = given(st.integers(0, 2**32))
EDITS = ("add", "add", "correct", "remove", "insert", "undo", "name", "seats", "dealer", "rules")


class Evening:
    def __init__(self, seed, copies=2):
        self.rng, self.fresh = random.Random(seed), count(3)
        self.players = self.rng.choice((2, 3, 4))
        first = Copy.begun(*range(3), players=self.players)
        self.copies = [first.fork() for _ in range(copies)]
        self.before, self.written, self.removed = {}, {0, 1, 2}, set()

    def new_deal(self):
        self.written.add(mark := next(self.fresh))
        return deal(mark, self.players)

    def play(self, edits=EDITS):
        for _ in range(self.rng.randrange(5)):
            self.edit(self.rng.choice(self.copies), self.rng.choice(edits))

    def all_write(self):
        """The same deal, each in its own seating and detail."""
        new = self.new_deal()
        for copy in self.copies:
            seats = copy.record.lineage.seats
            detail = self.rng.choice(({}, {"trump": "hearts"}, {"note": "close"}))
            detail |= {"dealer": seats.index(new["dealer"])} if "dealer" in new else {}
            counts = [new["counts"][first] for first in seats]
            copy.add({"taker": seats.index(0), "counts": counts, "unchecked": True} | detail)

    def edit(self, copy, kind):
        rng, earlier, held = self.rng, copy.record, marks(copy.record)
        seat, index = rng.randrange(self.players), rng.randrange(len(held) or 1)
        match kind:
            case "add":
                copy.add(self.new_deal())
            case "insert":
                copy.insert(index, self.new_deal())
            case "correct" if held:
                copy.correct(index, note=f"n{next(self.fresh)}")
            case "remove" if held:
                copy.remove(index)
            case "undo" if copy in self.before:
                copy.become(self.before[copy])
            case "name":
                copy.rename(seat, f"P{next(self.fresh)}")
            case "seats":
                copy.reseat(rng.sample(range(self.players), self.players))
            case "dealer":
                copy.first_dealer(seat)
            case "rules":
                copy.rules(**rng.choice(({"target": 4000 + seat}, {"four_order": "trick"})))
        self.before[copy] = earlier.game
        self.removed |= set(held) - set(marks(copy.record))

    def take(self, copy, theirs, choice):
        """One merge, with all that must hold of any."""
        mine, asked = copy.record, merge(copy.record, theirs)
        if asked.disputed:
            assert asked.record is mine
        merged = copy.take(theirs, choice)
        self.before.pop(copy, None)
        held, offered = marks(copy.record), {*marks(mine), *marks(theirs)}
        if merged.disputed and choice is not Choice.BOTH:
            self.removed |= offered - set(held)
        assert offered - self.removed <= set(held) <= offered
        again = merge(copy.record, theirs)
        assert (again.disputed, again.record.game) == (set(), copy.record.game)
        return merged


def assert_nothing_changes(mine, theirs):
    merged = merge(mine, theirs)
    assert (merged.disputed, merged.record.game) == (set(), mine.game)


def assert_each_once(record):
    assert len(set(marks(record))) == len(marks(record))


@seeds
def test_two_copies_end_alike_round_after_round(seed):
    evening, past = Evening(seed), []
    for _ in range(4):
        evening.play()
        if twice := evening.rng.random() < 0.5:
            evening.all_write()
        evening.play()
        one, other = evening.rng.sample(evening.copies, 2)
        past += [one.record, other.record]
        assert bool(merge(*past[-2:]).disputed) == bool(merge(past[-1], past[-2]).disputed)
        # Keeping both lists whole is the one way to ask for a deal twice.
        choice = evening.rng.choice([Choice.MINE, Choice.THEIRS] if twice else list(Choice))
        evening.take(one, other.record, choice)
        assert not evening.take(other, one.record, None).disputed
        assert not evening.take(one, other.record, None).disputed
        assert one.record.game == other.record.game
        assert_each_once(one.record)
    for older in past:
        assert_nothing_changes(one.record, older)


@seeds
def test_crosswise_merges_agree(seed):
    evening = Evening(seed)
    one, other = evening.copies
    for _ in range(3):
        evening.all_write()
        evening.play()
        mine, theirs = one.record, other.record
        asked = evening.take(one, theirs, Choice.MINE).disputed
        evening.take(other, mine, Choice.THEIRS)
        assert asked or without_ids(one.record) == without_ids(other.record)
        mine, theirs = one.record, other.record
        assert not evening.take(one, theirs, Choice.MINE).disputed or asked
        evening.take(other, mine, Choice.THEIRS)
        assert asked or one.record.game == other.record.game
        evening.take(one, other.record, Choice.MINE)
        evening.take(other, one.record, Choice.THEIRS)
        assert_each_once(one.record)


@seeds
def test_three_copies_end_alike(seed):
    evening = Evening(seed, copies=3)
    evening.all_write()
    for _ in range(5):
        evening.play()
        one, other = evening.rng.sample(evening.copies, 2)
        evening.take(one, other.record, evening.rng.choice([Choice.MINE, Choice.THEIRS]))
    first, *others = evening.copies
    for other in others:
        evening.take(first, other.record, Choice.MINE)
    for other in others:
        assert not evening.take(other, first.record, None).disputed
    for one, other in permutations(evening.copies, 2):
        assert without_ids(one.record) == without_ids(other.record)
    assert_each_once(first.record)


@seeds
def test_changes_on_one_side_are_all_taken_also_from_an_edited_export(seed):
    evening = Evening(seed, copies=1)
    evening.play()
    (edited,) = evening.copies
    mine = edited.fork().record
    evening.play()
    for theirs in (edited.record, replace(edited.record, lineage=mine.lineage)):
        merged = merge(mine, theirs)
        assert (merged.disputed, merged.record.game) == (set(), theirs.game)


@seeds
def test_an_older_state_changes_nothing_with_or_without_a_lineage(seed):
    evening, past = Evening(seed, copies=1), []
    (copy,) = evening.copies
    for _ in range(4):
        past += [copy.record, copy.bare]
        evening.play()
    for older in past:
        assert_nothing_changes(copy.record, older)


@seeds
def test_files_without_a_lineage_lose_and_double_nothing(seed):
    evening = Evening(seed)
    one, other = evening.copies
    if seed % 2:
        one.record = merge(one.bare, one.bare).record
    for _ in range(3):
        evening.play()
        assert_nothing_changes(one.bare, one.bare)
        assert_nothing_changes(declined := declining(one.record, other.bare), other.bare)
        assert declined.game == one.record.game
        evening.take(one, other.bare, Choice.BOTH)
        assert_each_once(one.record)
