"""Faults that the random evenings of test_model.py have found."""

import json
from contextlib import closing

import pytest

from scorekeeper.pocket.phone import Phone
from tests.sync.model.places import Copy, Kept
from tests.sync.places import Place, deal
from tests.visitor import counts

WINNING = deal(570)


def write_ticked(place, page, **picks):
    assert "/choices/" in page.path
    place.visitor.send(page, picks, answer="write")


def test_a_deal_that_waited_keeps_its_place_before_one_typed_later(visitor):
    here = Place.begun(visitor)
    there, fields = here.copy(), visitor.get(f"{here.game_url}/entry?taker=0").fields
    there.write(deal(80, taker=1))
    waited = fields | counts(70, 50, 30) | {"waited": "600"}
    visitor.press(f"{here.game_url}/entry", waiting=json.dumps([waited]))
    write_ticked(there, there.take(here))
    assert there.firsts() == [70, 80]


def test_a_rename_that_waits_in_a_conflict_does_not_double_the_next_game(visitor):
    here = Place.begun(visitor, deal(70), WINNING)
    there = here.copy()
    here.correct(0, deal(71))
    there.correct(0, deal(72))
    there.setup("name", old="Csaba", new="Csabi")
    for each in (here, there):
        each.press("again")
    write_ticked(here, here.take(there))
    assert here.players() == [["Anna", "Béla", "Csabi"]] * 2


def test_copies_that_play_again_in_other_seats_follow_each_other(visitor):
    here = Place.begun(visitor, WINNING)
    there = here.copy()
    there.setup("seating", {"order-0": "1", "order-1": "2", "order-2": "0"})
    for each in (here, there):
        each.press("again")
    for target in (701, 501):
        there.setup("rules", number=2, target=target)
        here.take(there)
        assert not here.asks
        assert here.game(2)["record"]["rules"]["target"] == target
    assert here.players() == [["Béla", "Csaba", "Anna"]] * 2


def test_a_third_copys_waiting_rename_does_not_double_the_next_game(visitor):
    here = Place.begun(visitor, deal(70), WINNING)
    there, third = here.copy(), here.copy()
    here.correct(0, deal(71))
    third.correct(0, deal(72))
    third.setup("name", old="Csaba", new="Csabi")
    question = here.take(third).path
    for each in (here, there):
        each.press("again")
    here.take(there)
    write_ticked(here, visitor.get(question))
    assert here.players() == [["Anna", "Béla", "Csabi"]] * 2


def test_a_files_deals_for_a_game_deleted_meanwhile_stay_out_of_the_next_game(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    here.write(WINNING)
    there.write(deal(70, taker=1))
    question = here.take(there)
    here.press("again")
    here.form("/games/1/delete")
    (line,) = (name for name in question.fields if name.startswith("pick-"))
    write_ticked(here, question, **{line: "theirs"})
    assert (here.firsts(1), here.firsts(2)) == ([70], [])


def test_a_deal_that_only_arrives_while_a_question_is_open_can_be_unticked(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    there.write(deal(80, taker=1))
    here.write(deal(70))
    question = here.take(there).path
    fields = visitor.get(f"{here.game_url}/entry?taker=1").fields
    waited = fields | counts(81, 40, 35) | {"waited": "60"}
    visitor.press(f"{here.game_url}/entry", waiting=json.dumps([waited]))
    assert f'name="pick-{fields["deal_id"]}"' in visitor.get(question).html


def test_undoing_the_correction_that_settled_a_conflict_asks_again(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    here.write(deal(71))
    there.write(deal(70))
    question = here.take(there).path
    here.form(f"/games/1/deals/{here.deals[0]['id']}/entry", counts(*deal(70)["counts"]), do="save")
    for button, first, asks in (("undo", 71, True), ("redo", 70, False), ("undo", 71, True)):
        here.press(button)
        assert (here.firsts(), here.asks) == ([first], asks)
    write_ticked(here, visitor.get(question), **{f"pick-{here.deals[0]['id']}": "theirs"})
    assert here.firsts() == [70]


def test_undoing_the_merge_that_settled_a_conflict_asks_again(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    here.write(deal(70))
    there.write(deal(80, taker=1))
    here.take(there)
    write_ticked(there, there.take(here), **{f"pick-{there.deals[0]['id']}": "both"})
    here.take(there)
    assert (sorted(here.firsts()), here.asks) == ([70, 80], False)
    here.press("undo")
    assert (here.firsts(), here.asks) == ([70], True)


@pytest.mark.parametrize("waits_in_a_conflict", [True, False])
def test_a_rename_that_arrives_late_goes_on_to_the_newest_name(visitor, waits_in_a_conflict):
    here = Place.begun(visitor, deal(70), WINNING)
    here.press("again")
    there = here.copy()
    there.form("/people", old="Béla", new="Béci")
    if waits_in_a_conflict:
        here.correct(0, deal(71))
        there.correct(0, deal(72))
        question = here.take(there).path
    else:
        here.upload(there.game(2)["record"])
    here.form("/people", old="Béci", new="Béla bácsi")
    if waits_in_a_conflict:
        write_ticked(here, visitor.get(question))
    else:
        here.take(there)
    there.take(here)
    assert here.players() == there.players() == [["Anna", "Béla bácsi", "Csaba"]] * 2


def test_a_rename_does_not_double_the_next_game_when_the_one_before_is_deleted(visitor):
    here = Place.begun(visitor, WINNING)
    there = here.copy()
    for each in (here, there):
        each.press("again")
    there.form("/people", old="Béla", new="Béci")
    there.form("/games/1/delete")
    here.take(there)
    assert [names[1] for names in here.players()] == ["Béla", "Béci"]


def test_ending_a_game_that_was_won_elsewhere_does_not_end_the_next_one(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    here.write(WINNING)
    here.press("again")
    there.write({"adjust": [0, 0, 0], "ends": True})
    write_ticked(here, here.take(there))
    assert here.firsts(2) == []
    assert [each["counted"] for each in here.game()["report"]["deals"]] == [True, False]


@pytest.mark.parametrize(("waited", "lines"), [(600, [2]), (0, [1, 1])])
def test_a_deal_that_was_typed_before_the_table_ended_the_game_counts(visitor, waited, lines):
    here = Place.begun(visitor)
    fields = visitor.get(f"{here.game_url}/entry?taker=0").fields
    here.write({"adjust": [0, 0, 0], "ends": True})
    waiting = fields | counts(70, 50, 30) | {"waited": str(waited)}
    write_ticked(here, visitor.press(f"{here.game_url}/entry", waiting=json.dumps([waiting])))
    assert [len(game["deals"]) for game in here.export()["games"]] == lines
    assert here.totals == ([70, 50, 30] if waited else [0, 0, 0])


def test_two_new_names_for_one_player_are_asked_about_after_both_played_again(visitor):
    here = Place.begun(visitor, WINNING)
    there = here.copy()
    for each, name in ((here, "Béci"), (there, "Béla bácsi")):
        each.press("again")
        each.form("/people", old="Béla", new=name)
    write_ticked(here, here.take(there), **{"pick-:name1": "theirs"})
    assert here.players() == [["Anna", "Béla bácsi", "Csaba"]] * 2


@pytest.mark.parametrize(
    ("only", "names"), [({}, ["Csabika"] * 2), ({"only_this_game": "y"}, ["Csabi", "Csabika"])]
)
def test_a_rename_does_not_wait_for_a_question(visitor, only, names):
    here = Place.begun(visitor, WINNING)
    here.press("again")
    there = here.copy()
    here.write(deal(70), number=2)
    there.write(deal(71), number=2)
    there.form("/people", old="Csaba", new="Csabi")
    question = here.take(there).path
    assert (here.players(), here.firsts(2)) == ([["Anna", "Béla", "Csabi"]] * 2, [70])
    here.setup("name", number=2, old="Csabi", new="Csabika", **only)
    write_ticked(here, visitor.get(question))
    there.take(here)
    assert here.players() == there.players() == [["Anna", "Béla", name] for name in names]


def test_a_rename_does_not_wait_in_a_game_that_a_phone_began_by_itself(app, visitor, tmp_path):
    here = Place.begun(visitor, WINNING)
    with closing(Phone(str(tmp_path), "http://localhost/", compiled=False)) as phone:
        kept = Kept(phone, Copy("server", app, here.key))
        there = Place(kept.visitor, here.key)
        for each, first in ((here, 70), (there, 71)):
            each.press("again")
            each.form("/games/2/entry?taker=0", counts(first, 40, 35), do="save")
        kept.sync()
        there.form("/people", old="Csaba", new="Csabi")
        kept.sync()
    assert (here.players(), here.asks) == ([["Anna", "Béla", "Csabi"]] * 2, True)


def test_a_substitute_in_what_turns_out_to_be_another_game_stays_there(visitor):
    here = Place.begun(visitor, WINNING)
    there = here.copy()
    for each, first in ((here, 70), (there, 71)):
        each.press("again")
        each.write(deal(first), number=2)
    here.take(there)
    there.setup("name", number=2, old="Csaba", new="Dóra", only_this_game="y")
    visitor.send(here.take(there), answer="separate")
    assert [names[2] for names in here.players()] == ["Csaba", "Csaba", "Dóra"]


def test_a_deleted_game_is_known_by_a_copy_that_it_was_once_merged_with(visitor, time_machine):
    here = Place.begun(visitor, WINNING)
    there, third = here.copy(), here.copy()
    for minute, each in enumerate((there, third)):
        time_machine.move_to(f"2030-03-07 18:0{minute}Z")
        each.press("again")
    third.take(there)
    here.take(third)
    here.form("/games/2/delete")
    there.write(deal(70), number=2)
    here.take(there)
    assert [game["number"] for game in here.export()["games"]] == [1, 2]


def test_undoing_and_redoing_a_merge_does_not_bring_back_a_deal_removed_since(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    there.write(deal(70))
    for button in ("undo", "redo"):
        there.press(button)
    here.take(there)
    for button in ("undo", "redo"):
        here.press(button)
    there.press("undo")
    here.take(there)
    assert (here.firsts(), here.asks) == ([], False)


def test_a_phones_rival_deal_is_asked_about_while_another_answer_is_undone(app, visitor, tmp_path):
    here = Place.begun(visitor)
    third = here.copy()
    with closing(Phone(str(tmp_path), "http://localhost/", compiled=False)) as phone:
        kept = Kept(phone, server := Copy("server", app, here.key))
        for each, first in ((here, 70), (third, 71), (Place(kept.visitor, here.key), 72)):
            each.form("/games/1/entry?taker=0", counts(first, 40, 35), do="save")
        write_ticked(here, here.take(third))
        here.press("undo")
        kept.sync()
    assert [each.source for each in server.conflicts()] == ["file", "client"]


def test_a_version_ticked_twice_is_compared_again_with_its_corrected_rival(visitor):
    here = Place.begun(visitor)
    there = here.copy()
    here.write(deal(72))
    there.write(deal(71))
    third, own = there.copy(), f"pick-{here.deals[0]['id']}"
    write_ticked(there, there.take(here), **{f"pick-{there.deals[0]['id']}": "mine"})
    for other in (third, there):
        write_ticked(here, here.take(other), **{own: "mine"})
    assert here.firsts() == [72]
    there.correct(0, deal(70))
    write_ticked(here, here.take(there), **{own: "theirs"})
    assert here.firsts() == [70]
