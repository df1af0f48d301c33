"""Moving players within a round."""

from random import Random

import pytest

from scorekeeper.tournament import changes, moves
from scorekeeper.tournament.document import check_seating
from scorekeeper.tournament.draw import with_round
from tests.samples import MADE
from tests.tournament.night import Night, names, save, tap
from tests.tournament.test_draw import signed_up, typed

NINE = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


@pytest.fixture
def night(visitor):
    nine = Night(visitor, 9)
    assert nine.draw("by_rank") == NINE
    return nine


def take_back(night, round_number=0):
    return save(night.visitor, tap(night.visitor, night.moves(round_number), start="before"))


@pytest.mark.parametrize(
    ("seating", "entrants", "absent", "proposed"),
    [
        (((1, 2, 3, 4), (5, 6, 7)), 8, [], ((1, 2, 3, 4), (5, 6, 7, 8))),
        (((1, 2, 3), (4, 5, 6), (7, 8, 9)), 10, [2], ((1, 3, 10), (4, 5, 6), (7, 8, 9))),
        (((1, 2, 3), (4, 5, 6), (7, 8, 9)), 9, [4, 5], ((1, 2, 3), (), (7, 8, 9, 6))),
        (((1, 2, 3), (4, 5, 6)), 9, [], ((1, 2, 3), (4, 5, 6), (7, 8, 9))),
        (((1, 2, 3, 4), (5, 6, 7, 8)), 9, [], ((1, 2, 3, 4), (5, 6, 7), (8, 9))),
    ],
    ids=["late", "late for absent", "two stay away", "three late", "all full"],
)
def test_seats_are_proposed(seating, entrants, absent, proposed):
    tournament = with_round(signed_up(entrants), [seating])
    for number in absent:
        tournament = changes.update(tournament, number, present=False)
    assert moves.proposal(tournament) == proposed


def test_no_seat_is_proposed_at_a_table_that_has_begun():
    tournament = typed(with_round(signed_up(4), [((1, 2, 3),)]), 1, [1, 2, 3])
    assert moves.proposal(tournament) == ((1, 2, 3),)


def without_last_move(tournament):
    return moves.reseat(tournament, 1, tournament.moves[1][-1].before)


@pytest.mark.seeds(20)
def test_any_moves_can_be_taken_back_with_every_result(seed):
    """Few players, so that a company often meets again at its table."""
    lot, tournament = Random(seed), with_round(signed_up(8), [((1, 2, 3), (4, 5), (6, 7))])
    tournament = typed(typed(tournament, 1, [300, 200, 100]), 2, [400, 50])
    tournament = changes.update_table(tournament, tournament.table(1, 3), played=False)
    earlier = []
    for _ in range(200):
        saved = tournament.seating(1)
        one, other = lot.sample(range(1, 9), 2)
        moved = moves.moved(saved, saved, one, lot.randint(0, len(saved) + 1))
        draft = lot.choice([moved, moves.swapped(saved, one, other)])
        if any(draft) and all(len(players) in (0, 2, 3, 4) for players in draft):
            check_seating(draft, tournament.entrants)
            earlier.append(tournament.counted)
            tournament = moves.reseat(tournament, 1, draft)
            del earlier[len(tournament.moves[1]) :]
    assert len(earlier) > 20
    for tables in reversed(earlier):
        tournament = without_last_move(tournament)
        assert tournament.counted == tables
    assert tournament.moves[1] == ()


def test_a_game_that_a_move_brought_back_is_not_handed_to_others_by_taking_that_back(night):
    night.type_in(1, [300, 200, 100])
    night.move(1, to=2)
    night.move(7, to=1)
    night.move(7, swap=1)
    assert night.tables()[0]["totals"] == [300, 200, 100]
    take_back(night)
    assert (night.seating()[0], night.tables()[0]["totals"]) == ([2, 3, 7], None)
    take_back(night)
    take_back(night)
    assert (night.seating(), night.tables()[0]["totals"]) == (NINE, [300, 200, 100])


def test_a_proposal_is_shown_with_its_sheets_before_it_is_saved(visitor, night):
    night.send("POST", "/players", name="Késő")
    assert "Present, with no seat in this round: Késő" in visitor.get(night.url).text
    proposed = night.moves(query="?start=proposal")
    assert ("Sheets to print again: 3." in proposed.text, night.seating()) == (True, NINE)
    assert "sheets.pdf?table=3" in save(visitor, proposed).html
    assert night.seating() == [*NINE[:2], [7, 8, 9, 10]]
    take_back(night)
    assert night.seating() == NINE


def test_an_emptied_table_changes_no_other_tables_number(visitor, night):
    page, third = night.moves(), night.table(3).key
    for player, to in ((4, 0), (5, 0)):
        page = tap(visitor, tap(visitor, page, player=player), to=to)
    assert "Table 2 needs two to four players" in page.text
    assert (save(visitor, page).status, night.seating()) == (422, NINE)
    save(visitor, tap(visitor, tap(visitor, page, player=6), to=1))
    assert (night.seating(), night.table(3).key) == ([[1, 2, 3, 6], [], [7, 8, 9]], third)
    assert "Table 3" in visitor.get(f"{night.url}/rounds/1/sheets.pdf?page&table=3").text
    night.finish_round()
    night.announce()


def test_a_swap_keeps_the_keys_and_a_penalty_follows_its_player(visitor, night):
    keys = [table["key"] for table in night.tables()]
    night.table(1).add("p", {"adjust": [-30, 0, 0]})
    draft = tap(visitor, tap(visitor, night.moves(), player=1), player=8)
    assert "sheets.pdf?table=1&amp;table=3" in save(visitor, draft).html
    assert save(visitor, draft).status == 409
    assert night.seating() == [[8, 2, 3], [4, 5, 6], [7, 1, 9]]
    assert [table["key"] for table in night.tables()] == keys
    assert [night.table(number).totals for number in (1, 3)] == [[0, 0, 0], [0, -30, 0]]


def test_a_table_that_did_not_play_keeps_that_mark_and_no_penalty(visitor, night):
    night.table(1).add("p", {"adjust": [-30, 0, 0]})
    night.send("PUT", "/rounds/1/tables/1", played=False)
    page = night.moves()
    for player, to in ((1, 2), (2, 3), (3, 0)):
        page = tap(visitor, tap(visitor, page, player=player), to=to)
    save(visitor, page)
    assert night.table(2).totals == [0, 0, 0, -30]
    take_back(night)
    assert (night.seating(), night.tables()[0]["played"]) == (NINE, False)
    assert night.table(1).totals == [-30, 0, 0]


@pytest.mark.parametrize("deals", [0, 1])
def test_a_deal_from_before_a_change_of_seats_is_stale(night, deals):
    table = night.table(1)
    for number in range(deals):
        table.add(f"d{number}", MADE)
    body = {"id": "late", "revision": table.game()["revision"], "deal": MADE}
    night.move(2, swap=5)
    assert table.game()["revision"] > body["revision"]
    assert table.client.post(f"{table.api}/deals", json=body).status_code == 409


def test_a_game_in_play_is_set_aside_and_comes_back(visitor, night):
    table = night.table(1)
    draft = tap(visitor, tap(visitor, night.moves(), player=4), to=1)
    table.add("d", MADE)
    warned = save(visitor, draft)
    assert (warned.status, night.seating()) == (409, NINE)
    assert "They are set aside" in warned.text
    save(visitor, warned)
    assert (night.table(1).deals, table.add("e", MADE).status_code) == ([], 403)
    assert "this game does not count" in visitor.get(table.game_url).text
    assert "Take the draw back" not in night.moves().text
    # Only table 2 may have begun on paper: table 1's scores are in the app.
    assert tap(visitor, night.moves(), start="before").text.count("The app cannot tell") == 1
    take_back(night)
    assert (night.table(1).key, table.totals) == (table.key, MADE["counts"])
    assert table.add("e", MADE).status_code == 201


def test_the_wrong_people_are_put_right_in_an_earlier_round(visitor, night):
    night.table(1).add("all", {"adjust": [900, 200, 100], "ends": True})
    night.finish_round()
    second = night.draw()
    page = night.moves(1)
    for player, to in ((1, 2), (5, 1)):
        page = tap(visitor, tap(visitor, page, player=player), to=to)
    save(visitor, page)
    assert (night.seating(1)[:2], night.seating()) == ([[5, 2, 3], [4, 1, 6]], second)
    assert (night.standing(5)["place"], night.standing(5)["total"]) == (1, 900)
    assert night.table(1, 1).game()["record"]["players"][0] == names(5)[4]
    take_back(night, 1)
    assert night.standing(1)["total"] == 900


def test_the_draw_is_taken_back_from_the_page(visitor, night):
    form = night.moves().forms[1]
    assert "codes are void" in visitor.press(form["action"], **form["fields"]).text
    assert night.state["rounds"] == []
