"""What is packed, what a browser may keep, and what it need not fetch again."""

import gzip
import re
import subprocess
import sys

from scorekeeper.resources import STATIC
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
    assert not loaded & {"scorekeeper.hosting", "scorekeeper.pdf.worker", "granian", "weasyprint"}
