"""The pages of a phone that keeps a server's table, and what they tell its worker."""

import json

import pytest

from scorekeeper.pocket.home import SERVED_BOARDS
from tests.history.conftest import keep
from tests.history.copies import Copy, KeptCopy, accepted, deal
from tests.visitor import counts

__all__ = ["keep"]


@pytest.fixture
def server(app):
    return Copy.begun(app, deal(61))


@pytest.fixture
def phone(keep, server):
    return keep(server)


def kept_keys(phone):
    return json.loads(phone.phone.kept_keys())


def headers(phone, path):
    return phone.client.get(phone.url + path).headers


def confirm(phone, path):
    form = phone.open(path)
    return phone.client.post(form.forms[0]["action"], data=form.fields)


def with_new_link(server):
    return Copy(server.visitor, server.visitor.press(f"{server.url}/share/key").path.split("/")[2])


def test_a_replaced_link_loses_nothing(tmp_path, server):
    phone = KeptCopy(tmp_path, server)
    phone.write(deal(62))
    server = with_new_link(server)
    phone.phone.note_failure(phone.key, 404)
    assert "deal 2" in phone.unsent.lower()
    phone.close()
    phone = KeptCopy(tmp_path, server)
    assert (server.firsts(), kept_keys(phone), phone.unsent) == ([61, 62], [server.key], None)
    phone.close()


def test_a_link_replaced_on_this_phone_is_followed(phone, server):
    answer = server.client.post(f"/api/tables/{server.key}/sync", json={"format": "terc-sync"})
    uid = answer.json["uid"]
    new = with_new_link(server).key
    assert not phone.phone.follow_link(phone.key, "another table", new)
    assert kept_keys(phone) == [phone.key]
    assert phone.phone.follow_link(phone.key, uid, new)
    assert kept_keys(phone) == [new]


def test_stopping_removes_only_the_phones_copy(phone, server):
    assert "/stop-keeping" in phone.open().html
    assert "are lost" not in phone.open("/stop-keeping").text
    assert confirm(phone, "/stop-keeping").headers["Forget-Boards"] == f"{phone.url}/"
    assert (kept_keys(phone), server.firsts()) == ([], [61])
    assert "no longer keeps" in phone.visitor.get("/kept").text


def test_stopping_drops_no_deal_without_having_named_it(phone):
    page = phone.open("/stop-keeping")
    for named in ("deal 2", "deals 2–3"):
        phone.write(deal(62))
        page = phone.visitor.send(page)
        assert named in page.text.lower()
        assert "these are lost" in page.text
    phone.visitor.send(page)
    assert kept_keys(phone) == []


def test_the_start_page_tells_of_a_table_that_the_server_has_lost(phone):
    assert "data-kept" not in phone.visitor.get("/kept").html
    assert "data-kept" in phone.visitor.get(f"/kept?unlisted={phone.key}").html
    phone.phone.note_failure(phone.key, 404)
    assert f"{phone.url}/stop-keeping" in phone.visitor.get("/kept").html
    assert "its last copy" in phone.open("/stop-keeping").text
    confirm(phone, "/stop-keeping")
    assert "data-kept" not in phone.visitor.get("/kept").html


def test_without_the_server_the_phone_offers_only_what_works(phone):
    phone.client.environ_base[SERVED_BOARDS] = [["/t/other/games/1", "Dóra &amp; &lt;Éva&gt;"]]
    page = phone.visitor.get("/")
    assert phone.key in page.html
    assert "Dóra & <Éva>" in page.text
    assert not page.forms
    assert "/import" not in page.html
    for path in ("/t/other/games/2", "/import"):
        assert "none in reach" in phone.visitor.get(path).text
    assert "none in reach" in phone.client.post("/").text
    assert "none in reach" not in phone.visitor.get("/rules").text


@pytest.mark.parametrize("path", ["/delete", "/games/1/delete"])
def test_what_is_deleted_in_a_phone_takes_its_stored_boards_along(phone, path):
    own = Copy.begun_by(phone.visitor)
    assert confirm(own, path).headers["Forget-Boards"] == f"{own.url}/"


def test_sharing_settings_joining_and_pdfs_are_left_to_the_server(phone):
    for path in ("/share", "/settings", "/join", "/games/1/sheet.pdf"):
        assert "Ask-Server" in headers(phone, path), path
    assert "Ask-Server" not in headers(phone, "/games/1")


def test_a_phone_joins_only_tables_of_its_own(phone):
    large, small = Copy.begun_by(phone.visitor, deal(62)), Copy.begun_by(phone.visitor, deal(63))
    refused = phone.visitor.press(f"{large.url}/join", link=phone.key, confirmed=1)
    assert "only a copy of that table" in refused.text
    assert small.key in large.open("/join").html
    large.join(small)
    assert (sorted(large.sheets()), phone.sheets()) == ([[62], [63]], [[61]])


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("entry?taker=0", counts(80, 45, 20)),
        ("adjustment", {"points-0": "50"}),
        ("setup/dealer", {"first_dealer": "1"}),
        ("setup/rules", {"target": "301"}),
    ],
)
def test_an_open_form_reaches_its_renumbered_game(phone, server, path, typed):
    phone.start("Dóra", "Éva", "Feri")
    server.start("Kata", "Laci", "Mari")
    form, own = phone.open(f"/games/2/{path}"), phone.record(2)
    phone.sync()
    assert (phone.record(2), phone.record(3)) == (server.record(2), own)
    accepted(phone.visitor.send(form, typed))
    assert phone.record(3) != own
    assert phone.record(2) == server.record(2)


def test_a_board_is_polled_and_stored_under_its_id(phone, server):
    phone.start("Dóra", "Éva", "Feri")
    server.start("Kata", "Laci", "Mari")
    stored_as = headers(phone, "/games/2")["Show-At-Once"]
    phone.sync()
    board = phone.client.get(stored_as)
    assert ("Dóra" in board.text, "Kata" in board.text) == (True, False)
    assert board.headers["Show-At-Once"] == stored_as.replace("/2~", "/3~")


def printed_by_server(phone):
    paths = ("/games/1/sheet.pdf", "/standings.pdf")
    return ["Ask-Server" in headers(phone, path) for path in paths]


def test_the_phone_prints_what_the_server_lacks(phone):
    phone.write(deal(62))
    assert printed_by_server(phone) == [False, False]
    phone.sync()
    assert printed_by_server(phone) == [True, True]
    phone.start("Dóra", "Éva")
    assert printed_by_server(phone) == [True, False]


def test_the_phone_prints_its_own_game_while_a_question_is_open(phone, server):
    phone.correct(0, deal(62))
    server.correct(0, deal(63))
    phone.sync()
    assert printed_by_server(phone) == [False, False]
