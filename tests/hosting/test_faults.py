"""What can befall the real server. `make faults` kills it a hundred times."""

import http.client
import os
import random
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import psutil
import pytest

from scorekeeper.storage.database import FILE_NAME
from tests.samples import MADE
from tests.server import Server, wait_for
from tests.simulator import record
from tests.visitor import Page, counts

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")


def write_until_killed(server, key, writer, acknowledged):
    """Returns the deal that was on its way."""
    revision = 1
    for number in range(200):
        body = {"id": f"w{writer}-{number}", "revision": revision, "deal": {"redeal": True}}
        try:
            status, answer = server.api("POST", f"/{key}/games/1/deals", body)
            if status == 201:
                acknowledged.append((key, body["id"]))
            else:
                assert answer["error"]["code"] == "stale"
                answer = server.game(key)
        except (OSError, http.client.HTTPException):
            break
        revision = answer["revision"]
    return key, body


def test_no_acknowledged_deal_is_lost_or_doubled_by_sigkill(own_server, request):
    server, rng, acknowledged = own_server, random.Random(1), []
    for _ in range(request.config.getoption("kills")):
        keys, already = [server.new_table(record([]))[0] for _ in range(3)], len(acknowledged)
        with ThreadPoolExecutor(6) as threads:
            writers = [
                threads.submit(write_until_killed, server, keys[n % 3], n, acknowledged)
                for n in range(6)
            ]
            wait_for(lambda already=already: len(acknowledged) > already + 5, pause=0.001)
            time.sleep(rng.uniform(0, 0.1))
            server.kill()
        server.start()
        for key, body in (writer.result() for writer in writers):
            retry = body | {"revision": server.game(key)["revision"]}
            assert server.api("POST", f"/{key}/games/1/deals", retry)[0] in (200, 201)
            acknowledged.append((key, body["id"]))
    stored = [
        (key, deal["id"])
        for key in {key for key, _ in acknowledged}
        for deal in server.game(key)["record"]["deals"]
    ]
    assert sorted(stored) == sorted(set(acknowledged))
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_killing_only_the_main_process_leaves_no_orphan(own_server):
    own_server.request("GET", "/blank.pdf")
    family = own_server.family[1:]
    own_server.process.kill()
    own_server.process.wait()

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_for(lambda: all(map(gone, family)))


@contextmanager
def full_disk(server):
    def limit(size):
        for process in server.family:
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    limit(0)
    yield
    limit(psutil.RLIM_INFINITY)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(server):
    server.kill()
    (server.data / FILE_NAME).chmod(0o400)
    server.start()
    yield
    (server.data / FILE_NAME).chmod(0o600)


def fields_of(html):
    request = SimpleNamespace(path="")
    return Page(SimpleNamespace(text=html.decode(), status_code=200, request=request)).fields


@only_linux
@pytest.mark.parametrize(
    ("trouble", "words"),
    [(full_disk, "disk is full"), (locked, "locked"), (read_only, "read-only")],
)
def test_trouble_with_the_disk_loses_no_entry_and_passes(tmp_path, trouble, words):
    # Root may write to a read-only file, unless it gives up that right.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Server(
        tmp_path / "data", command=[*humble, sys.executable, "-m", "scorekeeper"]
    ) as server:
        key, _ = server.new_table(record([]))
        path = f"/t/{key}/games/1/entry"
        _, page, headers = server.request("GET", path)
        cookie = headers["Set-Cookie"].partition(";")[0]
        fields = fields_of(page) | {"taker": "1", "do": "save"} | counts(30, 90, 25)
        with trouble(server):
            status, page, _ = server.post_form(path, fields, cookie)
            assert (status, words in page.decode()) == (503, True)
            assert fields_of(page)["points-1"] == "90"
            assert server.game(key)["record"]["deals"] == []
        assert server.post_form(path, fields, cookie)[0] == 303
        assert server.game(key)["report"]["totals"] == [30, 90, 25]


def test_damage_while_serving_names_the_file_and_the_way_back(own_server):
    key, _ = own_server.new_table(record([MADE]))
    with closing(sqlite3.connect(own_server.data / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET content = 'gar', stamp = 'bage'")
    status, page, _ = own_server.request("GET", f"/t/{key}/games/1")
    assert (status, FILE_NAME.encode() in page, b"scorekeeper restore" in page) == (503, True, True)


@only_linux
@pytest.mark.parametrize("worked_off", [False, pytest.param(True, marks=pytest.mark.sweep)])
def test_a_queue_of_pdfs_does_not_hold_up_a_save(own_server, worked_off):
    key, _ = own_server.new_table(record([MADE]))
    own_server.request("GET", "/blank.pdf")
    typesetter = max(own_server.family, key=lambda process: process.nice())
    typesetter.suspend()
    refused = threading.Event()

    def ask_for_pdf():
        status = own_server.request("GET", "/blank.pdf")[0]
        if status == 429:
            refused.set()
        return status

    with ThreadPoolExecutor(30) as threads:
        asked = [threads.submit(ask_for_pdf) for _ in range(30)]
        assert refused.wait(20)
        body = {"id": "a", "revision": 1, "deal": {"redeal": True}}
        saved, _ = own_server.api("POST", f"/{key}/games/1/deals", body)
        (typesetter if worked_off else own_server).kill()
    assert saved == 201
    if worked_off:
        assert {future.result() for future in asked} <= {200, 429, 503}
        assert own_server.request("GET", "/blank.pdf")[0] == 200
