"""Bids, hands and tricks when the table slips or changes its mind."""

import re

import pytest

from tests.samples import HANDS, PLAYED
from tests.simulator import record
from tests.visitor import Visitor, counts

KOVACS = ["Kovács Annamária", "Kovács Gergely", "Csaba"]


def plays(cards, swap=()):
    swapped = dict(zip(swap, reversed(swap), strict=True))
    return [f"play {swapped.get(card, card)}" for card in cards]


def green(page):
    """The main button of the bidding, which is the form's last view."""
    return re.findall(r'value="([^"]*)" class="primary"', page.html.split("</form>")[0])[-1]


@pytest.mark.parametrize(("added", "worth"), [("1 bela", [0, 20, 0]), ("0 run.4", [50, 0, 0])])
def test_an_unticked_kvart_is_not_scored_after_a_second_phone(
    app, visitor, table, form, added, worth
):
    page = visitor.steps(form, "view hands", *(f"hand 0 {r}h" for r in "789X"), "view counts")
    other = Visitor(app)
    other.steps(other.get(f"{table.game_url}/entry"), f"meld {added}")
    page = visitor.steps(page, "view hands", "hand 0 8h", "view counts")
    visitor.send(page, counts(120, 50, 25))
    assert table.game()["report"]["deals"][0]["meld_points"] == worth


def test_a_table_plays_on_after_a_revoke(visitor, table, form):
    steps = plays(PLAYED, swap=("7a", "7b"))
    page = visitor.steps(form, "trump hearts", "view tricks", *steps[:11])
    assert "excuse 7b" in page.offered
    page = visitor.steps(page, "excuse 7b", *steps[11:])
    visitor.send(page, note="late")
    (deal,) = table.deals
    assert (deal["note"], deal["unchecked"], len(deal["tricks"])) == ("late", True, 9)
    assert table.totals == [118, 0, 37]
    assert "Gergő, trick 3" in visitor.get(table.game_url).text
    reopened = visitor.get(f"{table.game_url}/deals/{deal['id']}/entry")
    visitor.send(reopened, note="")
    assert (table.deals[0]["tricks"], "note" in table.deals[0]) == (deal["tricks"], False)


def test_a_revoke_that_the_last_card_reveals_can_be_scored(visitor, table, form):
    # Gergő throws an acorn on a bell in trick 8, and his last card is a bell.
    page = visitor.steps(form, "trump hearts", *plays(PLAYED, swap=("Kb", "Ua")))
    assert "Score the tricks as they fell" in page.text
    visitor.send(visitor.steps(page, "excuse Ua"))
    assert table.totals == [116, 0, 39]


def test_a_revoke_that_is_mended_after_all_is_checked(visitor, table, form):
    steps = plays(PLAYED, swap=("7a", "7b"))
    page = visitor.steps(form, "trump hearts", *steps, "excuse 7b", "mend 7 7a")
    visitor.send(page)
    assert ("tricks" in table.deals[0], "unchecked" in table.deals[0]) == (True, False)


def test_reopened_bids_keep_the_exchange(visitor, table, form):
    page = visitor.steps(form, "view bids", "upcard Kl", "bid take", "exchange 1", "view bids")
    assert "exchange" in page.offered
    visitor.steps(page, green(page))
    assert table.playing["exchange"] == 1


def test_unfinished_bids_are_told_before_any_number(visitor, form):
    page = visitor.steps(form, "view bids", "upcard Kl", "bid pass", "view counts")
    assert "The bidding is not finished: Gergő is next." in page.text


def test_a_dealer_changed_after_the_bids_is_told_at_once(visitor, form):
    page = visitor.steps(form, "view bids", "upcard Kl", "bid take", "exchange")
    page = visitor.send(page, dealer=0, do="show")
    assert "By the bids the taker is Gergő, not Anna." in page.text
    page = visitor.steps(page, "view bids")
    page = visitor.steps(page, green(page))
    assert (page.fields.seat("taker"), "By the bids" in page.text) == (1, False)


def test_a_tenth_card_gets_a_message(visitor, form):
    page = visitor.steps(form, "view hands", *(f"hand 0 {card}" for card in HANDS[0].split()))
    refused = visitor.send(page, do="hand 0 7b")
    assert "That hand already has 9 cards. Take one out first." in refused.text
    assert refused.fields["steps"] == page.fields["steps"]


def test_tricks_show_the_names_of_the_board(visitor):
    table = visitor.new_table(record([]) | {"players": KOVACS})
    form = visitor.get(f"{table.game_url}/entry?taker=0")
    page = visitor.steps(form, "trump hearts", *plays(PLAYED[:3]))
    tricks = page.html[page.html.index('class="table-top"') : page.html.index("</form>")]
    assert "Annamária</small>" in tricks
    assert not any(name in tricks for name in KOVACS[:2])


def test_the_other_melds_open_in_place_and_any_meld_can_be_removed_there(visitor, table, form):
    page = visitor.steps(form, "meld 1 run.3", "meld 0 bela", "view board 1")
    assert {"meld 1 four.U", "meld 1 run.6", "withdraw 1 run.3"} <= set(page.offered)
    page = visitor.steps(page, "withdraw 1 run.3")
    assert "meld 1 four.U" not in page.offered
    assert table.playing["melds"] == [{"player": 0, "kind": "bela"}]


def test_a_changed_card_asks_whether_whole_counts_change_with_the_melds(visitor, table):
    hands = [HANDS[0], None, None]
    table.add("a", {"taker": 0, "trump": "hearts", "hands": hands, "counts": [180, 0, 45]})
    form = visitor.get(f"{table.game_url}/deals/a/entry")
    asked = visitor.send(visitor.steps(form, "hand 0 9l", "hand 0 7b"))
    assert "Anna: 180 → 160" in asked.text
    assert {"sure 0 160", "sure"} <= set(asked.offered)
    assert table.totals == [180, 0, 45]
    visitor.send(asked, do="sure 0 160")
    assert table.totals == [160, 0, 45]
