"""The API, and the ways in which tournaments go wrong."""

import json

import pytest

from tests.samples import MADE
from tests.tournament.night import Night, names
from tests.visitor import Visitor


def code(response):
    return response.status_code, response.json["error"]["code"]


def test_a_new_tournament_ranks_everyone_first(visitor):
    state = Night(visitor, ["Anna", "Béla", "Csaba"]).state
    assert state["players"][1] == {"number": 2, "name": "Béla", "present": True}
    assert state["rounds"] == []
    assert state["ranking"][2] == {"number": 3, "place": 1, "table_points": 0, "total": 0}


@pytest.mark.parametrize(
    ("setup", "rules"),
    [
        ({}, [(5001, 12), (5001, 9)]),
        ({"turns": 1}, [(5001, 4), (5001, 3)]),
        ({"turns": None, "rules": {"target": 301}}, [(301, None), (301, None)]),
    ],
)
def test_everyone_deals_the_agreed_turns_or_the_games_go_to_the_target(visitor, setup, rules):
    night = Night(visitor, 7, **setup)
    night.draw("by_rank")
    found = [night.table(number).game()["record"]["rules"] for number in (2, 1)]
    assert [(each["target"], each.get("most_deals")) for each in found] == rules


def test_a_phones_finished_game_is_the_result_and_typed_totals_stand_over_it(visitor):
    night = Night(visitor, 3, turns=1)
    (players,) = night.draw()
    table, revision = night.table(1), night.state["revision"]
    for deal in range(3):
        assert night.tables()[0]["totals"] is None
        assert code(night.send("POST", "/rounds", seating="mixed")) == (409, "round_open")
        assert table.add(f"d{deal}", MADE).status_code == 201
    assert (night.tables()[0]["totals"], night.state["revision"]) == (table.totals, revision)
    night.type_in(1, [-40, 512, 512])
    assert [night.standing(each)["table_points"] for each in players] == [0, 9, 9]
    night.type_in(1, None)
    assert night.tables()[0]["totals"] == table.totals


def test_the_etag_follows_the_deals_at_the_tables(visitor):
    night = Night(visitor, 3)
    night.draw()
    unchanged = {"If-None-Match": night.client.get(night.api).headers["ETag"]}
    assert night.client.get(night.api, headers=unchanged).status_code == 304
    night.table(1).add("d", MADE)
    assert night.client.get(night.api, headers=unchanged).status_code == 200


def test_a_late_entry_and_a_leaver_block_nothing_and_the_leaver_keeps_the_results(visitor):
    night = Night(visitor, 9)
    night.draw()
    assert night.send("POST", "/players", name="Késő Kázmér").status_code == 201
    night.finish_round()
    before = night.standing(1)
    assert night.send("PUT", "/players/1", present=False).status_code == 200
    assert sorted(each for table in night.draw() for each in table) == list(range(2, 11))
    assert night.standing(1) == before
    assert before["table_points"] == 12


def test_a_corrected_early_result_changes_the_ranking_and_no_seating(visitor):
    night = Night(visitor, 6)
    first = night.draw()[0]
    night.type_in(1, [300, 200, 100])
    night.finish_round()
    second = night.draw("by_rank")
    night.type_in(1, [100, 200, 900], round_number=1)
    assert night.state["ranking"][0]["number"] == first[2]
    assert night.seating() == second


def test_a_penalty_before_play_blocks_no_redraw_and_follows_its_player(visitor):
    night = Night(visitor, 9)
    late = night.draw()[1][2]
    night.table(2).add("p", {"adjust": [0, 0, -50], "note": "késés"})
    assert night.send("DELETE", "/rounds/1").json["rounds"] == []
    written = {
        (players[seat], amount, deal["note"])
        for number, players in enumerate(night.draw(), 1)
        for deal in night.table(number).deals
        for seat, amount in enumerate(deal["adjust"])
        if amount
    }
    assert written == {(late, -50, "késés")}
    night.finish_round()
    night.draw()
    assert [night.table(number).deals for number in (1, 2, 3)] == [[], [], []]


def test_only_a_last_round_with_nothing_scored_is_taken_back(visitor):
    night = Night(visitor, 6)
    night.draw()
    night.table(2).add("d", {"redeal": True})
    assert code(night.send("DELETE", "/rounds/1")) == (409, "round_begun")
    night.finish_round()
    night.draw()
    gone, earlier = night.table(1), night.table(1, 1)
    assert code(night.send("DELETE", "/rounds/1")) == (409, "round_begun")
    assert code(night.send("DELETE", "/rounds/3")) == (404, "not_found")
    assert night.send("DELETE", "/rounds/2").status_code == 200
    assert gone.client.get(gone.api).status_code == 404
    assert earlier.add("again", MADE).status_code == 201


def test_two_who_share_a_name_are_shown_with_their_numbers(visitor):
    night = Night(visitor, ["Kiss Anna", "kiss anna", "Béla"])
    night.draw()
    shown = {"Kiss Anna (1)", "kiss anna (2)", "Béla"}
    assert set(night.table(1).game()["record"]["players"]) == shown


def test_a_new_name_reaches_the_games_of_every_round_and_no_table_can_undo_it(visitor):
    night = Night(visitor, ["Anna", "Bela", "Csaba"])
    night.draw()
    night.table(1).add("d", MADE)
    night.finish_round()
    night.draw()
    night.send("PUT", "/players/2", name="Béla")
    table = night.table(1)
    visitor.press(f"{table.game_url}/undo", revision=table.game()["revision"])
    for round_number in (1, 2):
        assert "Béla" in night.table(1, round_number).game()["record"]["players"]


def test_a_second_tap_draws_nothing_and_an_old_revision_overwrites_nothing(visitor):
    night = Night(visitor, 6)
    seen = night.state["revision"]
    night.draw()
    for request in (
        night.send("POST", "/rounds", revision=seen, seating="mixed"),
        night.send("PUT", "/rounds/1/tables/1", revision=seen, totals=[1, 2, 3]),
        night.send("DELETE", "/rounds/1", revision=seen),
    ):
        assert code(request) == (409, "stale")
    assert (len(night.state["rounds"]), night.tables()[0]["totals"]) == (1, None)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"players": names(301)}, "at most 300 entrants"),
        ({"rounds": 21}, "1 … 20"),
        ({"table_size": 5}, "3 … 4"),
        ({"name": " "}, "Give the tournament a name"),
        ({"players": ["Anna", ""]}, "name"),
    ],
)
def test_limits_are_refused_by_name(visitor, body, words):
    refused = visitor.client.post("/api/tournaments", json={"name": "N", "players": []} | body)
    assert code(refused) == (422, "bad_record")
    assert words in refused.json["error"]["message"]


def test_too_few_players_too_many_rounds_and_wrong_totals_are_refused(visitor):
    night = Night(visitor, 2)
    assert "needs 3 players" in night.send("POST", "/rounds").json["error"]["message"]
    night.send("POST", "/players", name="Csaba")
    for _ in range(20):
        night.draw("by_rank")
        night.type_in(1, [1, 2, 3])
    assert "at most 20 rounds" in night.send("POST", "/rounds").json["error"]["message"]
    for totals in ([], [1, 2], [1, 2, "x"], [1, 2, 10_000]):
        assert code(night.send("PUT", "/rounds/1/tables/1", totals=totals)) == (422, "bad_record")
    assert code(night.send("PUT", "/rounds/1/tables/2", totals=None)) == (404, "not_found")


def test_the_announcement_closes_the_last_round_and_can_be_taken_back(visitor):
    night = Night(visitor, 6)
    assert code(night.send("PUT", "/announced", announced=True)) == (409, "round_open")
    night.draw()
    assert code(night.send("PUT", "/announced", announced=True)) == (409, "round_open")
    night.finish_round()
    night.announce()
    assert code(night.table(1).add("late", MADE)) == (403, "read_only")
    assert code(night.send("POST", "/rounds")) == (409, "game_over")
    night.type_in(1, [1, 2, 900])
    assert (night.state["announced"], night.state["ranking"][0]["total"]) == (True, 900)
    night.announce(False)
    assert night.table(1).add("late", MADE).status_code == 201


def test_a_table_that_did_not_play_gives_nothing_and_holds_nothing_up(visitor):
    night = Night(visitor, 6)
    night.draw("by_rank")
    night.type_in(1, [300, 200, -100])
    night.table(2).add("all", {"adjust": [300, 200, 100], "ends": True})
    assert night.send("PUT", "/rounds/1/tables/2", played=False).status_code == 200
    assert (night.tables()[1]["totals"], night.tables()[1]["played"]) == (None, False)
    found = [(each["number"], each["table_points"]) for each in night.state["ranking"]]
    assert found == [(1, 12), (2, 6), (3, 0), (4, 0), (5, 0), (6, 0)]
    night.draw()
    night.send("PUT", "/rounds/1/tables/2", played=True)
    assert night.tables(1)[1]["totals"] == [300, 200, 100]


def test_the_watch_key_sees_no_key_that_writes(app, visitor):
    night = Night(visitor, 6)
    night.draw()
    seen = Visitor(app).client.get(f"/api/tournaments/{night.watch_key}").json
    assert set(seen["rounds"][0]["tables"][0]) == {"players", "totals", "watch_key"}
    assert night.key not in json.dumps(seen)
