"""The table's page after years of Sundays."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

from tests.server import Server
from tests.simulator import usual_deal

from .common import Client, interleaved, report, report_ratio
from .large import MANY, csrf_field, imported, years_of_sundays

FEW = 15


def _page_after_a_deal(server: Server, key: str, games: int) -> Callable[[], float]:
    client, revisions = Client(server), count(1)

    def measure() -> float:
        revision = next(revisions)
        deal = {"id": f"deal-{revision}", "revision": revision, "deal": usual_deal(revision)}
        client.send_json("POST", f"/api/tables/{key}/games/{games}/deals", 201, deal)
        return client.ask("GET", f"/t/{key}", 200).seconds

    return measure


def book(folder: Path) -> None:
    keys = {games: imported(folder / "data", years_of_sundays(games)) for games in (MANY, FEW)}
    with Server(folder / "data") as server:
        client, page = Client(server), f"/t/{keys[MANY]}"
        # A server's very first page also compiles its templates.
        client.ask("GET", f"/t/{keys[FEW]}", 200)
        after_import = client.ask("GET", page, 200).seconds
        later = median(client.ask("GET", page, 200).seconds for _ in range(9))
        client.send_form(
            f"{page}/people", 303, csrf_field(client) | {"old": "Anna", "new": "Panni"}
        )
        after_rename = client.ask("GET", page, 200).seconds
        html = server.request("GET", page)[1]
        took = interleaved(30, *(_page_after_a_deal(server, key, n) for n, key in keys.items()))
    report_ratio("the table's page: 1,500 games against 15", *took, 10)
    report("  its HTML", len(html) / 1000, 60, "kB")
    report_ratio("  first visit after an import / a later one", after_import, later, 3)
    report_ratio("  first visit after a rename / a later one", after_rename, later, 3)
