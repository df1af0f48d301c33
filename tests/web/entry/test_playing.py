"""The deal being played: in the API, on the board, and between two scorers."""

import re

import pytest
from lxml import html

from tests.routes import routes
from tests.samples import FAILED, HANDS, MADE, PENALTY
from tests.simulator import record
from tests.visitor import Visitor, counts

TERC = {"player": 0, "kind": "run", "length": 3}
BELA = {"player": 1, "kind": "bela"}
OPEN = {"taker": 1, "melds": [TERC, TERC | {"player": 2}]}
SWAP = {"order-1": 2, "order-2": 1}


@pytest.fixture
def table(visitor):
    return visitor.new_table(record([FAILED | {"id": "only"}]))


@pytest.fixture
def phones(app, table):
    return [(each, each.get(f"{table.game_url}/entry")) for each in (Visitor(app), Visitor(app))]


def test_it_changes_the_etag_and_nothing_else(table):
    before = table.client.get(table.api)
    put = table.play(OPEN)
    assert put.json == before.json | {"playing": OPEN | {"dealer": 0}}
    for seen, status in ((before, 200), (put, 304)):
        headers = {"If-None-Match": seen.headers["ETag"]}
        assert table.client.get(table.api, headers=headers).status_code == status
    ended = table.client.delete(f"{table.api}/playing")
    assert (ended.json, before.json["playing"]) == (before.json, None)
    assert ended.headers["ETag"] != put.headers["ETag"]


@pytest.mark.parametrize(
    ("deal", "revision", "code"),
    [
        (OPEN, 7, "stale"),
        (MADE, 1, "bad_record"),
        ({"redeal": True}, 1, "bad_record"),
        ({"melds": [BELA, BELA | {"player": 0}]}, 1, "bad_meld"),
        ({"hands": ["Ah", None, None]}, 1, "bad_hand"),
        ({"taker": 0, "upcard": "Kl", "bids": ["take"]}, 1, "bad_bid"),
    ],
)
def test_what_cannot_be_is_refused(table, deal, revision, code):
    assert (table.play(deal, revision).json["error"]["code"], table.playing) == (code, None)


@pytest.mark.parametrize(("deal", "ends"), [(MADE, 1), ({"redeal": True}, 1), (PENALTY, 0)])
def test_a_deal_ends_it_and_a_penalty_or_correction_does_not(table, deal, ends):
    table.play(OPEN)
    assert table.client.put(f"{table.api}/deals/only", json={"revision": 1, "deal": MADE}).json[
        "playing"
    ]
    assert (table.add("next", deal).json["playing"] is None) == ends


@pytest.mark.parametrize(("given", "dealer"), [({}, 2), ({"dealer": 0}, 0)])
def test_its_dealer_follows_the_game_unless_given(table, given, dealer):
    table.play(OPEN | given)
    assert table.client.delete(f"{table.api}/deals/only?revision=1").status_code == 200
    assert table.playing["dealer"] == dealer


def test_it_moves_with_a_mended_seating_and_so_does_an_open_entry(visitor, table):
    table.play({"taker": 1, "melds": [BELA]})
    form = visitor.get(f"{table.game_url}/entry")
    visitor.send(visitor.get(f"{table.game_url}/setup/seating"), SWAP)
    assert (table.playing["taker"], table.playing["melds"]) == (2, [BELA | {"player": 2}])
    table.play(table.playing | {"taker": 0, "melds": []})
    visitor.steps(form, "meld 0 run.3")
    assert (table.playing["taker"], table.playing["melds"]) == (0, [TERC])


def test_a_watcher_sees_the_melds_and_nothing_that_depends_on_a_hand(app, visitor, table):
    def watched(hands):
        put = table.play({"taker": 1, "trump": "hearts", "hands": hands, "melds": [TERC]})
        assert put.status_code == 200
        paths = [p for _, p in routes(app, table.watch_key, {"GET"}) if table.watch_key in p]
        answers = {path: watcher.client.get(path) for path in paths if ".pdf" not in path}
        return {path: re.sub(rb'data-stamp="\w+"', b"", a.data) for path, a in answers.items()}

    watcher = Visitor(app)
    assert watched([HANDS[0], None, None]) == watched([HANDS[1], None, HANDS[2]])
    assert table.playing["hands"] == [HANDS[1], None, HANDS[2]]
    assert "terc" in watcher.get(f"/t/{table.watch_key}/games/1").text


def test_two_scorers_add_to_the_same_deal(table, phones):
    (anna, hers), (gergo, his) = phones
    hers = anna.steps(hers, "taker 1", "meld 0 run.3")
    gergo.steps(his, "meld 1 bela", "trump bells")
    anna.send(hers, counts(30, 60, 25), mode="card_points", last_trick=1)
    assert table.deals[-1].items() >= {"trump": "bells", "melds": [TERC, BELA]}.items()
    assert table.playing is None


def test_a_step_sent_again_after_a_lost_answer_counts_once(table, phones):
    for _ in range(2):
        phones[0][0].steps(phones[0][1], "meld 0 run.3")
    assert table.playing["melds"] == [TERC]


def test_a_change_that_kept_the_id_reaches_the_entry(table, phones):
    anna, page = phones[0]
    page = anna.steps(page, "meld 0 run.3")
    table.play(table.playing | {"melds": [TERC, BELA]})
    anna.steps(page, "taker 1")
    assert table.playing["melds"] == [TERC, BELA]


def test_a_deal_that_has_waited_takes_nothing_from_the_one_on_the_table(table, phones):
    table.play({"trump": "bells", "melds": [BELA]})
    phones[0][0].send(phones[0][1], counts(30, 90, 25), taker=1, waited=600)
    assert table.deals[-1].keys() == {"id", "dealer", "taker", "counts"}


@pytest.mark.parametrize(("answer", "melds"), [("meld 1 bela", [TERC, BELA]), ("sure", [TERC])])
def test_card_points_that_have_waited_ask_about_a_meld_from_another_phone(
    table, phones, answer, melds
):
    (anna, hers), (gergo, his) = phones
    hers = anna.steps(hers, "taker 1", "meld 0 run.3")
    gergo.steps(his, "meld 1 bela")
    asked = anna.send(hers, counts(30, 40, 25), mode="card_points", last_trick=2, waited=60)
    assert "Another phone has entered the Béla (Gergő)." in asked.text
    assert (answer in asked.offered, len(table.deals)) == (True, 1)
    answered = anna.send(asked, do=answer, mends=1)
    if answer != "sure":
        anna.send(answered)
    assert table.deals[-1]["melds"] == melds


def test_a_deal_that_has_waited_gives_its_open_question_as_the_reason(table, phones):
    anna, hers = phones[0]
    hers = anna.steps(hers, "taker 1", "meld 0 run.3", "meld 2 run.3")
    refused = anna.send(hers, counts(30, 90, 25), waited=60)
    (reason,) = html.fromstring(refused.html).xpath("//*[@data-reason]")
    assert reason.text_content() == "Anna, terc: what is its top card?"


def test_a_terc_that_two_scorers_tap_at_once_counts_once(table, phones):
    (anna, hers), (gergo, his) = phones
    anna.steps(hers, "meld 0 run.3")
    his = gergo.steps(his, "meld 0 run.3")
    assert table.playing["melds"] == [TERC]
    gergo.steps(his, "meld 0 run.3")
    assert table.playing["melds"] == [TERC, TERC]


def test_cancelling_elsewhere_takes_nothing_from_a_deal_being_counted(table, phones):
    (anna, hers), (gergo, _) = phones
    hers = anna.steps(hers, "taker 1", "meld 1 bela")
    gergo.press(f"{table.game_url}/playing/end")
    assert table.playing is None
    anna.send(hers, counts(30, 110, 25))
    assert table.deals[-1]["melds"] == [BELA]


def test_a_meld_tapped_after_the_deal_was_counted_elsewhere_begins_the_next(table, phones):
    anna, page = phones[0]
    page = anna.steps(page, "meld 1 bela")
    table.add("theirs", MADE)
    anna.steps(page, "meld 0 run.3")
    assert table.playing["melds"] == [TERC]


def test_a_note_reaches_the_phone_that_saves_the_deal(table, phones):
    (anna, hers), (gergo, his) = phones
    anna.send(hers, note="late", do="taker 1")
    gergo.send(gergo.steps(his, "meld 1 bela"), counts(30, 110, 25))
    assert table.deals[-1]["note"] == "late"


@pytest.mark.parametrize("view", ["board", "more", "bids"])
def test_a_second_all_passed_is_asked_about_on_whichever_screen(table, phones, view):
    (anna, hers), (gergo, _) = phones
    anna.send(hers, do="redeal")
    asked = gergo.send(gergo.steps(gergo.get(table.game_url), f"view {view}"), do="redeal")
    assert (asked.fields["view"], asked.offered.count("redeal another")) == (view, 1)
    gergo.send(asked, do="redeal another")
    assert [deal.get("redeal") for deal in table.deals] == [None, True, True]
