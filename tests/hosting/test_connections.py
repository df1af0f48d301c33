"""Phones that leave the wifi in the middle of a request."""

import http.client
import io
import json
import socket
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest

from scorekeeper import limits
from tests.server import HOST, Server
from tests.simulator import record
from tests.visitor import counts

DEAL = {"id": "a", "revision": 1, "deal": {"redeal": True}}
JSON = {"Content-Type": "application/json"}
IMPATIENT = """
import scorekeeper.hosting.gateway
scorekeeper.hosting.gateway.SILENCE_SECONDS = 1
from scorekeeper.cli import main
if __name__ == "__main__":
    main()
"""


def unfinished_save(key):
    """The deal itself is whole: only the stated length tells that more was to come."""
    body = json.dumps(DEAL)
    head = f"POST /api/tables/{key}/games/1/deals HTTP/1.1\r\nHost: {HOST}\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(body) + 9}\r\n\r\n"
    return (head + body).encode()


def sending(server, data):
    line = socket.create_connection((HOST, server.port), timeout=20)
    line.sendall(data)
    return line


def until_closed(line):
    return b"".join(iter(lambda: line.recv(4096), b""))


def test_a_save_goes_through_while_a_hundred_others_stall(server):
    key, _ = server.new_table(record([]))
    with ExitStack() as lines:
        stalled = [lines.enter_context(sending(server, unfinished_save(key))) for _ in range(100)]
        assert server.api("POST", f"/{key}/games/1/deals", DEAL)[0] == 201
        assert server.request("GET", f"/t/{key}/games/1")[0] == 200
        for line in stalled:
            line.setblocking(False)
            with pytest.raises(BlockingIOError):
                line.recv(1)


def test_silence_in_the_headers_or_the_body_ends_the_connection(tmp_path):
    (tmp_path / "serve.py").write_text(IMPATIENT)
    with Server(tmp_path / "data", command=(sys.executable, tmp_path / "serve.py")) as server:
        key, _ = server.new_table(record([]))
        with (
            sending(server, b"") as mute,
            sending(server, unfinished_save(key)[:70]) as in_headers,
            sending(server, unfinished_save(key)) as in_body,
        ):
            assert until_closed(in_body).startswith(b"HTTP/1.1 408")
            assert until_closed(mute) == until_closed(in_headers) == b""
        assert server.game(key)["record"]["deals"] == []


def test_a_body_that_ends_early_saves_nothing(server):
    key, _ = server.new_table(record([]))
    with sending(server, unfinished_save(key)) as line:
        line.shutdown(socket.SHUT_WR)
        assert not until_closed(line).startswith(b"HTTP/1.1 2")
    assert server.api("POST", f"/{key}/games/1/deals", DEAL)[0] == 201


@pytest.mark.parametrize(("missing", "status", "deals"), [(0, 303, 1), (3, 400, 0)])
def test_a_short_form_is_refused_under_any_wsgi_server(visitor, missing, status, deals):
    table = visitor.new_table(record([]))
    path = f"{table.game_url}/entry"
    fields = visitor.get(path).fields | counts(30, 90, 25) | {"taker": 1, "last": "bytes"}
    body = urlencode(fields).encode()
    arrived = {"wsgi.input": io.BytesIO(body[: len(body) - missing]), "wsgi.input_terminated": True}
    form = "application/x-www-form-urlencoded"
    answer = visitor.client.post(path, data=body, content_type=form, environ_overrides=arrived)
    assert (answer.status_code, len(table.deals)) == (status, deals)


@pytest.mark.parametrize(("padding", "status"), [(0, 201), (limits.REQUEST_BYTES, 413)])
def test_a_body_of_unstated_length_is_read_whole_and_held_to_the_limit(server, padding, status):
    chunks = iter([b" " * (padding + 1), json.dumps(record([])).encode()])
    assert server.request("POST", "/api/tables", chunks, JSON)[0] == status


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=20)) as connection:
        connection.request("POST", "/api/tables", headers=JSON | {"Content-Length": str(10**10)})
        assert connection.getresponse().status == 413
