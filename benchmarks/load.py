"""A thousand phones at 250 tables, on loopback. They poll and save as the pages' scripts do."""

import asyncio
import gzip
import json
import random
import re
import resource
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

from scorekeeper.storage.folder import open_database
from tests.server import HOST, Server
from tests.simulator import usual_deal, usual_game

from .common import BROWSER, Client, deal_fields, header, report, report_ratio, request_bytes
from .large import MANY, beside, imported, years_of_sundays

TABLES, PHONES_EACH, SECONDS = 250, 4, 40
POLL_EVERY, SAVE_EVERY, PDF_EVERY = 1.2, 10, 2
ENTRANTS = 170


@dataclass
class Phone:
    key: str
    path: str
    cookies: dict
    page: bytes
    request: Callable | None = None
    # Its one connection carries one request at a time.
    connection_lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Simulation:
    def __init__(self, server: Server) -> None:
        self.server, self.random = server, random.Random(1)
        self.times, self.saved = defaultdict(list), defaultdict(list)
        self.errors = self.peak_memory = self.end = self.cpu_share = 0

    async def connect(self, cookies: dict):
        """Opens a connection, and returns a function that sends a timed request on it."""
        reader, writer = await asyncio.open_connection(HOST, self.server.port)

        async def request(kind, method, path, headers=None, body=b""):
            headers = BROWSER | {"Cookie": "; ".join(cookies.values())} | (headers or {})
            started = time.perf_counter()
            writer.write(request_bytes(method, path, headers, body))
            head = await reader.readuntil(b"\r\n\r\n")
            page = await reader.readexactly(int(header(head, "content-length") or 0))
            self.times[kind].append(time.perf_counter() - started)
            if int(head[9:12]) not in (200, 201, 304):
                self.errors += 1
                return b""
            for cookie in re.findall(r"set-cookie: (.*?);", head.decode()):
                cookies[cookie.partition("=")[0]] = cookie
            return gzip.decompress(page) if header(head, "content-encoding") else page

        return request

    async def every(self, seconds: float):
        await asyncio.sleep(self.random.uniform(0, seconds))
        while (now := time.monotonic()) < self.end:
            yield
            await asyncio.sleep(now + seconds - time.monotonic())

    async def open_page(self, key: str) -> Phone:
        path, cookies = f"/t/{key}/games/1", {}
        request = await self.connect(cookies)
        page = await request("arrival", "GET", path, {"Connection": "close"})
        return Phone(key, path, cookies, page)

    async def poll(self, phone: Phone) -> None:
        async for _ in self.every(POLL_EVERY):
            async with phone.connection_lock:
                seen = {"If-None-Match": re.search(rb'data-stamp=(".*?")', phone.page)[1].decode()}
                seen["X-Requested-With"] = "fetch"
                phone.page = await phone.request("poll", "GET", phone.path, seen) or phone.page

    async def keep_score(self, phone: Phone) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Requested-With": "fetch"}
        headers["Release"] = re.search(rb'data-release="(.*?)"', phone.page)[1].decode()
        async for _ in self.every(SAVE_EVERY):
            done = len(self.saved[phone.key])
            fields = deal_fields(phone.page.decode(), usual_deal(done))
            fields |= {"deal_id": f"d{done}", "revision": done + 1}
            body = urlencode(fields).encode()
            async with phone.connection_lock:
                page = await phone.request("save", "POST", f"{phone.path}/entry", headers, body)
                phone.page = page or phone.page
            self.saved[phone.key].append(f"d{done}")

    async def print_sheets(self, keys: list[str]) -> None:
        request = await self.connect({})
        async for _ in self.every(PDF_EVERY):
            await request("pdf", "GET", f"/t/{self.random.choice(keys)}/games/1/sheet.pdf")
            memory = sum(process.memory_info().rss for process in self.server.family)
            self.peak_memory = max(self.peak_memory, memory)

    async def run(self, tables: list[tuple[str, str]]) -> None:
        """The clock starts once every phone has opened its page."""
        scorers = [await self.open_page(key) for key, _ in tables]
        watchers = [await self.open_page(key) for _, key in tables for _ in range(PHONES_EACH - 1)]
        # Only now: opening all the pages may take longer than the server keeps an idle connection.
        for phone in scorers + watchers:
            phone.request = await self.connect(phone.cookies)
        started, cpu_before = time.monotonic(), self.cpu_seconds()
        self.end = started + SECONDS
        await asyncio.gather(
            self.print_sheets([key for key, _ in tables]),
            *map(self.keep_score, scorers),
            *map(self.poll, scorers + watchers),
        )
        self.cpu_share = (self.cpu_seconds() - cpu_before) / (time.monotonic() - started)

    def cpu_seconds(self) -> float:
        """Of the process that serves requests. The PDF process is its child, and is left out."""
        workers = self.server.family[0].children()
        return sum(sum(worker.cpu_times()[:2]) for worker in workers)


def _large_round(client: Client) -> str:
    """The address of its PDF."""
    setup = {"name": "Falunap", "players": [f"Játékos {n}." for n in range(ENTRANTS)]}
    key = json.loads(client.send_json("POST", "/api/tournaments", 201, setup).body)["key"]
    revision = json.loads(client.ask("GET", f"/api/tournaments/{key}", 200).body)["revision"]
    client.send_json("POST", f"/api/tournaments/{key}/rounds", 201, {"revision": revision})
    return f"/tournaments/{key}/rounds/1/sheets.pdf"


def _beside_long_requests(folder: Path) -> None:
    """To wait for the other request would give a ratio near 1."""
    book = f"/t/{imported(folder / 'long', years_of_sundays(MANY))}"
    # Without its summaries, as just after an upgrade, a book's first visit replays every game.
    with closing(open_database(folder / "long")) as database, database.writing() as db:
        db.execute("DELETE FROM summaries")
    with Server(folder / "long") as server:

        def getting(path: str) -> Callable[[], float]:
            client = Client(server)
            return lambda: client.ask("GET", path, 200).seconds

        board = f"/t/{server.new_table(usual_game())[0]}/games/1"
        times, long = beside(getting(board), getting(book), getting(book))
        report_ratio("slowest board / two first visits to a book", max(times), long, 0.1)
        times, long = beside(getting(f"{board}/sheet.pdf"), getting(_large_round(Client(server))))
        report_ratio(f"slowest sheet / a round's PDF for {ENTRANTS}", max(times), long, 0.5)


def load(folder: Path) -> None:
    _beside_long_requests(folder)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with Server(folder / "data") as server:
        tables = [server.new_table(usual_game(10, 5001)) for _ in range(TABLES)]
        # The first PDF starts a process, which is not part of a steady evening.
        server.request("GET", f"/t/{tables[0][0]}/games/1/sheet.pdf")
        simulation = Simulation(server)
        asyncio.run(simulation.run(tables))
        wrong = sum(
            [deal["id"] for deal in server.game(key)["record"]["deals"][10:]] != ids
            for key, ids in simulation.saved.items()
        )
    for kind in ("poll", "save"):
        times = simulation.times[kind]
        slowest = quantiles(times, n=20)[-1] * 1000
        report(f"1,000 phones: 95 % of {kind}s within", slowest, 100, "ms", f"of {len(times)}")
    pdfs = f"{len(simulation.times['pdf'])} PDFs"
    report(
        "  errors, and tables with a deal lost or doubled", simulation.errors + wrong, 0, "", pdfs
    )
    report("  share of a core that the serving process used", simulation.cpu_share * 100, None, "%")
    report("  memory of all processes", simulation.peak_memory / 2**20, 300, "MB")
