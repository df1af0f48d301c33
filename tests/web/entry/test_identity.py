"""Forms stay with their players and their game, and screens with their company."""

import json

import pytest

from tests.samples import MADE
from tests.visitor import counts

WINNING = {"adjust": [600, 0, 0]}


def rename_and_swap(visitor, table):
    """The second player becomes Zoli, and changes seats with the first."""
    second = table.game()["record"]["players"][1]
    visitor.send(visitor.get(f"{table.game_url}/setup/name"), old=second, new="Zoli")
    visitor.send(visitor.get(f"{table.game_url}/setup/seating"), {"order-0": 1, "order-1": 0})
    assert table.game()["record"]["players"][0] == "Zoli"


def start(visitor, table, *names):
    fields = {f"names-{seat}": name for seat, name in enumerate((*names, "", "")[:4])}
    return visitor.send(visitor.get(f"{table.url}/new"), fields, first_dealer=0)


def follows_to(visitor, url):
    links = [
        attrs["data-next-game"] for _, attrs in visitor.get(url).tags if "data-next-game" in attrs
    ]
    return visitor.get(links[0]).path.rsplit("/", 1)[1] if links else None


@pytest.mark.parametrize("waited", [False, True])
def test_counts_stay_with_their_players(visitor, table, form, waited):
    rename_and_swap(visitor, table)
    typed = counts(80, 45, 20)
    visitor.send(form, {"waiting": json.dumps([form.fields | typed])} if waited else typed)
    assert (table.totals, table.deals[0]["taker"]) == ([45, 80, 20], 1)


def test_the_boards_taker_button_keeps_its_player(visitor, table):
    board = visitor.get(table.game_url)
    rename_and_swap(visitor, table)
    assert visitor.send(board, do="taker 0").fields.seat("taker") == 1


def test_a_meld_tapped_on_an_older_form_keeps_its_player(visitor, table, form):
    rename_and_swap(visitor, table)
    visitor.send(form, do="meld 1 run.3")
    assert [meld["player"] for meld in table.playing["melds"]] == [0]


def test_a_penalty_stays_with_its_player(visitor, table):
    form = visitor.get(f"{table.game_url}/adjustment")
    rename_and_swap(visitor, table)
    visitor.send(form, {"points-1": "50"})
    assert table.totals == [-50, 0, 0]


def test_a_first_dealer_chosen_on_an_older_form_stays_the_same_person(visitor, table):
    form = visitor.get(f"{table.game_url}/setup/dealer")
    rename_and_swap(visitor, table)
    visitor.send(form, first_dealer=1)
    assert table.game()["record"]["first_dealer"] == 0


def test_a_disputed_meld_does_not_go_to_whoever_takes_the_seat(visitor, table):
    links = (attrs.get("href", "") for _, attrs in visitor.get(f"{table.game_url}/dispute").tags)
    claim = next(link for link in links if link.startswith("?") and "=run.3" in link)
    form = visitor.get(f"{table.game_url}/dispute{claim}")
    rename_and_swap(visitor, table)
    assert "has changed in the meantime" in visitor.send(form).text
    assert table.playing is None


def test_an_id_in_the_address_outweighs_the_number(visitor, table, form):
    start(visitor, table, "Dóra", "Éva", "Feri")
    action = form.forms[0]["action"]
    assert visitor.send(form, counts(80, 45, 20), to=action.replace("/1~", "/1~x")).status == 404
    visitor.send(form, counts(80, 45, 20), to=action.replace("/1~", "/2~"))
    assert (table.totals, table.game(2)["record"]["deals"]) == ([80, 45, 20], [])


def test_screens_follow_only_their_own_company(visitor, table):
    table.add("a", MADE)
    start(visitor, table, "Dóra", "Éva")
    assert follows_to(visitor, table.game_url) is None
    table.add("b", WINNING)
    assert follows_to(visitor, table.game_url) is None
    assert visitor.press(f"{table.game_url}/again").path.endswith("/3")
    start(visitor, table, "Dóra", "Éva")
    assert follows_to(visitor, table.game_url) == "3"


def test_screens_return_from_a_stray_game(visitor, table):
    start(visitor, table, *table.game()["record"]["players"])
    assert follows_to(visitor, table.game_url) == "2"
    visitor.press(f"{table.url}/games/2/delete")
    assert follows_to(visitor, f"{table.url}/games/2") == "1"
    assert follows_to(visitor, table.game_url) is None


def test_starting_a_game_names_the_unfinished_one(visitor, table):
    assert "Game 1 is not over yet" in visitor.get(f"{table.url}/new").text
    table.add("a", WINNING)
    assert "not over yet" not in visitor.get(f"{table.url}/new").text
