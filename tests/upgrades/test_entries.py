"""Forms as the releases stored them, with more than the frozen ones have in them."""

import json

import pytest

from tests.samples import HANDS, PLAYED, TRICKS
from tests.simulator import record

NAMES = ["Anna", "Gergő", "Csaba"]
BY_ID = {f"40717620.{seat}": name for seat, name in enumerate(NAMES)}
TERC = {"player": 0, "kind": "run", "length": 3}
FORM = {
    **{"revision": "1", "deal_id": "old", "follows": "", "before": "", "seats": json.dumps(NAMES)},
    **{"details": "", "taker": "0", "mode": "counts", "dealer": "", "note": "", "do": "save"},
    **{"points-0": "80", "points-1": "45", "points-2": "40"},
}


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([]))


@pytest.fixture
def send(visitor, table):
    def as_waiting(details=None, **fields):
        form = FORM | fields | {"details": json.dumps(details or {}), "waited": "600"}
        return visitor.press(f"{table.game_url}/entry", waiting=json.dumps([form]))

    return as_waiting


def test_melds_card_points_and_the_last_trick(table, send):
    send({"melds": [TERC]}, mode="card_points", last_trick="2", trump="bells", **{"points-2": "20"})
    assert (table.totals, table.deals[0]["trump"]) == ([100, 45, 30], "bells")


def test_bids_a_hand_with_an_undeclared_run_and_the_tricks(table, send):
    undeclared = TERC | {"top": "9", "suit": "leaves"}
    bids = {"upcard": "7h", "bids": ["take"], "hands": [HANDS[0], None, None]}
    send(bids | {"undeclared": [undeclared], "played": " ".join(PLAYED)}, trump="hearts")
    assert (table.deals[0]["tricks"], table.totals) == (TRICKS, [158, 0, 37])


@pytest.mark.parametrize(("details", "do"), [({"redeal": True}, "save"), ({}, "redeal")])
def test_all_passed(table, send, details, do):
    send(details, do=do, note="late")
    assert table.deals == [{"id": "old", "dealer": 2, "redeal": True, "note": "late"}]


def test_numbers_and_melds_stay_with_their_players_under_a_new_seating(visitor, table, send):
    visitor.send(visitor.get(f"{table.game_url}/setup/seating"), {"order-0": 1, "order-1": 0})
    # The numbers were moved to the order of `seats`, and the melds left as they were tapped.
    tapped = json.dumps(dict(reversed(BY_ID.items())))
    send({"melds": [TERC | {"player": 2}]}, seats=json.dumps(BY_ID), tapped_seats=tapped)
    (deal,) = table.game()["report"]["deals"]
    assert (deal["counts"], deal["meld_points"], deal["taker"]) == ([45, 80, 40], [0, 20, 0], 1)


def test_one_whose_player_was_renamed_since_comes_back_to_be_checked(visitor, table, send):
    visitor.send(visitor.get(f"{table.game_url}/setup/name"), old="Gergő", new="Zoli")
    told = send()
    assert ("The players have changed" in told.text, table.deals) == (True, [])
    visitor.send(told)
    assert table.totals == [80, 45, 40]
