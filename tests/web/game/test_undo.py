"""Undo and Redo take back one change, and nothing else."""

import pytest

from tests.samples import FAILED, MADE
from tests.simulator import record

BEGUN = {"taker": 1, "trump": "hearts", "melds": [{"player": 1, "kind": "bela"}]}


@pytest.fixture
def table(visitor):
    table = visitor.new_table(record([]))
    table.add("a", FAILED)
    table.add("b", MADE)
    return table


def press(visitor, table, *buttons):
    for button in buttons:
        visitor.press(f"{table.game_url}/{button}", revision=table.game()["revision"])


def test_an_undo_that_is_sent_twice_is_done_once_and_not_called_a_failure(visitor, table):
    for _ in range(2):
        page = visitor.press(f"{table.game_url}/undo", revision=3)
        assert (len(table.deals), "nothing was done" in page.text) == (1, False)


def test_the_deal_being_played_outlasts_undo_and_redo(visitor, table):
    table.play(BEGUN)
    for button in ("undo", "undo", "redo", "redo", "undo", "redo"):
        press(visitor, table, button)
        assert table.playing.items() >= BEGUN.items(), button


def test_redo_ends_a_deal_that_was_being_entered_again(visitor, table):
    press(visitor, table, "undo")
    table.play(BEGUN)
    press(visitor, table, "redo")
    assert table.playing is None


def test_a_deal_that_a_redeal_ended_comes_and_goes_with_it(visitor, table):
    table.play(BEGUN)
    table.add("c", {"redeal": True})
    for button in ("undo", "redo", "undo"):
        press(visitor, table, button)
        assert (table.playing is None) == (button == "redo")


def test_within_a_deal_undo_offers_whatever_was_entered_last(visitor, table):
    def offers_the_step():
        return "Undo Béla" in visitor.get(table.game_url).text

    table.play(BEGUN)
    assert offers_the_step()
    table.add("c", {"adjust": [0, -20, 0]})
    assert not offers_the_step()
    assert "Undo Penalty written" in visitor.get(table.game_url).text
    press(visitor, table, "undo")
    assert offers_the_step()
    assert (len(table.deals), table.playing["taker"]) == (2, 1)


def test_undo_of_a_penalty_brings_back_no_deal_that_was_given_up(visitor, table):
    table.play(BEGUN)
    table.add("c", {"adjust": [0, -20, 0]})
    table.client.delete(f"{table.api}/playing")
    press(visitor, table, "undo")
    assert table.playing is None


@pytest.mark.parametrize("path", ["undo", "setup/rules", "setup/seating", "setup/dealer"])
def test_a_revision_that_no_game_can_have_is_refused(visitor, table, path):
    assert visitor.press(f"{table.game_url}/{path}", revision=-(10**30)).status == 400
