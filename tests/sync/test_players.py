"""A player is their first seat, and not their name or their present seat."""

import subprocess
import sys

import pytest

from benchmarks.released import unpacked
from tests.sync.places import PLAYERS, Place, deal
from tests.visitor import Visitor

FIRST = {"taker": 0, "counts": [70, 50, 35]}
RENAMES = [["Anna"], ["Csaba"], ["Anna", "Béla"]]


def merge_reseated_and_renamed(visitor, renamed):
    here = Place.begun(visitor, FIRST)
    before, there = here.game()["record"], here.copy()
    there.swap_first_two()
    for name in renamed:
        there.setup("name", old=name, new=f"{name}ka")
    here.take(there)
    assert here.game()["record"] == there.game()["record"]
    return here, there, before


@pytest.mark.parametrize("renamed", RENAMES, ids=" and ".join)
def test_undoing_a_merge_restores_names_and_seats_exactly(visitor, renamed):
    here, there, before = merge_reseated_and_renamed(visitor, renamed)
    for button, expected in (("undo", before), ("redo", there.game()["record"]), ("undo", before)):
        here.press(button)
        assert here.game()["record"] == expected
        assert here.copy().game()["record"] == expected
    assert visitor.get(f"{here.game_url}/history").status == 200


DAMAGE = """
import pathlib, sys
from scorekeeper.web import Settings, create_app
from tests.sync.test_players import merge_reseated_and_renamed, Visitor
visitor = Visitor(create_app(Settings(pathlib.Path(sys.argv[1]))))
for name in ("Anna", "Csaba"):
    here, *_ = merge_reseated_and_renamed(visitor, [name])
    here.press("undo")
    print(here.key, *here.game()["record"]["players"])
"""


def test_a_game_that_version_2_damaged_gets_its_names_back(make_app, tmp_path):
    command = [sys.executable, "-X", "utf8", "-c", DAMAGE, tmp_path / "data"]
    said = subprocess.check_output(command, **unpacked("a66a2d8", tmp_path), encoding="utf-8")
    damaged = [line.split() for line in said.splitlines()]
    assert [names for _, *names in damaged] == [
        ["Béla", "Béla", "Csaba"],
        ["Béla", "Anna", "Csaba"],
    ]
    visitor = Visitor(make_app())
    for key, *_ in damaged:
        table = Place(visitor, key)
        assert (table.copy().players(), table.totals) == ([PLAYERS], FIRST["counts"])
        assert visitor.get(f"{table.game_url}/history").status == 200


@pytest.mark.parametrize("renaming_side_imports", [True, False])
def test_a_rename_reaches_the_game_that_the_other_copy_began(visitor, renaming_side_imports):
    renaming = Place.begun(visitor, FIRST)
    playing = renaming.copy()
    renaming.form("/people", old="Béla", new="Béci")
    playing.press("again")
    playing.write(deal(90), number=2)
    one, other = (renaming, playing) if renaming_side_imports else (playing, renaming)
    for table, file in ((one, other), (other, one), (one, other)):
        table.take(file)
        assert (table.players(), table.asks) == ([["Anna", "Béci", "Csaba"]] * 2, False)


def test_a_rename_in_one_game_stays_there(visitor):
    here = Place.begun(visitor, FIRST)
    here.press("again")
    there = here.copy()
    there.setup("name", old="Béla", new="Dóra", only_this_game="y")
    here.press("again", number=2)
    here.take(there)
    assert [names[1] for names in here.players()] == ["Dóra", "Béla", "Béla"]


def test_the_name_that_a_table_was_given_last_stands(visitor):
    here = Place.begun(visitor, FIRST)
    here.form("/settings", title="Kedd")
    older, there = here.export(), here.copy()
    there.form("/settings", title="Vasárnap")
    for file in (there.export(), older):
        here.upload(file)
        assert here.export()["name"] == "Vasárnap"
    stranger = Place.begun(visitor, FIRST)
    stranger.form("/settings", title="Mások")
    here.take(stranger)
    assert here.export()["name"] == "Vasárnap"
