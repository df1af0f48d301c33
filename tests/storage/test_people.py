from dataclasses import replace
from itertools import pairwise

import pytest

from scorekeeper.faults import Unavailable
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import database as connections
from scorekeeper.storage import games, people
from scorekeeper.storage.changes import Action
from scorekeeper.sync import edits, history
from tests.simulator import record

from .test_games import deal, names, new_table

BEFORE, AFTER = ("Anna", "Gergő", "Csaba"), ("Panni", "Gergő", "Csaba")


def revert(database, table, number, redo=False):
    revision = games.find(database, table, number).revision
    return history.revert(database, table, number, revision, redo=redo)


def change(database, table, number, action, players, **more):
    with database.writing() as db:
        stored = games.select(db, table, number)
        games.commit(db, table, stored, replace(stored.game, players=players), action, **more)


def test_a_rename_is_one_act_in_every_game(database):
    table = new_table(database, record([]), record([]))
    people.rename(database, table, "Anna", "Panni")
    revert(database, table, 2)
    assert games.find(database, table, 1).to_undo is None
    revert(database, table, 1, redo=True)
    assert names(database, table) == [AFTER, AFTER]
    assert games.find(database, table, 2).to_redo is None
    revert(database, table, 2)
    assert names(database, table) == [BEFORE, BEFORE]
    chain = history.page_before(database, games.find(database, table, 1), 99)[::-1]
    assert [each.role for each in chain] == ["do", "undo", "redo", "undo"]
    assert all(one.after == following.before for one, following in pairwise(chain))


def test_undoing_other_changes_does_not_bring_back_a_name(database):
    table = new_table(database, record([]), record([]))
    people.rename(database, table, "Anna", "Panni")
    change(database, table, 1, Action.SEATING, ("Csaba", "Panni", "Gergő"))
    edits.add(database, table, 1, 3, deal("later"))
    revert(database, table, 2)
    assert revert(database, table, 1).game.players == ("Csaba", "Anna", "Gergő")
    stored = revert(database, table, 1)
    assert (stored.game.players, stored.game.deals, stored.to_undo) == (BEFORE, (), None)


def test_an_older_rename_that_lists_its_games_is_undone_in_all(database):
    table = new_table(database, record([]), record([]), record([], AFTER))
    change(database, table, 1, Action.RENAME, AFTER, other_games=(2,))
    change(database, table, 2, Action.RENAME, AFTER, other_games=(1,))
    revert(database, table, 2)
    assert names(database, table) == [BEFORE, BEFORE, AFTER]
    assert games.find(database, table, 1).to_undo is None


def test_renaming_and_listing_replay_nothing_and_history_grows_linearly(database, monkeypatch):
    table = new_table(database, *[record([])] * 300)
    monkeypatch.delattr(games, "replay")
    monkeypatch.delattr(games, "read_record")
    people.rename(database, table, "Anna", "Panni")
    assert people.names(database, table) == ["Csaba", "Gergő", "Panni"]
    with database.reading() as db:
        query = "SELECT * FROM changes WHERE game_id IN (SELECT id FROM games WHERE table_id = ?)"
        rows = db.execute(query, [table.id]).fetchall()
    assert len(rows) == 300
    assert max(len(str(row)) for row in rows) < 1000


def test_waiting_for_our_own_writer_blames_no_other_program(database, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_SECONDS", 0.01)
    with database.writing(), pytest.raises(Refusal) as refused:
        new_table(database, record([]))
    assert refused.value.fault is Unavailable.BUSY
