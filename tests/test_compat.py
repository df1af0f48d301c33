"""A program written against the second release, with the names and arguments of that time."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from scorekeeper.storage.imports import bring_in, import_archive

from scorekeeper.entry.preview import preview_of
from scorekeeper.merge import Choice, identified, present, started_lineage
from scorekeeper.record import Archive, read_deal, read_record
from scorekeeper.storage import arrivals, choices, deals, exports, games, history, people
from tests.entry.test_draft import after
from tests.samples import FAILED, MADE
from tests.simulator import record


def test_a_lineage_keeps_its_old_field():
    own = identified(read_record(record([MADE])))
    lineage = present(started_lineage(own.game, whole=True), own)
    assert (lineage.whole, replace(lineage, whole=False).whole) == (True, False)


def test_a_preview_still_tells_how_a_count_adds_up():
    draft = replace(after("taker 0"), typed=("40+22", "30", ""))
    preview = preview_of(draft, ("Anna", "Gergő", "Csaba"))
    assert [preview.arithmetic(seat) for seat in range(3)] == ["40+22 = 62", "", ""]


def test_a_star_import_brings_the_old_names():
    names = {}
    exec("from scorekeeper.storage.kept import *; from scorekeeper.merge import *", names)
    assert {"hear", "Reach", "noted", "merge"} <= set(names)


@pytest.mark.parametrize(
    ("choice", "takers"),
    [(Choice.MINE, [0]), (Choice.THEIRS, [1]), (Choice.BOTH, [0, 1]), (None, [0])],
)
def test_deals_are_written_disputed_and_chosen(database, choice, takers):
    done = import_archive(database, Archive((read_record(record([])),)))
    assert (done.added, done.continued, done.kept) == (1, 0, 0)
    table, first = done.table, games.find(database, done.table, 1)
    deals.add(database, table, 1, 1, read_deal(FAILED | {"id": "a", "taker": 0}, 3))
    late = read_deal(MADE | {"id": "b", "dealer": 0, "taker": 1}, 3)
    asked = arrivals.take_in(
        database, table, first, 1, None, arrivals=[arrivals.Arrival(late, datetime.now(UTC))]
    )
    assert choices.open_in(database, table) == {asked: 1}
    with database.writing() as db:
        waiting = choices.select(db, table, choice_id=asked)
        assert [each.id for each in choices.of_game(db, stored=waiting.stored)] == [asked]
        stored = choices.settle(db, table, waiting=waiting, choice=choice)
        people.rename_in(db, table, people.playing_in(db, table, [1], "anna"), "Anna", "Panni")
    assert [deal.taker for deal in stored.game.deals] == takers
    assert len(history.unseen(database, stored, 1, "a")) == 1
    exported = exports.game(database, table, 1)
    assert exported.game.players[0] == "Panni"
    assert bring_in(database, Archive((exported,)), table, ask=True).unchanged == 1
