"""A card night: how well and how fast it is drawn, and a full hall of phones."""

import asyncio
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median, quantiles

from scorekeeper.tournament import changes
from scorekeeper.tournament.draw import Method, coming_rounds, with_round
from scorekeeper.tournament.model import Tournament
from tests.server import Server
from tests.simulator import usual_deal, usual_game
from tests.tournament.night import names

from .common import Client, report, report_ratio
from .load import SECONDS, Phone, Simulation

# Players, table size and rounds, for each of which a plan without a repeated meeting exists.
SIZES = ((12, 3, 4), (15, 3, 5), (16, 4, 4), (16, 4, 5), (20, 4, 4), (24, 4, 5))
SEEDS, DRAWS = 50, 7
PHONES, ROUNDS = 170, 5
# As in static/tournament/table.js, while a table plays.
RESULT_EVERY = 20


def repeated_meetings(players: int, table_size: int, rounds: int, seed: int) -> int:
    lot, empty = Random(seed), Tournament("Kupa", date(2026, 1, 1), table_size, rounds)
    night = changes.sign_up(empty, names(players))
    for _ in range(rounds):
        night = with_round(night, coming_rounds(night, Method.MIXED, lot))
        for table in night.last_round:
            night = changes.type_in(night, table, table.players)
    tables = (sorted(table.players) for table in night.tables)
    met = Counter(pair for players in tables for pair in combinations(players, 2))
    return met.total() - len(met)


class Organiser:
    def __init__(self, server: Server, players: int) -> None:
        self.client, self.state = Client(server), {"revision": 1}
        body = {"name": "Kupa", "players": names(players), "rounds": ROUNDS}
        self.keys = json.loads(self.client.send_json("POST", "/api/tournaments", 201, body).body)

    def send(self, method: str, path: str, status: int, **body: object) -> float:
        url, revision = f"/api/tournaments/{self.keys['key']}{path}", self.state["revision"]
        answer = self.client.send_json(method, url, status, {"revision": revision, **body})
        self.state = json.loads(answer.body)
        return answer.seconds

    def draw(self) -> float:
        return self.send("POST", "/rounds", 201)

    @property
    def tables(self) -> list[dict]:
        return self.state["rounds"][-1]["tables"]

    def finish_round(self) -> None:
        path = f"/rounds/{len(self.state['rounds'])}/tables"
        for number, table in enumerate(self.tables, 1):
            self.send("PUT", f"{path}/{number}", 200, totals=table["players"])


def draws(folder: Path) -> None:
    for size in SIZES:
        worst = max(repeated_meetings(*size, seed) for seed in range(SEEDS))
        what = "repeated meetings: {} players, at {}, {} rounds".format(*size)
        report(what, worst, 0, "", f"the worst of {SEEDS} seeds")
    drawing, pages, alone, meanwhile = [], [], [], []
    with Server(folder / "data") as server, ThreadPoolExecutor(1) as pool:
        family, usual = Client(server), server.new_table(usual_game())[0]
        for _ in range(DRAWS):
            pages += [family.ask("GET", f"/t/{usual}/games/1", 200).seconds for _ in range(20)]
            drawing.append(Organiser(server, PHONES).draw())
            key, saved = server.new_table(usual_game(0, 5001))[0], []

            def save(key: str = key, saved: list = saved) -> float:
                body = {"id": f"d{len(saved)}", "revision": len(saved) + 1}
                saved.append(body | {"deal": usual_deal(len(saved))})
                url = f"/api/tables/{key}/games/1/deals"
                return family.send_json("POST", url, 201, saved[-1]).seconds

            alone += [save() for _ in range(5)]
            drawn, waits = pool.submit(Organiser(server, PHONES).draw), [save()]
            while not drawn.done():
                waits.append(save())
            drawn.result()
            meanwhile.append(max(waits))
    report_ratio(
        "a draw for 170 and 5 rounds, to a game's page", median(drawing), median(pages), 100
    )
    beside = f"{median(alone) * 1000:.2f} ms with no draw"
    report(
        "  the slowest save at another table meanwhile", median(meanwhile) * 1000, 100, "ms", beside
    )


class Hall(Simulation):
    async def open_address(self, path: str) -> Phone:
        cookies = {}
        request = await self.connect(cookies)
        page = await request("arrival", "GET", path, {"Connection": "close"})
        return Phone("", path, cookies, page)

    async def follow_result(self, phone: Phone) -> None:
        path, stamp = re.search(rb'data-poll="(/tournaments/.*?)"', phone.page)[1].decode(), '""'
        async for _ in self.every(RESULT_EVERY):
            async with phone.connection_lock:
                seen = {"If-None-Match": stamp, "X-Requested-With": "fetch"}
                if page := await phone.request("poll", "GET", path, seen):
                    stamp = re.search(rb'data-stamp=(".*?")', page)[1].decode()

    async def play(self, keys: list[str], watch_key: str) -> None:
        """One phone at each table scores. The others watch the tournament, as does the screen."""
        pages = [f"watch?show={tab}" for tab in ("names", "tables", "ranking")]
        watched = ["screen", *(pages[n % len(pages)] for n in range(PHONES - len(keys)))]
        scorers = [await self.open_page(key) for key in keys]
        watchers = [await self.open_address(f"/tournaments/{watch_key}/{end}") for end in watched]
        for phone in scorers + watchers:
            phone.request = await self.connect(phone.cookies)
        started, cpu_before = time.monotonic(), self.cpu_seconds()
        self.end = started + SECONDS
        await asyncio.gather(
            *map(self.keep_score, scorers),
            *map(self.follow_result, scorers),
            *map(self.poll, scorers + watchers),
        )
        self.cpu_share = (self.cpu_seconds() - cpu_before) / (time.monotonic() - started)


def hall(folder: Path) -> None:
    """In the last round. 171 players fill 57 tables of three."""
    with Server(folder / "data") as server:
        organiser = Organiser(server, PHONES + 1)
        for _ in range(ROUNDS - 1):
            organiser.draw()
            organiser.finish_round()
        organiser.draw()
        night = Hall(server)
        asyncio.run(night.play([t["key"] for t in organiser.tables], organiser.keys["watch_key"]))
        wrong = sum(
            [deal["id"] for deal in server.game(key)["record"]["deals"]] != ids
            for key, ids in night.saved.items()
        )
    for kind in ("poll", "save"):
        times = night.times[kind]
        slowest = quantiles(times, n=20)[-1] * 1000
        report(
            f"170 phones, 57 tables: 95 % of {kind}s within", slowest, 100, "ms", f"of {len(times)}"
        )
    report("  errors, and tables with a deal lost or doubled", night.errors + wrong, 0, "")
    report("  share of a core that the serving process used", night.cpu_share * 100, None, "%")
