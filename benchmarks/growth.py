"""What more games, and longer ones, cost."""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from scorekeeper.history.imports import as_new_table
from scorekeeper.hosting.home import server_app
from scorekeeper.record import read_archive
from scorekeeper.storage.folder import open_database
from scorekeeper.web import Settings
from tests.server import Server
from tests.simulator import usual_deal, usual_game

from .common import Client, interleaved, report, report_ratio
from .large import imported, years_of_sundays

STORED = 100_000


def _fill(data: Path) -> None:
    """Ten games to a table, copied in SQL with their versions and History."""
    imported(data, years_of_sundays(10))
    copies = (
        "WITH RECURSIVE copies(n) AS"
        f" (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT {STORED // 10 - 1})"
    )
    of_game, random = {"game_id": "game_id + 10 * n"}, "hex(randomblob(12))"
    changed_columns = {
        "tables": {"id": "id + n", "uid": random, "key": random, "watch_key": random},
        "games": {"id": "id + 10 * n", "table_id": "table_id + n", "stamp": random},
        **dict.fromkeys(("versions", "parts", "changes", "summaries"), of_game),
    }
    with closing(open_database(data)) as database, database.writing() as db:
        for name, changed in changed_columns.items():
            values = ", ".join(changed.get(each.name, each.name) for each in db[name].columns)
            db.execute(f"{copies} INSERT INTO {name} SELECT {values} FROM copies, {name}")


def _changed_page(server: Server) -> Callable[[], float]:
    client, revisions = Client(server), count(1)
    key, _ = server.new_table(usual_game())
    last = f"/api/tables/{key}/games/1/deals/{server.game(key)['record']['deals'][-1]['id']}"

    def measure() -> float:
        client.send_json("PUT", last, 200, {"revision": next(revisions), "deal": usual_deal(11)})
        return client.ask("GET", f"/t/{key}/games/1", 200).seconds

    return measure


def _cost(what: str, page_of: Callable[[int], Callable[[], object]], size: int) -> None:
    """In this process, where memory can be traced. Every page is drawn for the first time."""

    def seconds(of: int) -> float:
        page, started = page_of(of), time.perf_counter()
        page()
        return time.perf_counter() - started

    def peak(of: int) -> int:
        page = page_of(of)
        tracemalloc.start()
        page()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    report_ratio(
        f"{what}: time", *interleaved(5, lambda: seconds(size * 10), lambda: seconds(size)), 12
    )
    large, small = peak(size * 10), peak(size)
    report(f"{what}: memory", large / small, 12, "×", f"{large // 1024} kB / {small // 1024} kB")


def growth(folder: Path) -> None:
    _fill(folder / "full")
    with Server(folder / "full") as full, Server(folder / "empty") as empty:
        took = interleaved(200, _changed_page(full), _changed_page(empty))
    report_ratio("a game's page with 100,000 games stored", *took, 1.2)

    app = server_app(Settings(folder / "data"))
    client, database = app.test_client(), app.extensions["scorekeeper"].database

    def page_of(games: list[dict], path: str) -> Callable[[], object]:
        archive = read_archive({"format": "terc-table", "version": 1, "games": games})
        key = as_new_table(database, archive).table.key
        return lambda: client.get(f"/t/{key}{path}")

    _cost("120 deals against 12", lambda n: page_of([usual_game(n, 5001)], "/games/1"), 12)
    _cost("500 deals against 50", lambda n: page_of([usual_game(n, 5001)], "/games/1"), 50)
    _cost("standings of 500 games against 50", lambda n: page_of([usual_game()] * n, ""), 50)
