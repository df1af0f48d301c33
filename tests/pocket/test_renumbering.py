"""A kept phone's pages and sheets stay with their game, whatever the server has."""

import pytest

from tests.pocket.test_kept import OTHER, Kept, new_table
from tests.samples import MADE
from tests.visitor import counts


@pytest.fixture
def phone(app, tmp_path_factory):
    server = new_table(app)
    kept = Kept(tmp_path_factory.mktemp("phone"), app.test_client(), server.key)
    kept.server = server
    kept.settle()
    yield kept
    kept.phone.close()


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("entry?taker=0", counts(80, 45, 20)),
        ("adjustment", {"points-0": "50"}),
        ("setup/dealer", {"first_dealer": "1"}),
        ("setup/rules", {"target": "301"}),
    ],
)
def test_an_open_form_reaches_its_renumbered_game(phone, path, typed):
    phone.start("Dóra", "Éva", "Feri")
    phone.server.start("Kata", "Laci", "Mari")
    form, own = phone.form(f"/games/2/{path}"), phone.game(2)
    phone.settle()
    others = phone.game(2)
    assert (others.game.players[0], phone.game(3).game) == ("Kata", own.game)
    assert phone.submit(form, typed)[0]["Location"].endswith(f"/games/3~{own.record.id}")
    assert phone.game(3).game != own.game
    assert phone.game(2).game == others.game


def test_a_board_is_polled_and_stored_under_its_id(phone):
    phone.start("Dóra", "Éva", "Feri")
    phone.server.start("Kata", "Laci", "Mari")
    stored_as = phone.get("/games/2")[0]["Show-At-Once"]
    phone.settle()
    headers, page = phone.get(stored_as.partition(phone.key)[2])
    assert ("Dóra" in page, "Kata" in page) == (True, False)
    assert headers["Show-At-Once"] == stored_as.replace("/2~", "/3~")


def printed_by_server(phone):
    return ["Ask-Server" in phone.get(path)[0] for path in ("/games/1/sheet.pdf", "/standings.pdf")]


def test_the_phone_prints_what_the_server_lacks(phone):
    phone.add(MADE)
    assert printed_by_server(phone) == [False, False]
    phone.settle()
    assert printed_by_server(phone) == [True, True]
    phone.start("Dóra", "Éva")
    assert printed_by_server(phone) == [True, False]


def test_the_phone_prints_its_own_game_while_a_question_is_open(phone):
    phone.correct(0, MADE)
    phone.server.correct(0, OTHER)
    phone.settle()
    assert phone.deals() != phone.server.deals()
    assert printed_by_server(phone) == [False, False]
