"""A name belongs to the table, and a game holds the person."""

import pytest

from tests.history.copies import PLAYERS, WINNING, Copy, accepted, deal
from tests.simulator import record


def merge(table, old, new):
    return table.visitor.send(table.open("/people"), old=old, new=new, merge="1")


def test_a_rename_reaches_every_game_and_changes_none(ours):
    ours.upload(record([], ["Csaba", "anna"]))
    ours.rename("Anna", "Panni")
    assert ours.players() == [["Panni", "Béla", "Csaba"], ["Csaba", "Panni"]]
    assert [ours.game(number)["revision"] for number in (1, 2)] == [1, 1]


def test_undoing_other_changes_does_not_bring_back_a_name(ours):
    ours.swap_first_two()
    ours.rename("Anna", "Panni")
    ours.press("undo")
    assert ours.players() == [["Panni", "Béla", "Csaba"]]


def test_two_who_played_each_other_cannot_be_merged(app):
    table = Copy.begun(app, players=["Gergo", "Anna"])
    table.start("Gergo", "Anna", "Gergő")
    refused = merge(table, "Gergo", "Gergő")
    assert "Game 2: “Gergo” and “Gergő” both play in this game" in refused.text
    assert f'href="{table.url}/games/2"' in refused.html
    assert table.players() == [["Gergo", "Anna"], ["Gergo", "Anna", "Gergő"]]


def test_a_deleted_game_with_both_of_two_merged_people_comes_back_whole(app):
    table = Copy.begun(app, players=["Gergo", "Anna"])
    table.upload(record([], ["Gergő", "Anna"]))
    table.upload(record([deal(61)], ["Gergo", "Anna", "Gergő"]))
    table.press("delete", 3)
    accepted(merge(table, "Gergo", "Gergő"))
    table.press("restore", 3)
    assert table.copy().players()[2] == table.players()[2] == ["Gergő", "Anna", "Gergő (3)"]


@pytest.mark.parametrize("renamed", [["Anna"], ["Csaba"], ["Anna", "Béla"]], ids=" and ".join)
def test_undoing_a_merge_that_reseated_renamed_people_restores_their_seats(ours, theirs, renamed):
    theirs.swap_first_two()
    for copy in (theirs, expected := ours.copy()):
        for name in renamed:
            copy.setup("name", old=name, new=f"{name}ka")
    ours.take(theirs)
    for button, like in (("undo", expected), ("redo", theirs), ("undo", expected)):
        ours.press(button)
        assert ours.record() == ours.copy().record() == like.record()


@pytest.mark.parametrize("renaming_side_imports", [True, False])
def test_a_rename_reaches_the_game_that_the_other_copy_began(ours, theirs, renaming_side_imports):
    ours.rename("Béla", "Béci")
    theirs.press("again")
    theirs.write(deal(63), number=2)
    one, other = (ours, theirs) if renaming_side_imports else (theirs, ours)
    for copy, source in ((one, other), (other, one), (one, other)):
        copy.take(source)
        assert (copy.players(), copy.questions) == ([["Anna", "Béci", "Csaba"]] * 2, [])


def test_the_name_that_was_given_last_stands_even_while_a_question_is_open(ours, theirs):
    for copy, name, first in ((ours, "Béci", 63), (theirs, "Béla bácsi", 64)):
        copy.write(deal(first), WINNING)
        copy.press("again")
        copy.rename("Béla", name)
    older = ours.export()
    for file in (theirs.export(), older):
        ours.upload(file)
        assert (ours.players(), len(ours.questions)) == ([["Anna", "Béla bácsi", "Csaba"]] * 2, 1)


def test_two_people_given_one_name_in_two_copies_stay_two(ours, theirs):
    ours.rename("Anna", "Panni")
    theirs.rename("Béla", "Panni")
    ours.take(theirs)
    assert ours.players() == [["Panni", "Panni (2)", "Csaba"]]
    ours.setup("name", old="Panni (2)", new="Béla")
    assert ours.players() == [["Panni", *PLAYERS[1:]]]


def test_a_player_can_be_merged_into_one_who_is_shown_with_a_number(ours, theirs):
    ours.rename("Anna", "Panni")
    theirs.rename("Béla", "Panni")
    ours.take(theirs)
    ours.start("Bela", "Dóra")
    ours.form("/people", old="Bela", new="Panni (2)", merge="1")
    ours.rename("Panni (2)", "Béla")
    assert ours.players() == [["Panni", "Béla", "Csaba"], ["Béla", "Dóra"]]


def test_a_new_person_with_a_name_that_was_given_up_is_somebody_else(ours, theirs):
    ours.rename("Anna", "Panni")
    ours.start("Anna", "Panni")
    theirs.take(ours)
    assert theirs.players() == [["Panni", *PLAYERS[1:]], ["Anna", "Panni"]]


def test_the_name_that_a_table_was_given_last_stands(app, ours):
    ours.form("/settings", title="Kedd")
    older, theirs, stranger = ours.export(), ours.copy(), Copy.begun(app)
    theirs.form("/settings", title="Vasárnap")
    stranger.form("/settings", title="Mások")
    for file in (theirs.export(), older, stranger.export()):
        ours.upload(file)
        assert ours.export()["name"] == "Vasárnap"


@pytest.mark.parametrize("renamed_here", [False, True])
def test_another_tables_namesake_stays_apart_however_often_files_pass(app, ours, renamed_here):
    other = Copy.begun(app, deal(63))
    (ours if renamed_here else other).rename("Anna", "Kis Anna")
    other.upload(record([], ["Béla", "Csaba"]))
    expected = sorted(ours.players() + other.players())
    for _ in range(2):
        ours.take(other)
        assert sorted(ours.players()) == expected
    other.take(ours)
    assert sorted(other.players()) == expected
