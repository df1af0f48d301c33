"""Two stored copies of a game, whose lineages come from their histories."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.merge import Choice, merge
from scorekeeper.record import Archive, read_deal, read_record
from scorekeeper.storage import games
from scorekeeper.sync import answers, conflicts, copies, edits, history
from scorekeeper.sync.imports import import_archive
from tests.merge.copies import deal, marks, through_a_file
from tests.simulator import record


class Place:
    def __init__(self, database, name):
        game = read_record(
            record([], rules={"target": 5001}, id="game", started="2024-05-01T18:00:00+00:00")
        )
        self.database, self.name = database, name
        self.table = import_archive(database, Archive((game,))).table

    @property
    def stored(self):
        return games.find(self.database, self.table, 1)

    @property
    def where(self):
        return self.database, self.table, 1, self.stored.revision

    @property
    def marks(self):
        return marks(self.stored.record)

    def export(self):
        with self.database.reading() as db:
            return through_a_file(copies.copy_of(db, games.select(db, self.table, 1)))

    def add(self, *deal_marks):
        for mark in deal_marks:
            edits.add(*self.where, read_deal(deal(mark, id=f"{self.name}{mark}"), 3))

    def correct(self, index, mark):
        deal_id = self.stored.game.deals[index].id
        edits.correct(*self.where, replace(read_deal(deal(mark), 3), id=deal_id))

    def take(self, other, choice=None):
        theirs, stored = other.export(), self.stored
        merged = merge(self.export(), theirs)
        assert choice or not merged.disputed
        with self.database.writing() as db:
            if merged.disputed:
                choice_id = conflicts.put(db, self.table, stored, theirs)
                answers.write(db, self.table, conflicts.select(db, self.table, choice_id), choice)
            else:
                copies.write_merge(db, self.table, stored, merged.record)


@pytest.fixture
def places(database):
    a, b = Place(database, "a"), Place(database, "b")
    a.add(1, 2)
    b.take(a)
    return a, b


def test_changes_pass_both_ways_and_a_second_merge_writes_nothing(places):
    a, b = places
    a.correct(0, 5)
    edits.remove(*b.where, "a2")
    for place in places:
        place.add(3)
    a.take(b)
    b.take(a)
    assert a.marks == b.marks == [5, 3]
    revision = a.stored.revision
    a.take(b)
    assert (a.stored.revision, a.stored.game) == (revision, b.stored.game)


@pytest.mark.parametrize("redo", [False, True])
def test_an_undone_merge_costs_the_other_copy_nothing_and_can_be_made_again(places, redo):
    a, b = places
    b.correct(0, 5)
    edits.remove(*b.where, "a2")
    b.add(3)
    a.take(b)
    history.revert(*a.where)
    assert a.marks == [1, 2]
    if redo:
        history.revert(*a.where, redo=True)
    b.take(a)
    a.take(b)
    assert a.marks == b.marks == [5, 3]


@pytest.mark.parametrize(
    ("choice", "expected"), [(Choice.MINE, [5, 2, 3]), (Choice.THEIRS, [6, 2, 4])]
)
def test_an_undone_choice_binds_nobody_and_a_redone_one_does(places, choice, expected):
    a, b = places
    for place, mended, added in ((a, 5, 3), (b, 6, 4)):
        place.correct(0, mended)
        place.add(added)
    a.take(b, choice)
    history.revert(*a.where)
    assert {"a1", "a3", "b4"} == merge(b.export(), a.export()).disputed
    history.revert(*a.where, redo=True)
    b.take(a)
    assert a.marks == b.marks == expected


@pytest.mark.usefixtures("seeded_ids")
@given(st.integers(0, 2**32))
def test_copies_end_alike_whatever_was_undone_and_redone(database, seed):
    rng, a, b = random.Random(seed), Place(database, "a"), Place(database, "b")
    for mark in range(14):
        one, other = rng.sample([a, b], 2)
        stored = one.stored
        match rng.choice(("add", "twice", "correct", "remove", "take", "take", "undo", "undo")):
            case "add":
                one.add(mark)
            case "twice":
                one.add(mark)
                other.add(mark)
            case "correct" if one.marks:
                one.correct(rng.randrange(len(one.marks)), mark)
            case "remove" if one.marks:
                edits.remove(*one.where, rng.choice(stored.game.deals).id)
            case "take":
                one.take(other, rng.choice([Choice.MINE, Choice.THEIRS]))
            case "undo" if stored.to_undo:
                history.revert(*one.where, redo=bool(stored.to_redo) and rng.random() < 0.5)
    a.take(b, Choice.MINE)
    b.take(a)
    a.take(b)
    assert a.stored.game == b.stored.game
    assert len(set(a.marks)) == len(a.marks)
