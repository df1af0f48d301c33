"""The table's page after years of Sundays."""

import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from scorekeeper.record import Archive, read_record
from scorekeeper.storage.folder import open_database
from scorekeeper.sync.imports import import_archive
from tests.server import Server
from tests.simulator import usual_deal, usual_game

from .common import Client, interleaved, report, report_ratio

FEW, MANY = 15, 1500


def _table(data: Path, games: int) -> str:
    """Three finished games a week, and a running one."""
    first = datetime(2016, 1, 3, 17, tzinfo=UTC)
    records = []
    for number in range(games):
        started = first + timedelta(weeks=number // 3, hours=number % 3)
        game = usual_game(12, 301) if number < games - 1 else usual_game(0, 5001)
        records.append(read_record(game | {"started": started.isoformat()}))
    with closing(open_database(data)) as database:
        return import_archive(database, Archive(tuple(records))).table.key


def _page_after_a_deal(server: Server, key: str, games: int) -> Callable[[], float]:
    client, revisions = Client(server), count(1)

    def measure() -> float:
        revision = next(revisions)
        deal = {"id": f"deal-{revision}", "revision": revision, "deal": usual_deal(revision)}
        client.send_json("POST", f"/api/tables/{key}/games/{games}/deals", 201, deal)
        return client.ask("GET", f"/t/{key}", 200).seconds

    return measure


def book(folder: Path) -> None:
    keys = {games: _table(folder / "data", games) for games in (MANY, FEW)}
    with Server(folder / "data") as server:
        started = time.perf_counter()
        html = server.request("GET", f"/t/{keys[MANY]}")[1]
        first_visit = time.perf_counter() - started
        took = interleaved(30, *(_page_after_a_deal(server, key, n) for n, key in keys.items()))
    report_ratio("the table's page: 1,500 games against 15", *took, 10)
    report("  its HTML", len(html) / 1000, 60, "kB")
    report("  the first visit, which sums up every game", first_visit, None, "s")
