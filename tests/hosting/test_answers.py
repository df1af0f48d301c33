"""What is packed, what a browser may keep, and what it need not fetch again."""

import gzip
import re
import subprocess
import sys

from scorekeeper.resources import STATIC
from scorekeeper.web import assets
from tests.samples import MADE
from tests.simulator import record
from tests.visitor import Page, counts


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
    assert not loaded & {"scorekeeper.hosting", "scorekeeper.pdf.worker", "granian", "weasyprint"}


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


def test_a_page_of_version_2_is_sent_to_reload(server):
    key, watch_key = server.new_table(record([MADE]))
    known = server.request("GET", f"/t/{watch_key}")[2]["Set-Cookie"].partition(";")[0]
    old = {"X-Requested-With": "fetch", "Blank-Entry": "", "If-None-Match": '"older"'}

    def poll(key, **more):
        headers = old | {"Cookie": known} | more
        return server.request("GET", f"/t/{key}/games/1", None, headers)[1].decode()

    for each in (key, watch_key):
        page, own = poll(each), poll(each, Release=assets.version())
        assert f'data-latest="/t/{each}/games/1"' in page
        assert "data-stamp" not in page
        assert "data-latest" not in own
        assert "data-stamp" in own


def test_a_page_of_version_2_keeps_its_own_form_and_can_save_it(visitor):
    table = visitor.new_table(record([]))
    fields = visitor.get(f"{table.game_url}/entry?taker=0").fields | counts(80, 45, 20)

    def send(command):
        old = {"X-Requested-With": "fetch", "Blank-Entry": "older"}
        data = fields | {"do": command}
        return Page(visitor.client.post(f"{table.game_url}/entry", data=data, headers=old))

    step = send("view melds")
    assert (step.status, step.forms) == (409, [])
    assert "The app was updated." in step.text
    assert (send("save").status, table.totals) == (201, [80, 45, 20])


def test_a_poll_with_an_unknown_key_is_not_answered_as_unchanged(server):
    assert server.request("GET", "/t/unknown/games/1", None, {"If-None-Match": '"None"'})[0] == 404


def test_a_script_gets_the_ledger_without_the_menu(visitor):
    table = visitor.new_table(record([MADE]))
    live = visitor.client.get(table.game_url, headers={"X-Requested-With": "fetch"}).text
    assert f'href="{table.game_url}/deals/' in live
    assert "Settle a dispute" not in live
    assert "Settle a dispute" in visitor.get(table.game_url).html
