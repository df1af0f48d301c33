"""What is packed, what a browser may keep, and what it need not fetch again."""

import gzip
import re
import subprocess
import sys

import pytest

from scorekeeper.resources import STATIC
from scorekeeper.web import assets
from tests.samples import MADE
from tests.simulator import record


def test_static_files_are_packed_and_kept_only_under_their_own_version(server):
    address = re.search(r'"(/static/\w+/(js/.*?))"', server.request("GET", "/")[1].decode())
    _, body, headers = server.request("GET", address[1], headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(body) == (STATIC / address[2]).read_bytes()
    assert "immutable" in headers["Cache-Control"]
    assert server.request("GET", f"/static/older/{address[2]}")[2]["Cache-Control"] == "no-cache"


def test_a_page_answers_304_until_its_table_changes(visitor):
    table = visitor.new_table(record([]))
    seen = {"If-None-Match": re.search(r'data-stamp=(".*?")', visitor.get(table.game_url).html)[1]}
    assert visitor.client.get(table.game_url, headers=seen).status_code == 304
    table.add("a", MADE)
    assert visitor.client.get(table.game_url, headers=seen).status_code == 200


def test_no_page_or_file_lets_a_browser_reuse_its_copy(visitor):
    table = visitor.new_table(record([]))
    for path in ("", "/game.json", "/game.csv", "/sheet.pdf"):
        answer = visitor.client.get(table.game_url + path)
        assert (answer.status_code, answer.get_etag()[0], answer.last_modified) == (200, None, None)


def test_the_web_layer_loads_nothing_of_a_server():
    script = "import sys, scorekeeper.web; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"scorekeeper.hosting", "granian", "weasyprint"}


def test_watchers_share_a_drawing_only_in_the_same_words_and_until_the_next_save(server):
    key, watch_key = server.new_table(record([]))

    def poll(key, seen='"older"', **headers):
        return server.request("GET", f"/t/{key}/games/1", None, {"If-None-Match": seen, **headers})

    known = poll(watch_key)[2]["Set-Cookie"].partition(";")[0]
    english = poll(watch_key, Cookie=known)[1].decode()
    assert b'<html lang="hu"' in poll(watch_key, Cookie=f"{known}; lang=hu")[1]
    assert b'<html lang="hu"' in poll(watch_key, Cookie=known, **{"Accept-Language": "hu"})[1]
    assert "data-token" not in english
    assert b"data-token" in poll(key, Cookie=known)[1]
    stamp = re.search(r'data-stamp=(".*?")', english)[1]
    assert poll(watch_key, stamp, Cookie=known)[0] == 304
    server.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    status, page, _ = poll(watch_key, stamp, Cookie=known)
    assert (status, stamp in page.decode()) == (200, False)


def test_a_poll_with_an_unknown_key_is_not_answered_as_unchanged(server):
    assert server.request("GET", "/t/unknown/games/1", None, {"If-None-Match": '"None"'})[0] == 404


def test_a_script_gets_the_ledger_without_the_menu(visitor):
    table = visitor.new_table(record([MADE]))
    live = visitor.client.get(table.game_url, headers={"X-Requested-With": "fetch"}).text
    assert f'href="{table.game_url}/deals/' in live
    assert "Who is right?" not in live
    assert "Who is right?" in visitor.get(table.game_url).html


@pytest.mark.parametrize("name", ["view.py", "hu/messages.po", "templates/page.html"])
def test_any_change_of_the_app_is_a_new_release(tmp_path, monkeypatch, name):
    monkeypatch.setattr(assets, "PACKAGE", tmp_path)
    monkeypatch.setattr(assets, "TEMPLATES", tmp_path / "templates")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("before")
    before = assets.version.__wrapped__()
    (tmp_path / name).write_text("after")
    assert assets.version.__wrapped__() != before
