"""The entry form without JavaScript. The browser tests cover what scripts add."""

import random

import pytest

from tests.samples import FAILED, HANDS, MADE, PLAYED, SHORT_GAME, TRICKS
from tests.simulator import NAMES, play_deal, record
from tests.visitor import counts


def test_a_double_tap_on_save_writes_one_deal(visitor, table, form):
    for _ in range(2):
        assert visitor.send(form, counts("50+10", 71, 22)).path == table.game_url
    assert table.totals == [-71, 71, 22]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ((60, "", 22), "Gergő: type the points, even if they are 0."),
        ((60, "7 1", 22), "Gergő: “7 1” is not a number"),
        ((60, 45250, 22), "Gergő: the number must be 0 to 999, not 45250."),
        ((6, 7, 2), "The sum is 15: 80 short of 95."),
    ],
)
def test_a_refusal_keeps_what_was_typed(visitor, table, form, typed, words):
    refused = visitor.send(form, counts(*typed), note="vita volt")
    assert (refused.status, table.deals) == (422, [])
    assert words in refused.text
    assert [refused.fields[f"points-{seat}"] for seat in range(3)] == list(map(str, typed))
    assert refused.fields["note"] == "vita volt"


def test_numbers_that_do_not_add_up_can_be_written_anyway(visitor, table, form):
    refused = visitor.send(form, counts(9, 7, 2))
    assert "sum not checked" in visitor.send(refused, do="anyway").text
    assert table.deals[0]["unchecked"]


def test_lost_cookies_cost_one_more_tap_and_nothing_typed(visitor, table, form):
    visitor.client.delete_cookie("scorekeeper")
    refused = visitor.send(form, counts(60, 71, 22))
    assert (refused.status, table.deals) == (400, [])
    visitor.send(refused)
    assert table.totals == [-71, 71, 22]


def test_a_top_card_is_asked_for_only_when_the_verdict_needs_it(visitor, table, form):
    page = visitor.steps(form, "view board", "meld 0 run.3")
    assert "top card" not in page.text
    page = visitor.steps(page, "meld 1 run.3")
    assert "Anna, terc: what is its top card?" in page.text
    page = visitor.steps(page, "detail 0 run.3.O 0", "detail 1 run.3.A 1")
    assert "an ász terc (Gergő) is higher." in page.text
    page = visitor.send(page, counts(30, 41, 66), mode="card_points", last_trick=1, do="show")
    assert "Gergő terc +20 last trick = 71" in page.text
    visitor.send(page)
    assert table.totals == [-71, 71, 66]
    assert visitor.get(f"{table.game_url}/entry").fields["mode"] == "card_points"


def test_equal_runs_are_asked_only_whose_is_in_trumps(visitor, table, form):
    page = visitor.steps(form, "meld 0 run.3.K", "meld 1 run.3.K")
    assert "Whose király terc is in trumps?" in page.text
    answers = [attrs["value"] for _, attrs in page.tags if "plain" in attrs.get("value", "")]
    nobody = next(answer for answer in answers if answer.count("plain") == 2)
    answered = visitor.steps(page, nobody)
    assert [meld["suit"] for meld in table.playing["melds"]] == ["plain", "plain"]
    assert "is in trumps?" in visitor.steps(answered, "undo").text


def test_bidding_offers_only_legal_bids(visitor, form):
    def bids(page):
        return [value for value in page.offered if value.startswith(("bid ", "exchange "))]

    page = visitor.steps(form, "view bids", "upcard Kl")
    assert bids(page) == ["bid take", "bid pass"]
    assert bids(visitor.steps(page, "bid take")) == ["exchange 0", "exchange 1", "exchange 2"]
    page = visitor.steps(page, "bid pass", "bid pass", "bid pass", "bid acorns")
    assert "Gergő: overcall (rontás) with a stronger suit, or pass?" in page.text
    assert bids(page) == ["bid bells", "bid hearts", "bid pass"]
    page = visitor.steps(page, "bid hearts")
    assert (bids(page), page.fields.seat("taker"), page.fields["trump"]) == ([], 1, "hearts")


def test_two_rounds_of_passes_save_a_redeal(visitor, table, form):
    page = visitor.steps(form, "view bids", "upcard Kl", *["bid pass"] * 6, "redeal")
    assert "All passed" in page.text
    assert table.deals[0]["bids"] == ["pass"] * 6


def test_melds_appear_in_a_hand_and_can_be_left_undeclared(visitor, table, form):
    cards = (f"hand 0 {card}" for card in HANDS[0].split())
    page = visitor.steps(form, "trump hearts", "view hands 0", *cards)
    assert {"withdraw 0 run.3.K.hearts", "withdraw 0 bela"} <= set(page.offered)
    page = visitor.steps(page, "withdraw 0 run.3.9.leaves", "view hands 1")
    assert "hand 1 Uh" not in page.offered
    visitor.send(page, counts(150, 0, 45), do="save")
    assert table.game()["report"]["deals"][0]["meld_points"] == [40, 0, 0]
    again = visitor.get(f"{table.game_url}/deals/{table.deals[0]['id']}/entry")
    assert "meld 0 run.3.9.leaves" in visitor.steps(again, "view hands 0").offered


def test_a_revoke_shows_and_can_be_mended(visitor, table, form):
    wrong = [{"7a": "7b", "7b": "7a"}.get(card, card) for card in PLAYED]
    page = visitor.steps(form, "trump hearts", "view tricks", *(f"play {c}" for c in wrong[:11]))
    assert "Trick 3: Gergő played the VII of bells, but had to follow suit" in page.text
    page = visitor.steps(page, "mend 7 7a", *(f"play {c}" for c in PLAYED[11:]))
    assert "last trick +10 = 37" in page.text
    visitor.send(page)
    assert (table.deals[0]["tricks"], table.totals) == (TRICKS, [118, 0, 37])


def test_a_counted_pile_follows_later_changes_until_it_is_typed_over(visitor, table, form):
    def pile(page):
        return next(attrs["placeholder"] for _, attrs in page.tags if attrs.get("id") == "points-1")

    page = visitor.steps(form, "trump hearts", "pile 1 Uh", "pile 1 9h", "pile 1 Ua", "pile 1 9a")
    assert pile(page) == "36"
    page = visitor.send(page, last_trick=1, do="meld 1 bela")
    assert pile(page) == "36+20+10"
    assert pile(visitor.steps(page, "trump bells")) == "4+20+10"
    assert pile(visitor.send(page, mode="card_points", do="show")) == "36"
    visitor.send(page, counts(90, 55, 30))
    assert table.totals == [90, 55, 30]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_opening_and_saving_a_deal_changes_no_score(visitor, players):
    deal = play_deal(random.Random(players), players, 0, {})
    table = visitor.new_table(record([deal.as_tricks(), deal.as_card_points()], players))
    before = table.game()["report"]
    for stored in table.deals:
        page = visitor.get(f"{table.game_url}/deals/{stored['id']}/entry")
        assert visitor.send(page).path == table.game_url
    assert table.game()["report"] == before


def test_after_a_forgotten_deal_the_later_dealers_move_along(visitor):
    table = visitor.new_table(SHORT_GAME)
    page = visitor.get(f"{table.game_url}/entry?taker=1&before={table.deals[1]['id']}")
    for _ in range(2):
        visitor.send(page, counts(30, 90, 25))
    assert [deal["dealer"] for deal in table.deals] == [2, 0, 1, 2, 0]
    assert table.deals[1]["counts"] == [30, 90, 25]


@pytest.mark.parametrize(
    ("later", "dealers", "sits_out"),
    [
        ([{"taker": 2, "counts": [40, 30, 70, 22]}], [3, 0], "Gergő"),
        # Anna took, so she cannot have dealt. Nor can she have had a talon of 70.
        ([{"taker": 0, "counts": [60, 30, 50, 22]}], [3, 3], "Anna"),
        ([{"taker": 2, "counts": [70, 20, 50, 22]}], [3, 3], "Anna"),
        ([{"taker": 2, "counts": [40, 30, 70, 22], "dealer": 1}], [3, 1], "Csaba"),
    ],
)
def test_with_four_the_right_player_sits_out_after_a_forgotten_deal(
    visitor, later, dealers, sits_out
):
    table = visitor.new_table(record(later, 4))
    page = visitor.get(f"{table.game_url}/entry?taker=1&before={table.deals[0]['id']}")
    board = visitor.send(page, counts(30, 90, 25, 17))
    assert [deal["dealer"] for deal in table.deals] == dealers
    hidden = {a["value"] for _, a in board.tags if "hidden" in a and "taker " in a.get("value", "")}
    assert hidden == {f"taker {board.fields.people[NAMES.index(sits_out)]}"}


def test_correcting_a_dealer_can_move_the_later_ones(visitor):
    table = visitor.new_table(SHORT_GAME)
    page = visitor.get(f"{table.game_url}/deals/{table.deals[0]['id']}/entry")
    visitor.send(page, dealer=0, move_later_dealers="y")
    assert [deal["dealer"] for deal in table.deals] == [0, 1, 2, 0]


@pytest.mark.parametrize(("choice", "takers"), [("mine", [1]), ("theirs", [0]), ("both", [1, 0])])
def test_the_slower_phone_sees_both_versions_and_chooses(visitor, table, form, choice, takers):
    table.add("theirs", MADE)
    conflict = visitor.send(form, counts(60, 71, 22))
    assert conflict.path.startswith(f"{table.url}/choices/")
    (name,) = {name for name in conflict.fields if name.startswith("pick-")}
    for _retry in range(2):
        assert visitor.send(conflict, {name: choice}).path == table.game_url
    assert [deal["taker"] for deal in table.deals] == takers


def test_a_correction_never_overwrites_another_silently(visitor, table):
    table.add("a", FAILED)
    form = visitor.get(f"{table.game_url}/deals/a/entry")
    table.client.put(f"{table.api}/deals/a", json={"revision": 2, "deal": MADE})
    assert "/choices/" in visitor.send(form, counts(90, 20, 20)).path
    table.client.delete(f"{table.api}/deals/a?revision=3")
    conflict = visitor.send(form, counts(90, 20, 20))
    assert "That deal has been removed." in conflict.text
    visitor.send(conflict)
    assert table.totals == [90, 20, 20]


def test_a_change_to_another_deal_or_the_seating_is_no_conflict(visitor, table):
    table.add("a", FAILED)
    form = visitor.get(f"{table.game_url}/entry?taker=1")
    table.client.put(f"{table.api}/deals/a", json={"revision": 2, "deal": {"redeal": True}})
    visitor.send(visitor.get(f"{table.game_url}/setup/seating"), {"order-1": 2, "order-2": 1})
    visitor.send(form, counts(30, 90, 25))
    assert table.game()["report"]["players"] == ["Anna", "Csaba", "Gergő"]
    assert table.totals == [30, 25, 90]
