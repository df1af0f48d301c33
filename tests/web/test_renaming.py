"""Merging two spellings of a name."""

import pytest

from tests.simulator import record
from tests.sync.places import Place

BOTH = ["Gergo", "Anna", "Gergő"]


@pytest.fixture
def table(visitor):
    table = Place.begun(visitor, players=["Gergo", "Anna"])
    table.upload(record([], BOTH))
    return table


def merge(table):
    return table.visitor.send(table.visitor.get(f"{table.url}/people"), old="Gergo", new="Gergő")


def test_a_game_with_both_spellings_is_named(table):
    page = merge(table)
    assert "Game 2: “Gergo” and “Gergő” both play in this game" in page.text
    assert f'href="{table.url}/games/2"' in page.html
    assert table.players() == [["Gergo", "Anna"], BOTH]


def test_a_deleted_one_is_passed_over_and_comes_back_as_it_was(table):
    table.press("delete", 2)
    assert merge(table).status == 200
    assert table.players() == [["Gergő", "Anna"]]
    table.press("restore", 2)
    assert table.players() == [["Gergő", "Anna"], BOTH]
    table.press("undo")
    assert table.players() == [["Gergo", "Anna"], BOTH]
