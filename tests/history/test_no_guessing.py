"""Cases in which a guess from names, clocks or ids would write a wrong sheet."""

import pytest

from tests.history.copies import PLAYERS, WINNING, Copy, Outbox, accepted, deal, upload
from tests.visitor import Visitor

FOUR = [*PLAYERS, "Dóra"]


def test_a_dealer_set_by_hand_and_those_after_it_stay(app):
    table = Copy.begun(app, players=FOUR, rules={"dealer_talon": "writes_only"})
    third = {"taker": 0, "counts": [82, 30, 20, 30]}
    phone = Outbox(table).add(
        {"taker": 1, "counts": [20, 82, 30, 30]}, {"taker": 2, "counts": [30, 20, 82, 30]}, third
    )
    # Anna's 60 beats the taker's 50, unless she is the dealer.
    table.write(third | {"dealer": 2}, {"taker": 1, "counts": [60, 50, 32, 20]})
    phone.deliver()
    assert not table.questions
    assert table.dealers() == [0, 1, 2, 3]
    assert [each["failed"] for each in table.game()["report"]["deals"]] == [False] * 3 + [True]


def test_the_deal_passes_on_in_turn_from_where_two_copies_parted(ours, theirs):
    ours.write(deal(63), deal(64))
    theirs.write(deal(64), deal(65))
    ours.take(theirs)
    assert ours.firsts() == [61, 62, 63, 64, 65]
    assert ours.dealers() == [0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("pick", "firsts"),
    [("ours", [70, 61, 62]), ("theirs", [61, 70, 62]), ("both", [70, 61, 70, 62])],
)
def test_a_forgotten_deal_inserted_in_two_places_is_asked_about(ours, theirs, pick, firsts):
    ours.insert(0, deal(70))
    theirs.insert(1, deal(70))
    ours.take(theirs)
    question = ours.question()
    assert question.picks == [["ours", "theirs", "both"]]
    question.answer(pick)
    assert ours.firsts() == firsts


def test_a_substitute_in_one_game_takes_no_other(ours):
    ours.write(WINNING)
    theirs = ours.copy()
    ours.press("again")
    theirs.setup("name", old="Csaba", new="Dóra", only_this_game="y")
    ours.upload(theirs.client.get(f"{theirs.game_url}/game.json").json)
    assert ours.players() == [["Anna", "Béla", "Dóra"], PLAYERS]


def test_the_preselected_ticks_drop_and_double_no_deal(app):
    played = [{"taker": n % 3, "counts": [60 + n, 50 - n, 30 + 2 * n]} for n in range(5)]
    mistyped = {"taker": 2, "counts": [62, 84, 34]}
    table = Copy.begun(app)
    phone = Outbox(table).add(mistyped, played[3], played[4])
    table.write(*played[:3])
    phone.deliver()
    table.question().answer()
    assert [each["counts"] for each in table.deals] == [each["counts"] for each in played]


def test_a_person_says_which_of_two_deals_came_first(ours, theirs):
    ours.write(deal(63, 1), deal(64, 1))
    theirs.write(deal(65, 2))
    ours.take(theirs)
    question = ours.question()
    question.move_up(2)
    question.answer()
    assert ours.firsts() == [61, 62, 63, 65, 64]


@pytest.mark.parametrize(("pick", "dealers"), [("ours", [1, 2]), ("theirs", [2, 0])])
def test_the_answer_about_the_first_dealer_reaches_the_deals(ours, theirs, pick, dealers):
    ours.setup("dealer", first_dealer="1")
    theirs.setup("dealer", first_dealer="2")
    ours.take(theirs)
    assert ours.question().picks == [["ours", "theirs"]]
    ours.question().answer(pick)
    assert (ours.record()["first_dealer"], ours.dealers()) == (dealers[0], dealers)


@pytest.mark.parametrize("end", ["phone", "server"])
@pytest.mark.parametrize("answer", ["write", "separate"])
def test_an_answer_at_one_end_closes_the_question_at_the_other(ours, keep, end, answer):
    ours.write(WINNING)
    phone = keep(ours)
    for copy, first_dealer, first in ((ours, "1", 63), (phone, "2", 64)):
        copy.press("again")
        copy.setup("dealer", number=2, first_dealer=first_dealer)
        copy.write(deal(first), number=2)
    phone.sync()
    assert len(ours.questions) == len(phone.questions) == 1
    (phone if end == "phone" else ours).question().answer(answer=answer)
    phone.sync()
    assert ours.questions == phone.questions == []
    sheets = [[game["deals"] for game in copy.export()["games"]] for copy in (ours, phone)]
    assert sheets[0] == sheets[1]
    assert len(sheets[0]) == (3 if answer == "separate" else 2)


def test_an_edited_export_is_checked_after_a_house_rule_has_changed(ours):
    ours.setup("rules", lesser_melds="all")
    file = ours.export()
    file["games"][0]["deals"][0]["counts"] = [7, 5, 3]
    assert ours.upload(file).status == 422
    assert ours.firsts() == [61, 62]


def test_no_id_has_a_meaning(ours):
    assert ours.add("carry-1", {"adjust": [0, -20, 0]}).status_code == 201
    for copy in (ours, ours.copy()):
        text = copy.open("/games/1/deals/carry-1").text
        assert "Penalty" in text
        assert "Carried over" not in text


def test_joining_an_older_copy_brings_back_no_deleted_game(ours):
    ours.write(WINNING)
    ours.press("again")
    older = ours.copy()
    ours.form("/games/1/delete")
    older.form("/join", link=ours.key, confirmed="1")
    assert [game["number"] for game in ours.export()["games"]] == [2]
    assert older.open().path == ours.url


def test_two_tables_keep_their_namesakes_apart_when_one_was_renamed(app):
    one, other = Copy.begun(app, deal(61)), Copy.begun(app, deal(62))
    other.rename("Anna", "Kis Anna")
    file = other.export()
    third = Copy.begun(app, deal(63))
    third.upload(file)
    one.form("/join", link=other.key, confirmed="1")
    assert sorted(one.players()) == sorted(third.players()) == [PLAYERS, ["Kis Anna", *PLAYERS[1:]]]


def test_deals_after_the_end_stay_uncounted_until_they_are_moved(ours):
    Outbox(ours).add(WINNING, deal(63), deal(64)).deliver()
    counted = [each["counted"] for each in ours.game()["report"]["deals"]]
    assert counted == [True, True, True, False, False]
    assert "Move them to the next game" in ours.open("/games/1").text
    ours.press("again")
    ours.write(deal(63), number=2)
    assert ours.press("move-on").path == f"{ours.url}/games/2"
    assert (ours.firsts(1), ours.firsts(2)) == ([61, 62, 600], [63, 64])
    assert not ours.questions


def test_the_next_game_says_that_an_answer_has_reopened_the_last(ours, theirs):
    ours.write(WINNING)
    ours.press("again")
    theirs.write(deal(60))
    ours.take(theirs)
    assert "unfinished again" not in ours.open("/games/2").text
    ours.question().answer("theirs")
    assert "Game 1 is unfinished again" in ours.open("/games/2").text


def test_merging_two_people_asks_first_and_can_be_taken_back(ours):
    ours.form("/new", {"names-0": "Ana"})
    asked = ours.rename("Ana", "Anna")
    assert "Are they one person?" in asked.text
    assert ours.players()[1][0] == "Ana"
    accepted(ours.visitor.send(asked, merge="1"))
    assert ours.players() == [PLAYERS, PLAYERS]
    assert ours.game(2)["revision"] == 1
    ours.visitor.press(ours.open("/people").forms[1]["action"])
    assert ours.players() == [PLAYERS, ["Ana", *PLAYERS[1:]]]


def test_the_start_page_offers_the_table_that_holds_a_files_games(ours, theirs):
    theirs.write(deal(63))
    ours.open()
    offer = upload(ours.visitor, theirs.export())
    (button,) = (attrs["formaction"] for _, attrs in offer.tags if "formaction" in attrs)
    assert ours.visitor.send(offer, to=button).path == ours.url
    assert ours.firsts() == [61, 62, 63]
    assert ours.visitor.send(offer).path != ours.url


def test_every_phone_counts_the_same_deals_in_question_and_a_watcher_is_told(ours, keep):
    phone = keep(ours)
    ours.write(deal(63, 1))
    phone.write(deal(64, 2), deal(65, 2))
    phone.sync()
    for copy in (ours, phone):
        assert "deals waiting for your answer: 3" in copy.open("/games/1").text
    watching = Visitor(ours.client.application).get(f"/t/{ours.watch_key}/games/1")
    assert "a question is open" in watching.text
    assert "/choices/" not in watching.html


def test_undo_of_an_import_reaches_a_kept_phone_and_costs_the_source_nothing(ours, theirs, keep):
    phone = keep(ours)
    theirs.write(deal(63))
    ours.take(theirs)
    phone.sync()
    ours.press("undo")
    phone.sync()
    theirs.take(ours)
    assert (ours.firsts(), phone.firsts(), theirs.firsts()) == ([61, 62], [61, 62], [61, 62, 63])


def test_undo_of_an_answer_asks_again_at_both_ends(ours, keep):
    phone = keep(ours)
    ours.write(deal(63))
    phone.write(deal(64))
    phone.sync()
    ours.question().answer("ours")
    phone.sync()
    ours.press("undo")
    phone.sync()
    assert len(ours.questions) == len(phone.questions) == 1
    phone.question().answer("theirs")
    phone.sync()
    assert ours.firsts() == phone.firsts() == [61, 62, 64]
    assert ours.questions == phone.questions == []
