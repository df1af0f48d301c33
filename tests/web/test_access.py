"""Who gets in. These walk every route, so a new one is covered without being named.

A tournament's routes are walked in its own tests.
"""

import re
from ipaddress import ip_network

import ifaddr
import pytest

from tests.history.copies import WINNING, Copy, Outbox, deal
from tests.routes import HOSTILE, everything_stored, routes, write
from tests.samples import MADE, PENALTY
from tests.simulator import record
from tests.visitor import Visitor, counts


def table_with_a_past(visitor):
    """It has a deal to mend, a change to undo, one to redo and a deal being played."""
    table = visitor.new_table(record([]))
    for deal_id in ("only", "undone"):
        assert table.add(deal_id, PENALTY).status_code == 201
    visitor.press(f"{table.game_url}/undo", revision=table.game()["revision"])
    assert [deal["id"] for deal in table.deals] == ["only"]
    assert table.play({"taker": 0}).status_code == 200
    return table


def choice_at(visitor, table):
    form = visitor.get(f"{table.game_url}/entry?taker=0")
    table.add("rival", MADE)
    return visitor.send(form, counts(60, 71, 22)).path


def merged_player_at(visitor, table):
    """The address at which they are separated again."""
    copy = Copy(visitor, table.key)
    copy.start("Ana", "Csaba")
    copy.form("/people", old="Ana", new="Anna", merge="1")
    return copy.open("/people").forms[1]["action"]


@pytest.fixture
def own_app(make_app):
    return make_app(tables_per_hour=1000)


@pytest.fixture
def scorer(own_app):
    return Visitor(own_app)


@pytest.fixture
def table(scorer):
    return scorer.new_table(record([PENALTY | {"id": "only"}]))


def test_no_write_works_with_a_watch_key_or_a_wrong_one(own_app, scorer, table):
    before, token = everything_stored(own_app), scorer.token()
    for key, status in ((table.watch_key, 403), ("x" * 24, 404)):
        writes = [w for w in routes(own_app, key, {"POST", "PUT", "DELETE"}) if key in w[1]]
        assert len(writes) > 20
        # A table that is not deleted has nothing to restore. The next test deletes it first.
        writes.remove(("POST", f"/t/{key}/restore"))
        for method, path in writes:
            assert write(scorer, method, path, csrf_token=token).status_code == status, path
    assert everything_stored(own_app) == before


def test_only_a_writer_brings_back_a_deleted_table(scorer, table):
    scorer.press(f"{table.url}/delete")
    assert scorer.press(f"/t/{table.watch_key}/restore").status == 403
    assert "record" not in table.game()


def test_every_write_works_with_its_own_key_and_reaches_no_other_table(own_app, scorer):
    table, token = table_with_a_past(scorer), scorer.token()
    before = table.game()
    writes = list(routes(own_app, "KEY", {"POST", "PUT", "DELETE"}))
    assert len(writes) > 20
    for method, path in writes:
        other = table_with_a_past(scorer)
        fields = {"csrf_token": token}
        if "/choices/" in path:
            path = choice_at(scorer, other)
            fields["shown"] = scorer.get(path).fields["shown"]
        if path.endswith("/only/dispute"):
            other.add("played", MADE)
            path = path.replace("only", "played") + "?a=run.3"
        if path.endswith("/join"):
            fields |= {"link": table_with_a_past(scorer).key, "confirmed": 1}
        revision = other.game()["revision"]
        if path.endswith("/restore"):
            scorer.press(path.replace("restore", "delete").replace("KEY", other.key))
        if path.endswith("/separate"):
            path = merged_player_at(scorer, other)
        if path.endswith("/move-on"):
            Outbox(Copy(scorer, other.key)).add(WINNING, deal(61)).deliver()
        stored = everything_stored(own_app)
        response = write(scorer, method, path.replace("KEY", other.key), revision, **fields)
        assert response.status_code in (200, 201, 204, 303), path
        # That one only sets a cookie.
        assert everything_stored(own_app) != stored or path.endswith("/sent"), path
        assert table.game() == before, path
        assert scorer.get(f"/t/{table.watch_key}").status == 200, path


def test_a_choice_opens_only_at_its_own_table(scorer, table):
    path, other = choice_at(scorer, table), scorer.new_table(record([]))
    before = table.game()
    page = scorer.press(path.replace(table.key, other.key), answer="both", revision=2)
    assert (page.path, table.game(), other.deals) == (other.game_url, before, [])
    assert scorer.get(path).path == path


def test_two_scorers_get_the_same_page_but_each_their_own_token(app, visitor):
    table, other = visitor.new_table(record([], ["<csrf-token>", "Anna"])), Visitor(app)
    pages = [each.get(table.game_url) for each in (visitor, other)]
    tokens = [{a["value"] for _, a in p.tags if a.get("name") == "csrf_token"} for p in pages]
    assert tokens[0].isdisjoint(tokens[1])
    assert "<csrf-token>" in pages[1].text
    (token,) = tokens[1]
    ended = other.client.post(f"{table.game_url}/playing/end", data={"csrf_token": token})
    assert ended.status_code == 303


def test_no_form_works_without_its_token(own_app, scorer, table):
    before, foreign = everything_stored(own_app), Visitor(own_app).token()
    scorer.token()
    for method, path in routes(own_app, table.key, {"POST"}):
        for fields in ({}, {"csrf_token": foreign}) if not path.startswith("/api/") else ():
            assert write(scorer, method, path, **fields).status_code == 400, path
    assert everything_stored(own_app) == before


def test_a_watcher_gets_no_control_and_never_the_other_key(app, visitor):
    table = visitor.new_table(record([MADE | {"id": "only"}]))
    visitor.get(table.game_url)
    for _, path in routes(app, table.watch_key, {"GET"}):
        if table.watch_key in path:
            response = visitor.client.get(path)
            assert response.status_code in (200, 303, 403), path
            assert table.key.encode() not in response.data + str(response.headers).encode(), path
            assert b'method="post"' not in response.data, path
            assert "private" in response.headers["Cache-Control"], path
            assert "noindex" in response.headers["X-Robots-Tag"], path


def test_a_stranger_learns_of_no_table(app, visitor):
    table = visitor.new_table(record([], ["Titkos Tibor", "Anna"]))
    for _, path in routes(app, "x" * 24, {"GET"}):
        page = Visitor(app).client.get(path).data
        assert not any(word.encode() in page for word in (table.key, table.watch_key, "Titkos"))


def test_names_and_notes_stay_text_on_every_page(app, visitor):
    table = visitor.new_table(record([MADE | {"id": "only", "note": HOSTILE[0]}], HOSTILE))
    visitor.send(visitor.get(f"{table.url}/settings"), title=HOSTILE[1], zone="UTC")
    table.add("second", PENALTY | {"note": HOSTILE[1]})
    for _, path in routes(app, table.key, {"GET"}):
        response = visitor.client.get(path)
        assert re.fullmatch(r"[\w =;*'%.-]*", response.headers.get("Content-Disposition", ""))
        assert response.headers["Referrer-Policy"] == "same-origin"
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        if response.mimetype == "text/html":
            for tag, attrs in visitor.get(path).tags:
                assert tag != "img"
                assert tag != "script" or attrs["src"].startswith("/static/"), path
                assert not [name for name in attrs if name.startswith("on") or name == "style"]
    assert all(name in visitor.get(table.game_url).text for name in HOSTILE)


def test_a_replaced_link_stops_working(visitor):
    table = visitor.new_table(record([]))
    visitor.press(f"{table.url}/share/watch_key")
    assert (visitor.get(f"/t/{table.watch_key}").status, visitor.get(table.url).status) == (
        404,
        200,
    )
    page = visitor.press(f"{table.url}/share/key")
    assert (page.status, visitor.get(table.url).status) == (200, 404)


def test_a_link_shared_from_localhost_holds_the_home_networks_address(scorer, table, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert f"http://192.168.1.20:8501/t/{table.watch_key}/" in scorer.get(f"{table.url}/share").html


def test_limits_count_per_address_and_only_a_trusted_proxy_names_it(make_app):
    client = make_app(tables_per_hour=1, trusted_proxies=(ip_network("127.0.0.2"),)).test_client()

    def create(peer, claimed):
        environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": claimed}
        return client.post("/api/tables", json=record([]), environ_base=environ).status_code

    assert [create("127.0.0.3", claimed) for claimed in ("a", "b")] == [201, 429]
    assert [create("127.0.0.2", claimed) for claimed in ("a", "b", "a")] == [201, 201, 429]


def test_pdfs_are_limited_too(make_app):
    refused = Visitor(make_app(pdfs_per_hour=0)).get("/blank.pdf")
    assert (refused.status, "PDFs an hour" in refused.text) == (429, True)


def test_a_crash_is_logged_without_the_key(own_app, scorer, table, caplog):
    own_app.view_functions["game.page"] = lambda: 1 / 0
    assert "Something went wrong" in scorer.get(table.game_url).text
    assert "ZeroDivisionError" in caplog.text
    assert table.key not in caplog.text
