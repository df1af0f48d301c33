"""A table kept on a phone, and its exchanges with the server."""

import json
import sqlite3
from contextlib import closing

import pytest

from scorekeeper import limits
from scorekeeper.history import keeping
from tests.history.copies import WINNING, Copy, KeptCopy, Outbox, deal, table_file
from tests.simulator import record
from tests.visitor import Visitor

BELA = {"taker": 0, "melds": [{"player": 0, "kind": "bela"}]}
PENALTY = {"adjust": [0, -20, 0]}


def playing(copy, number=1):
    """As it was sent. The API's answer also tells who deals."""
    found = copy.game(number)["playing"]
    return found and {key: value for key, value in found.items() if key != "dealer"}


@pytest.fixture
def server(app):
    return Copy.begun(app, deal(61))


@pytest.fixture
def phone(keep, server):
    return keep(server)


@pytest.fixture(params=["on the phone", "on the server"])
def sides(request, phone, server):
    return (phone, server) if request.param == "on the phone" else (server, phone)


def test_keeping_brings_the_whole_table_and_sends_nothing_back(keep, server):
    server.form("/settings", title="Kedd", zone="Europe/Budapest")
    for number in (1, 2):
        server.press("again", number)
    server.form("/games/2/delete")
    server.set_playing(BELA, 3)
    phone = keep(server)
    assert json.loads(phone.send()[0])["games"] == []
    phone.sync_and_compare()
    assert playing(phone, 3) == BELA
    assert json.loads(phone.phone.kept_keys()) == [server.key]


def test_every_kind_of_change_flows(phone, sides):
    here, there = sides
    for change, expected in (
        (lambda: here.write(deal(62)), [61, 62]),
        (lambda: here.correct(0, deal(70)), [70, 62]),
        (lambda: here.press("undo"), [61, 62]),
        (lambda: here.press("undo"), [61]),
        (lambda: here.remove(0), []),
        (lambda: here.press("undo"), [61]),
    ):
        change()
        phone.sync()
        assert there.firsts() == expected
    here.rename("Anna", "Panni")
    for each in ({"taker": 1}, BELA, None):
        here.set_playing(each)
        phone.sync()
        assert playing(there) == each
    assert there.players() == [["Panni", "Béla", "Csaba"]]
    phone.sync_and_compare()


def test_what_the_other_side_did_can_be_undone(phone, sides):
    here, there = sides
    for change in (lambda: here.write(deal(62)), lambda: here.correct(0, deal(70))):
        change()
        phone.sync()
        there.press("undo")
        phone.sync_and_compare()
        assert here.firsts() == [61]


def test_undo_names_the_deals_that_came_from_the_other_side(phone, server):
    server.write(PENALTY, deal(62), deal(63), deal(64))
    phone.sync()
    assert "Deals 2–4: entered elsewhere" in phone.open("/games/1").text


def test_in_hungarian_each_number_of_a_list_of_deals_is_an_ordinal(phone, server):
    server.insert(0, deal(62))
    server.write(deal(63))
    phone.sync()
    assert "1., 3. menet" in phone.open("/games/1?lang=hu").text


def test_undo_names_no_deal_as_new_that_it_would_leave_on_the_sheet(phone, server):
    for change, name in (
        (lambda: [each.write(deal(62)) for each in (phone, server)], "Two copies merged"),
        (lambda: server.correct(0, deal(70)), "Deal 1 corrected"),
        (lambda: server.insert(0, deal(63)), "Deal 1: entered elsewhere"),
    ):
        change()
        phone.sync()
        assert f"Undo {name}" in phone.open("/games/1").text


@pytest.mark.parametrize("lost", [False, True], ids=["late answer", "lost answer"])
def test_the_phone_goes_on_before_it_has_heard(phone, server, lost):
    for before, after, expected in (
        (lambda: phone.write(deal(62)), lambda: phone.write(deal(63)), [61, 62, 63]),
        (lambda: phone.write(PENALTY), lambda: phone.press("undo"), [61, 62, 63]),
        (lambda: phone.remove(2), lambda: phone.correct(1, deal(70)), [61, 70]),
        (lambda: phone.set_playing(BELA), lambda: phone.set_playing(None), [61, 70]),
        (lambda: phone.set_playing({"taker": 0}), lambda: phone.set_playing(BELA), [61, 70]),
    ):
        before()
        on_its_way = phone.send()
        after()
        being_played = phone.playing
        if not lost:
            phone.hear(*on_its_way)
        phone.sync_and_compare()
        assert (server.firsts(), server.playing) == (expected, being_played)


def test_the_next_deal_being_played_outlives_the_last_one(phone, sides):
    here, there = sides
    here.set_playing(BELA)
    phone.sync()
    for side in sides:
        side.write(deal(62))
    here.set_playing(BELA)
    phone.sync_and_compare()
    assert (there.firsts(), playing(there)) == ([61, 62], BELA)


def test_a_game_and_a_half_offline_while_another_corrects(phone, server):
    phone.write(deal(62))
    assert phone.unsent is None
    phone.phone.note_failure(phone.key, 0)
    phone.write(WINNING)
    phone.press("again")
    phone.write(deal(63), number=2)
    phone.set_playing(BELA, 2)
    server.correct(0, deal(70))
    assert "deals 2–3" in phone.unsent.lower()
    phone.sync_and_compare()
    assert (server.sheets(), playing(server, 2)) == ([[70, 62, 600], [63]], BELA)


def test_both_play_again_after_only_one_has_renamed_a_player(phone, sides):
    here, there = sides
    here.rename("Anna", "Panni")
    for side in sides:
        side.press("again")
        side.write(deal(62), number=2)
    here.write(deal(63), number=2)
    phone.sync_and_compare()
    assert (there.sheets(), there.players()[1][0]) == ([[61], [62, 63]], "Panni")
    there.remove(0, number=2)
    phone.sync_and_compare()
    assert here.firsts(2) == [63]


def test_a_rename_does_not_wait_for_an_open_question(phone, sides):
    for side, first in zip(sides, (62, 63), strict=True):
        side.press("again")
        side.write(deal(first), number=2)
    phone.sync()
    sides[0].rename("Anna", "Panni")
    phone.write(PENALTY, number=2)
    phone.sync()
    assert [names[0] for names in sides[1].players()] == ["Panni", "Panni"]
    phone.server.question().answer("both")
    phone.sync_and_compare()
    assert (phone.current, len(phone.firsts(2))) == (2, 3)


def test_different_new_games_take_the_servers_numbers(phone, server):
    server.start("X", "Y")
    phone.start("P", "Q", "R")
    phone.write(deal(62), number=2)
    phone.sync_and_compare()
    assert (phone.players()[1], phone.current, server.firsts(3)) == (["X", "Y"], 3, [62])


def test_an_old_game_does_not_become_the_current_one(phone, server):
    phone.upload(record([deal(62)], started="2020-01-01"))
    phone.sync_and_compare()
    assert (server.current, server.firsts(2)) == (1, [62])


def test_a_game_is_deleted_and_restored_but_not_over_unseen_deals(phone, sides):
    here, there = sides
    for button, sheets in (("delete", []), ("restore", [[61]])):
        here.press(button)
        phone.sync()
        assert there.sheets() == sheets
    here.press("delete")
    there.write(deal(62))
    phone.sync_and_compare()
    assert here.firsts() == [61, 62]


@pytest.mark.parametrize(("pick", "last"), [("ours", [62]), ("theirs", [63]), ("both", [62, 63])])
def test_rival_deals_are_asked_about_on_every_phone(keep, phone, server, pick, last):
    bystander = keep(server)
    phone.write(deal(62))
    server.write(deal(63))
    phone.sync()
    server.correct(0, deal(70))
    for each in (phone, bystander):
        each.sync()
    assert [len(each.questions) for each in (phone, server, bystander)] == [1, 1, 1]
    assert (phone.firsts(), server.firsts()) == ([61, 62], [70, 63])
    assert phone.unsent
    phone.question().answer(pick)
    for each in (phone, bystander):
        each.sync_and_compare()
    assert server.firsts() == [70, *last]


@pytest.mark.parametrize(("pick", "last"), [("ours", 62), ("theirs", 63)])
def test_a_question_that_arises_inside_the_phone_is_answered_at_either_end(
    phone, server, sides, pick, last
):
    entry = Outbox(phone)
    server.write(deal(62))
    phone.sync()
    assert entry.add(deal(63)).deliver()
    phone.sync()
    sides[0].question().answer(pick)
    phone.sync_and_compare()
    assert server.firsts() == [61, last]


@pytest.mark.parametrize("ends", [["phone"], ["server"], ["phone", "server"]])
def test_a_deal_after_the_end_is_moved_to_the_next_game_once(phone, server, ends):
    entry = Outbox(phone)
    server.write(WINNING)
    entry.add(WINNING, deal(62)).deliver()
    phone.sync()
    for end in ends:
        (phone if end == "phone" else server).press("move-on")
    phone.sync_and_compare()
    assert server.sheets() == [[61, 600], [62]]


@pytest.mark.parametrize(("second", "last"), [("ours", 63), ("theirs", 64), ("redo", 63)])
@pytest.mark.parametrize("added", [False, True], ids=["corrected", "added"])
def test_an_answer_that_the_server_has_can_be_undone_and_given_anew(
    keep, ours, second, last, added
):
    phone = keep(ours)
    for side, new in ((phone, deal(63)), (ours, deal(64))):
        if added:
            side.write(new)
        else:
            side.correct(1, new)
    ours.correct(0, deal(70))
    phone.sync()
    phone.question().answer("ours")
    phone.sync_and_compare()
    phone.press("undo")
    phone.sync()
    assert (len(phone.questions), phone.firsts()[0]) == (1, 61)
    if second == "redo":
        phone.press("redo")
    else:
        phone.question().answer(second)
    phone.sync_and_compare()
    assert ours.firsts() == [70, *[62] * added, last]


def test_a_phones_rival_deal_is_asked_about_while_another_answer_is_undone(phone, server):
    third = server.copy()
    for each, first in ((server, 70), (third, 71), (phone, 72)):
        each.write(deal(first))
    server.take(third)
    server.question().answer()
    server.press("undo")
    phone.sync()
    assert len(server.questions) == 2


def test_melds_outlive_a_question_which_goes_when_its_cause_is_undone(phone, server):
    phone.correct(0, deal(70))
    phone.set_playing(BELA)
    server.correct(0, deal(71))
    phone.sync()
    assert phone.questions
    server.press("undo")
    phone.sync_and_compare()
    assert (server.firsts(), playing(server)) == ([70], BELA)


@pytest.mark.parametrize("heard", [False, True])
def test_a_deal_dropped_during_an_exchange_is_no_longer_asked_about(phone, server, heard):
    server.write(deal(62))
    phone.write(deal(63))
    if heard:
        phone.sync()
        server.correct(0, deal(70))
    under_way = phone.send()
    assert server.questions
    if heard:
        phone.question().answer("theirs")
    else:
        phone.press("undo")
    phone.hear(*under_way)
    phone.sync_and_compare()
    assert phone.firsts()[1:] == [62]


@pytest.mark.parametrize("server_goes_on", [False, True])
def test_a_server_that_went_back_to_a_backup_gets_its_deals_again(
    make_app, keep, tmp_path, server_goes_on
):
    server = Copy.begun(make_app(), deal(61))
    phone = keep(server)
    live, backup = sqlite3.connect(tmp_path / "data/scorekeeper.db"), sqlite3.connect(":memory:")
    with closing(live), closing(backup):
        live.backup(backup)
        server.write(deal(62))
        server.press("again")
        phone.sync()
        backup.backup(live)
    if server_goes_on:
        server.correct(0, deal(70))
    phone.sync_and_compare()
    assert server.sheets() == [[70 if server_goes_on else 61, 62], []]


def test_the_stakes_that_were_set_or_cleared_last_stand_in_both_copies(phone, server, sides):
    one, other = sides
    path = f"/evenings/{server.record()['started'][:10]}/settle"
    one.form(path, per_game="100", per_bukas="0,5", unit="Ft")
    phone.sync_and_compare()
    assert other.open(path).fields["per_game"] == "100"
    one.form(path, per_game="200")
    other.form(path, clear="y")
    phone.sync_and_compare()
    assert one.open(path).fields["per_game"] == ""


@pytest.mark.parametrize("kept_is_larger", [False, True])
def test_a_kept_table_goes_on_after_a_join_on_the_server(app, phone, server, kept_is_larger):
    other = Copy.begun(app, deal(70))
    left = server if kept_is_larger else other
    left.start("Dóra", "Ede")
    phone.write(deal(62))
    server.join(other)
    phone.server = left
    phone.sync_and_compare()
    assert sorted(phone.sheets()) == [[], [61, 62], [70]]


def test_deals_that_the_server_lists_during_a_question_are_not_called_unsent(phone, server):
    phone.write(deal(62))
    server.write(deal(63))
    # Without a cursor, as after an upgrade, the server lists everything.
    phone.sync(alter_said=lambda said: said | {"cursor": ""})
    assert (len(phone.questions), "deal 2" in phone.unsent.lower()) == (1, True)


def with_unknown_rule(message):
    for game in message.get("games", ()):
        game["record"]["rules"]["kontra"] = True
    return message


def test_a_phone_that_cannot_read_a_game_delivers_its_deals_and_catches_up_later(phone, server):
    phone.write(deal(62))
    server.correct(0, deal(70))
    server.press("again")
    phone.sync(alter_answer=with_unknown_rule)
    assert (phone.sheets(), server.sheets()) == ([[61, 62]], [[70, 62], []])
    assert phone.unsent
    phone.sync_and_compare()


def test_what_the_server_refuses_is_shown_and_offered_again_after_a_restart(tmp_path, server):
    with closing(KeptCopy(tmp_path, server)) as phone:
        phone.write(deal(62))
        phone.press("again")
        phone.write(deal(63), number=2)
        phone.sync(alter_said=with_unknown_rule)
        assert "deal 2" in phone.unsent.lower()
    assert server.sheets() == [[61]]
    with closing(KeptCopy(tmp_path, server)) as phone:
        phone.sync_and_compare()
    assert server.sheets() == [[61, 62], [63]]


def test_the_deal_limit_holds(keep, ours, monkeypatch):
    monkeypatch.setattr(limits, "DEALS_PER_GAME", 3)
    phone = keep(ours)
    ours.insert(0, deal(60))
    phone.write(deal(63))
    phone.sync()
    assert (ours.firsts(), phone.firsts()) == ([60, 61, 62], [61, 62, 63])
    assert "deal 3" in phone.unsent.lower()
    phone.remove(0)
    phone.sync_and_compare()
    assert ours.firsts() == [60, 62, 63]


def test_much_news_goes_in_several_requests(phone, monkeypatch):
    monkeypatch.setattr(keeping, "_MOST_BYTES", 10)
    phone.write(deal(62))
    phone.press("again")
    for games in (1, 1, 0):
        said, answer = phone.send()
        assert len(json.loads(said)["games"]) == games
        phone.hear(said, answer)
    phone.sync_and_compare()


def test_a_sync_carries_only_what_changed(app, keep):
    server = Copy.of_file(app, table_file(*(record([], id=f"g{n}") for n in range(30))))
    phone = keep(server)
    assert len(phone.send()[0]) < 150
    for side in (phone, server):
        side.write(deal(81))
        said, answer = phone.send()
        assert len(said) + len(answer) < 3000
        phone.hear(said, answer)
        phone.sync()


def said_to(server, **message):
    url = f"/api/tables/{server.key}/sync"
    return server.client.post(url, json={"format": "terc-sync"} | message)


@pytest.mark.parametrize("message", [{"games": 1}, {"facts": []}, {"known": []}])
def test_a_bad_message_is_refused(server, message):
    response = said_to(server, **message)
    assert (response.status_code, response.json["error"]["code"]) == (422, "bad_record")


@pytest.mark.parametrize(
    "game",
    [
        None,
        {},
        {"record": 1},
        {"record": record([])},
        {"record": record([{"taker": 0, "counts": [1, 1, 1]}], id="new")},
        {"record": record([PENALTY] * (limits.DEALS_PER_GAME + 1), id="new")},
        {"record": record([], id="new", deleted="perhaps")},
        {"record": record([], id="new", playing=deal(61))},
    ],
)
def test_a_bad_game_is_refused_and_the_next_is_taken(server, game):
    answer = said_to(server, games=[game, {"record": record([deal(62)], id="good")}]).json
    (refused,) = answer["refused"]
    assert refused["game"] == 0
    assert refused["error"]["message"]
    assert server.sheets() == [[61], [62]]


def test_a_game_that_is_named_twice_is_taken_once(server):
    answer = said_to(server, games=[{"record": record([deal(62)], id="twice")}] * 2).json
    assert [each["game"] for each in answer["refused"]] == [1]
    assert server.sheets() == [[61], [62]]


def test_a_watcher_cannot_keep_the_table(app, server):
    watcher = Copy(Visitor(app), server.watch_key)
    assert said_to(watcher).status_code == watcher.open("/keep").status == 403


def test_an_undone_import_stays_undone_when_the_other_end_only_begins_a_deal(phone, sides):
    here, there = sides
    other = phone.server.copy()
    other.write(deal(62))
    here.take(other)
    phone.sync()
    here.press("undo")
    there.set_playing(BELA)
    phone.sync_and_compare()
    assert here.firsts() == [61]
