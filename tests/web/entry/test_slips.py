"""The entry follows the game, and writes no wrong number in silence."""

import json

import pytest

from scorekeeper.faults import Unavailable
from scorekeeper.rules.errors import Refusal
from tests.samples import FAILED, HANDS, MADE, PENALTY
from tests.simulator import record
from tests.visitor import Visitor, counts

HAND = [f"hand 0 {card}" for card in HANDS[0].split()]


def test_the_entry_takes_the_dealer_after_an_undo(visitor, table):
    table.add("a", FAILED)
    form = visitor.get(f"{table.game_url}/entry?taker=1")
    visitor.press(f"{table.game_url}/undo", revision=2)
    visitor.send(form, counts(30, 90, 25))
    assert [deal["dealer"] for deal in table.deals] == [2]


def test_the_entry_takes_a_mended_first_dealer(visitor, table, form):
    visitor.send(visitor.get(f"{table.game_url}/setup/dealer"), first_dealer=1)
    visitor.send(form, counts(90, 30, 25))
    assert table.deals[0]["dealer"] == 1


def test_a_penalty_or_an_insert_is_no_rival(visitor, table):
    table.add("a", FAILED)
    form = visitor.get(f"{table.game_url}/entry?taker=1")
    visitor.send(visitor.get(f"{table.game_url}/entry?taker=2&before=a"), counts(9, 20, 99))
    table.add("b", PENALTY)
    assert visitor.send(form, counts(30, 90, 25)).path == table.game_url
    assert [deal.get("taker") for deal in table.deals] == [2, 0, None, 1]


def test_a_draft_that_the_game_has_moved_past_is_asked_about(visitor, table, form):
    table.add("a", FAILED)
    table.add("b", MADE)
    asked = visitor.send(form, counts(90, 20, 20))
    assert ("/choices/" in asked.path, len(table.deals)) == (True, 2)
    visitor.send(asked, {"pick-a": "both"})
    assert sorted(deal["counts"][0] for deal in table.deals) == [30, 60, 90]


@pytest.mark.parametrize(("typed", "do"), [((95, 20, 20), "save"), ((9, 2, 2), "anyway")])
def test_a_deal_just_written_by_another_phone_needs_insisting_on(
    app, visitor, table, form, typed, do
):
    visitor.send(form, counts(90, 20, 20))
    other = Visitor(app)
    told = other.send(other.get(f"{table.game_url}/entry?taker=0"), counts(*typed), do=do)
    assert ("Is yours the same deal?" in told.text, len(table.deals)) == (True, 1)
    assert f"{do} another" in told.offered
    other.send(told, do=f"{do} another")
    assert table.deals[-1]["counts"] == list(typed)


@pytest.mark.parametrize(
    ("answers", "totals"), [(["sure"], [-61, 61, 30]), (["type 0 52+20", "save"], [72, 61, 30])]
)
def test_a_meld_that_would_turn_the_result_is_asked_about(visitor, table, form, answers, totals):
    asked = visitor.send(visitor.steps(form, "meld 0 bela"), counts(52, 61, 30))
    assert "With the Béla (Anna) added, this is no bukás." in asked.text
    assert (answers[0] in asked.offered, table.deals) == (True, [])
    visitor.steps(asked, *answers)
    assert table.totals == totals


@pytest.mark.parametrize(
    ("typed", "words", "offer"),
    [
        # Gergő has counted his kvart in, so the sum is above all that cards can give.
        ((82, 91, 20), "With the Béla (Anna) added, this is no bukás.", "type 0 82+20"),
        ((82, 61, 25), "With a kvart (Gergő) added, this is a bukás.", "type 1 61+50"),
    ],
)
def test_the_preview_tells_of_it_and_save_then_asks_nothing(
    visitor, table, form, typed, words, offer
):
    page = visitor.steps(form, "meld 0 bela", "meld 1 run.4")
    told = visitor.send(page, counts(*typed), do="look")
    assert (words in told.text, offer in told.offered) == (True, True)
    assert visitor.send(told).path == table.game_url


@pytest.mark.parametrize("typed", [(72, 41, 30), (32, 81, 30), (72, 81, 30)])
def test_it_does_not_ask_if_that_is_impossible_or_changes_no_bukas(visitor, table, form, typed):
    assert visitor.send(visitor.steps(form, "meld 0 run.3"), counts(*typed)).path == table.game_url


def test_it_asks_once_about_a_sum_far_too_high(visitor, table, form):
    asked = visitor.send(form, counts(710, 40, 30))
    assert ("The sum is 780" in asked.text, table.deals) == (True, [])
    visitor.send(asked, do="sure")
    assert table.totals == [710, 40, 30]
    assert visitor.new_table(record([])).add("a", MADE | {"counts": [9, 700, 9]}).status_code == 201


@pytest.mark.parametrize("cards", [HAND, ["hand 0 Kh", "hand 0 Oh"]])
def test_a_possible_bela_asks_for_the_trumps(visitor, table, form, cards):
    asked = visitor.send(visitor.steps(form, *cards), counts(180, 0, 45))
    assert ("trump hearts" in asked.offered, table.deals) == (True, [])
    visitor.steps(asked, "trump hearts", "save")
    assert {"player": 0, "kind": "bela"} in table.deals[0]["melds"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"taker": "1"}, "By the bids the taker is Anna, not Gergő."),
        ({"trump": "bells"}, "By the bids the trumps are leaves."),
        ({"dealer": "0"}, "By the bids the taker is Gergő, not Anna."),
    ],
)
def test_bids_do_not_overrule_the_fields_in_silence(visitor, table, form, change, words):
    page = visitor.steps(form, "upcard Kl", "bid take")
    told = visitor.send(page, counts(60, 71, 22) | change)
    assert (words in told.text, table.deals) == (True, [])
    visitor.steps(told, "clear bids", "save")
    assert {key: str(table.deals[0][key]) for key in change} == change


@pytest.mark.parametrize(
    ("steps", "last", "name"),
    [
        (["view board", "meld 0 bela"], "meld 1 run.4", "kvart"),
        (["view board", "meld 0 bela"], "trump bells", "trumps"),
        (["view board", "trump hearts"], "taker 2", "taker"),
        (["view board", "meld 0 run.3", "meld 1 run.3"], "detail 0 run.3.O 0", "answer"),
        (["view board", "meld 0 run.3"], "withdraw 0 run.3", "removal"),
        (["view bids", "upcard Kl"], "bid take", "take"),
        (["view bids", "upcard Kl", "bid take"], "clear bids", "removal"),
        (["view hands 0", *HAND], "clear hand 0", "removal"),
        (["trump bells", "play Ah"], "play 7h", "VII of hearts"),
    ],
)
def test_undo_names_the_last_step_and_takes_it_back(visitor, table, form, steps, last, name):
    page = visitor.steps(visitor.send(form, counts(57), do="show"), *steps)
    playing = table.playing
    further = visitor.steps(page, last)
    assert f"Undo {name}" in further.text
    ignored = {"csrf_token": ""}
    assert visitor.steps(further, "undo").fields | ignored == page.fields | ignored
    assert table.playing == playing


def test_undo_reaches_the_deal_before_only_when_nothing_of_this_one_is_left(visitor, table):
    def undoes_the_game(page):
        return "hidden" not in next(attrs for _, attrs in page.tags if "data-unless-begun" in attrs)

    table.add("a", FAILED)
    table.play({"taker": 1, "melds": [{"player": 0, "kind": "run", "length": 4}]})
    page = visitor.get(table.game_url)
    for name in ("kvart", "taker"):
        assert (f"Undo {name}" in page.text, undoes_the_game(page)) == (True, False)
        page = visitor.steps(page, "undo")
    assert ("Undo Deal 1" in page.text, undoes_the_game(page)) == (True, True)
    assert (table.playing, len(table.deals)) == (None, 1)


def test_a_note_that_is_too_long_comes_back_in_the_form(visitor, form):
    refused = visitor.send(form, counts(60, 71, 22), note="x" * 5000)
    assert (refused.status, refused.fields["points-1"]) == (422, "71")


def test_a_rename_does_not_disturb_an_open_form(visitor, table, form):
    visitor.send(visitor.get(f"{table.game_url}/setup/name"), old="Anna", new="Panni")
    assert table.game()["report"]["players"][0] == "Panni"
    visitor.send(form, counts(90, 20, 25))
    assert table.totals == [90, 20, 25]


def test_a_correction_leaves_the_tables_way_of_counting(visitor, table):
    table.add("a", {"taker": 0, "card_points": [30, 41, 66], "last_trick": 2})
    visitor.send(visitor.get(f"{table.game_url}/deals/a/entry"), counts(31))
    assert table.deals[0]["card_points"] == [31, 41, 66]
    assert "mode" not in visitor.get(f"{table.game_url}/entry").fields


def test_correcting_an_unchecked_deal(visitor, table):
    table.add("a", {"taker": 0, "counts": [9, 7, 2], "unchecked": True})
    form = visitor.get(f"{table.game_url}/deals/a/entry")
    assert (visitor.send(form).path, table.game()["revision"]) == (table.game_url, 2)
    refused = visitor.send(form, counts(10))
    assert (refused.status, "anyway" in refused.offered) == (422, True)
    visitor.send(refused, counts(99))
    assert (table.totals, "unchecked" in table.deals[0]) == ([99, 7, 2], False)


def test_a_penalty_stays_one_when_it_is_moved(visitor, table):
    table.add("a", {"adjust": [0, -50, 0]})
    form = visitor.get(f"{table.game_url}/deals/a/entry")
    assert (visitor.send(form).path, table.game()["revision"]) == (table.game_url, 2)
    visitor.send(form, counts("", "", 50))
    assert table.totals == [0, 0, -50]


def test_a_penalty_does_not_turn_the_dealer_back(visitor, table):
    form = visitor.get(f"{table.game_url}/adjustment")
    table.add("a", FAILED)
    for _ in range(2):
        assert visitor.send(form, counts(20)).path == table.game_url
    assert (table.totals, table.game()["report"]["next_dealer"]) == ([-91, 71, 22], 0)


def test_totals_from_paper_become_the_totals_however_often_they_are_sent(visitor, table):
    table.add("a", FAILED)
    first, second = (visitor.get(f"{table.game_url}/adjustment?carry=1") for _ in range(2))
    for form in (first, first, second):
        assert visitor.send(form, counts(200, 0, 120)).path == table.game_url
    assert (table.totals, len(table.deals)) == ([200, 0, 120], 2)


def test_a_known_hand_shows_its_legal_cards_and_a_missed_card_goes_in(visitor, form):
    hand = (f"hand 1 {card}" for card in HANDS[1].split())
    page = visitor.steps(form, "trump hearts", *hand, "view tricks", "play Uh")
    marked = {a["value"]: a["class"] for _, a in page.tags if a.get("value", "")[:5] == "play "}
    assert len(marked) == 9
    assert {value for value, mark in marked.items() if mark == "legal"} == {"play Ah", "play Xh"}
    page = visitor.steps(page, "play 8h", "view missed 1")
    page = visitor.steps(page, "missed 1 Xh", "view tricks 1")
    assert "Instead of the X of hearts?" in page.text


def test_a_few_cards_show_a_meld_and_a_pile_shows_their_worth(visitor, table, form):
    page = visitor.steps(form, "trump hearts", "hand 1 7a", "hand 1 8a", "hand 1 9a", "view pile")
    assert table.playing["melds"] == [
        {"player": 1, "kind": "run", "length": 3, "top": "9", "suit": "acorns"}
    ]
    assert ("Trumps" in page.text, '<b class="worth">14</b>' in page.html) == (True, True)


@pytest.mark.parametrize("do", ["meld 0 bela", "save"])
def test_an_outage_is_told_and_loses_nothing(make_app, monkeypatch, do):
    def failing():
        raise Refusal(next(iter(Unavailable)))

    app = make_app()
    visitor = Visitor(app)
    form = visitor.get(f"{visitor.new_table(record([])).game_url}/entry?taker=0")
    monkeypatch.setattr(app.extensions["scorekeeper"].database, "writing", failing)
    told = visitor.send(form, counts(60, 71, 22), do=do)
    assert (told.status, told.fields["points-1"]) == (503, "71")


def test_an_insert_whose_place_was_removed_can_still_be_written(visitor, table):
    table.add("a", MADE)
    insert = visitor.get(f"{table.game_url}/entry?taker=0&before=a")
    table.client.delete(f"{table.api}/deals/a?revision=2")
    told = visitor.send(insert, counts(90, 20, 20))
    assert ("has been removed" in told.text, table.deals) == (True, [])
    visitor.send(told)
    assert table.totals == [90, 20, 20]


def test_a_deal_that_was_on_the_board_is_not_doubled_from_the_outbox(app, visitor, table, form):
    visitor.send(form, counts(90, 20, 20))
    other = Visitor(app)
    page = other.get(f"{table.game_url}/entry?taker=0")
    waiting = [page.fields | counts(90, 20, 20) | {"waited": "60"}]
    told = other.send(page, waiting=json.dumps(waiting))
    assert ("has just written" in told.text, len(table.deals)) == (True, 1)


@pytest.mark.parametrize("answer", [{}, {"mode": "card_points", "last_trick": 0}])
def test_a_table_is_asked_once_who_adds_the_melds(app, visitor, table, form, answer):
    def asks(page):
        return page.html.index('name="mode"') < page.html.index('id="view-more"')

    assert (asks(form), "mode" in form.fields) == (True, False)
    visitor.send(form, counts(80, 45, 20) | answer)
    elsewhere = Visitor(app).get(table.game_url)
    assert (asks(elsewhere), elsewhere.fields["mode"]) == (False, answer.get("mode", "counts"))


@pytest.mark.parametrize("waited", ["", "600"])
@pytest.mark.parametrize(
    ("answer", "totals"), [("save 2 25", [80, 40, 25]), ("sure", [-225, 40, 225])]
)
def test_a_doubled_digit_is_asked_about(visitor, table, form, waited, answer, totals):
    waiting = [form.fields | counts(80, 40, 225) | {"waited": waited}]
    asked = visitor.send(form, waiting=json.dumps(waiting))
    assert ("225, or 25?" in asked.text, answer in asked.offered, table.deals) == (True, True, [])
    visitor.send(asked, waiting=json.dumps([asked.fields | {"do": answer, "waited": waited}]))
    assert table.totals == totals


@pytest.mark.parametrize(
    ("steps", "typed"),
    [
        ([], (88, 44, 22)),
        ([], (110, 60, 45)),
        ([], (90, 44, 50)),
        ([], (80, 40, 125)),
        ([], (110, 100, 70)),
        ([], ("80+42", "40+70", 0)),
        (["meld 0 run.4"], (112, 55, 30)),
    ],
)
def test_a_doubled_digit_that_explains_nothing_is_let_be(visitor, table, form, steps, typed):
    page = visitor.send(visitor.steps(form, *steps), counts(*typed))
    assert page.path == table.game_url


def test_a_sum_that_only_the_melds_can_mend_offers_them(visitor, table, form):
    refused = visitor.send(visitor.steps(form, "meld 0 run.4"), counts(30, 50, 30))
    assert "type 0 30+50" in refused.offered
    visitor.steps(refused, "type 0 30+50", "save")
    assert table.totals == [80, 50, 30]


PILES = ("Uh 9h Ah Xh", "Aa Xa Al Xl Ab", "Xb Ka Kl Kb")


@pytest.mark.parametrize("mode", ["counts", "card_points"])
def test_counted_piles_need_the_last_trick(visitor, table, form, mode):
    cards = (f"pile {seat} {card}" for seat, pile in enumerate(PILES) for card in pile.split())
    page = visitor.send(form, mode=mode, taker=1, trump="hearts", do="show")
    page = visitor.steps(page, *cards)
    assert "Choose who won the last trick" in page.text
    asked = visitor.send(page)
    assert (asked.status, table.deals) == (422, [])
    visitor.send(asked, last_trick=1)
    assert table.totals == [55, 63, 22]


def test_a_typed_whole_count_has_the_last_trick_already(visitor, table, form):
    page = visitor.steps(form, "trump hearts", *(f"pile 0 {card}" for card in PILES[0].split()))
    asked = visitor.send(page, {"points-1": "50", "points-2": "40"})
    visitor.send(asked, last_trick=1)
    assert table.totals == [55, 50, 40]


@pytest.mark.parametrize("undone", [1, 3])
def test_a_phone_knows_its_own_deals_after_an_undo(visitor, table, undone):
    def all_passed():
        return visitor.send(visitor.get(f"{table.game_url}/entry"), do="redeal")

    for _ in range(undone + 1):
        all_passed()
    for _ in range(undone):
        visitor.press(f"{table.game_url}/undo", revision=table.game()["revision"])
    assert (all_passed().path, len(table.deals)) == (table.game_url, 2)


def test_a_carry_over_is_corrected_as_totals(visitor, table):
    table.add("a", MADE)
    visitor.send(visitor.get(f"{table.game_url}/adjustment?carry=1"), counts(400, 200, "-35"))
    carried = table.deals[-1]
    assert (carried["carried"], carried["id"].startswith("carry")) == (True, False)
    form = visitor.get(f"{table.game_url}/deals/{carried['id']}/entry")
    assert [form.fields[name] for name in ("points-0", "points-2", "signs-2")] == ["400", "35", "-"]
    visitor.send(form, counts(410))
    assert (table.totals, table.deals[-1]["carried"]) == ([410, 200, -35], True)


def test_a_change_that_ends_the_game_or_takes_its_winner_away_says_so(visitor, table):
    def corrected(*typed):
        return visitor.send(visitor.get(f"{table.game_url}/deals/a/entry"), counts(*typed)).text

    table.add("paper", {"adjust": [420, 420, 0]})
    table.add("a", {"taker": 2, "counts": [40, 40, 60]})
    assert "this change" not in corrected(45, 40, 60).lower()
    assert "This change ends the game. Winner: Anna." in corrected(85, 40, 20)
    assert "the winner is Gergő, and not Anna." in corrected(40, 85, 20)
    removed = visitor.press(f"{table.game_url}/deals/a/remove", revision=table.game()["revision"])
    assert "Gergő has not won, and the game goes on." in removed.text
