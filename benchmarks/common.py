"""The usual game, a lean client, and how figures are printed."""

import json
import re
import socket
import sys
import time
from collections.abc import Callable
from html import unescape
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

from scorekeeper.entry.fields import write_steps
from scorekeeper.entry.steps import meld_step
from scorekeeper.record.deals import DealReader
from tests.server import HOST, Server

BROWSER = {"Accept-Language": "hu-HU,hu;q=0.9", "Accept-Encoding": "gzip"}


def baseline_server(folder: Path) -> Server:
    script = Path(__file__).with_name("baseline.py")
    return Server(folder / "baseline", command=(sys.executable, str(script)))


def request_bytes(method: str, path: str, headers: dict, body: bytes = b"") -> bytes:
    lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(body)}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + body


def header(head: bytes, name: str) -> str | None:
    found = re.search(rf"\r\n{name}: ([^\r]*)".encode(), head, re.IGNORECASE)
    return found[1].decode() if found else None


class Answer(NamedTuple):
    seconds: float
    head: bytes
    body: bytes


class Client:
    """One kept-alive socket. A full HTTP client's own time would flatter every ratio."""

    def __init__(self, server: Server) -> None:
        self._socket = socket.create_connection((HOST, server.port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.cookies: dict[str, str] = {}

    def ask(
        self, method: str, path: str, status: int, body: bytes = b"", headers: dict | None = None
    ) -> Answer:
        cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        request = request_bytes(method, path, BROWSER | cookie | (headers or {}), body)
        started = time.perf_counter()
        self._socket.sendall(request)
        head, _, content = self._socket.recv(1 << 20).partition(b"\r\n\r\n")
        length = int(header(head, "content-length") or 0)
        while len(content) < length:
            content += self._socket.recv(1 << 20)
        seconds = time.perf_counter() - started
        assert int(head[9:12]) == status, (path, head, content[:500])
        self.cookies |= dict(re.findall(r"set-cookie: (.*?)=(.*?);", head.decode()))
        return Answer(seconds, head, content)

    def send_json(self, method: str, path: str, status: int, value: object) -> Answer:
        body = json.dumps(value).encode()
        return self.ask(method, path, status, body, {"Content-Type": "application/json"})

    def send_form(self, path: str, status: int, fields: dict) -> Answer:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", path, status, urlencode(fields).encode(), kind)


def deal_fields(html: str, deal: dict) -> dict:
    """What the entry of that game's page sends for a simulated deal, but for its place."""
    people = list(json.loads(unescape(re.search(r'name="seats" value="(.*?)"', html)[1])))
    played = DealReader(len(people)).deal(deal)
    points = zip(people, deal["card_points"], strict=True)
    return {
        **{f"points-{person}": number for person, number in points},
        "csrf_token": re.search(r'data-token="(.*?)"', html)[1],
        "steps": write_steps(meld_step("meld", meld, people) for meld in played.melds),
        "taker": people[deal["taker"]],
        "trump": deal["trump"],
        "mode": "card_points",
        "last_trick": people[deal["last_trick"]],
    }


def interleaved(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each measure, taken in turn after one round to warm up."""
    samples = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*samples[1:], strict=True)]


def report(what: str, value: float, most: float | None, unit: str, beside: str = "") -> None:
    verdict = "" if most is None else f"(at most {most:g}) {'ok' if value <= most else 'MISSED'}"
    print(f"{what:<46} {value:>7.2f} {unit:<2} {verdict:<20} {beside}", flush=True)


def report_ratio(what: str, ours: float, baseline: float, most: float | None = None) -> None:
    report(what, ours / baseline, most, "×", f"{ours * 1000:.2f} ms / {baseline * 1000:.2f} ms")
