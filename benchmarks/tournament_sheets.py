"""How long a card night waits for its paper."""

import json
from pathlib import Path
from statistics import median

from scorekeeper import limits
from tests.server import Server
from tests.simulator import usual_game
from tests.tournament.night import names

from .common import Client, interleaved, report, report_ratio

TABLES = 57


def _after_one_round(server: Server, tables: int) -> str:
    def api(method: str, path: str, body: dict | None = None) -> dict:
        kind = {"Content-Type": "application/json"}
        return json.loads(server.request(method, f"/api{path}", body and json.dumps(body), kind)[1])

    setup = {"name": "Téli tercbajnokság", "players": names(3 * tables), "rounds": 1}
    address = f"/tournaments/{api('POST', '/tournaments', setup)['key']}"
    state = api("POST", f"{address}/rounds", {"revision": api("GET", address)["revision"]})
    for number in range(1, tables + 1):
        typed = {"revision": state["revision"], "totals": [500 + number, 300 + number, number]}
        state = api("PUT", f"{address}/rounds/1/tables/{number}", typed)
    api("PUT", f"{address}/announced", {"revision": state["revision"], "announced": True})
    return address


def tournament_sheets(folder: Path) -> None:
    with Server(folder / "data") as server:
        key, _ = server.new_table(usual_game())
        large, largest = (_after_one_round(server, n) for n in (TABLES, limits.ENTRANTS // 3))
        client = Client(server)

        def seconds(path: str) -> float:
            return client.ask("GET", path, 200).seconds

        whole_round, one_sheet = interleaved(
            3,
            lambda: seconds(f"{large}/rounds/1/sheets.pdf"),
            lambda: median(seconds(f"/t/{key}/games/1/sheet.pdf") for _ in range(9)),
        )
        report(f"a round's PDF for {TABLES} tables", whole_round, limits.PDF_SECONDS, "s")
        report_ratio("  for each table, against a game's sheet", whole_round / TABLES, one_sheet, 1)
        for what, path in (
            ("a round's PDF", "rounds/1/sheets.pdf"),
            ("the ranking", "ranking.pdf"),
            ("diplomas", f"diplomas.pdf?places={limits.ENTRANTS}"),
        ):
            took = seconds(f"{largest}/{path}")
            report(f"{what} for {limits.ENTRANTS} players", took, limits.PDF_SECONDS, "s")
