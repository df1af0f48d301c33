"""How long the server takes to start and to answer."""

import gzip
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.server import Server
from tests.simulator import usual_deal, usual_game

from .common import Client, baseline_server, deal_fields, header, interleaved, report_ratio

ROUNDS = 300


def _html(page: bytes) -> str:
    return gzip.decompress(page).decode()


def requests(folder: Path) -> None:
    times = defaultdict(list)
    with Server(folder / "data") as server, baseline_server(folder) as bare:
        ours, theirs = Client(server), Client(bare)
        for number in range(ROUNDS):
            if number % 10 == 0:
                key, _ = server.new_table(usual_game(11))
                page, api = f"/t/{key}/games/1", f"/api/tables/{key}/games/1"
                ours.cookies = {k: v for k, v in ours.cookies.items() if k == "scorekeeper"}
                form = deal_fields(_html(ours.ask("GET", page, 200).body), usual_deal(11))
                revision = 1
            body = {"id": f"a{number}", "revision": revision, "deal": usual_deal(11)}
            saved = ours.send_json("POST", f"{api}/deals", 201, body)
            changed = ours.ask("GET", page, 200)
            stamp = re.search(r'data-stamp=(".*?")', _html(changed.body))[1]
            polled = ours.ask("GET", page, 304, headers={"If-None-Match": stamp})
            times["page poll"].append(polled.seconds)
            seen = {"If-None-Match": header(saved.head, "etag")}
            times["poll"].append(ours.ask("GET", api, 304, headers=seen).seconds)
            ours.ask("DELETE", f"{api}/deals/a{number}?revision={revision + 1}", 200)
            fields = form | {"deal_id": f"f{number}", "revision": revision + 2}
            times["form"].append(ours.send_form(f"{page}/entry", 303, fields).seconds)
            ours.ask("DELETE", f"{api}/deals/f{number}?revision={revision + 3}", 200)
            revision += 4
            times["save"].append(saved.seconds)
            times["page"].append(changed.seconds)
            theirs.ask("GET", "/", 200)
            times["commit"].append(theirs.ask("POST", "/commit", 200).seconds)
            times["empty"].append(theirs.ask("GET", "/", 200).seconds)
    took = {name: median(samples) for name, samples in times.items()}
    report_ratio("an unchanged poll", took["page poll"], took["empty"], 3)
    report_ratio("  through the API", took["poll"], took["empty"], 3)
    report_ratio("a usual game's page, never drawn before", took["page"], took["empty"], 30)
    report_ratio("saving a deal through the API", took["save"], took["commit"])
    report_ratio("saving a deal through the form", took["form"], took["commit"])


def pdf(folder: Path) -> None:
    with Server(folder / "data") as server, baseline_server(folder) as bare:
        ours, theirs = Client(server), Client(bare)
        key, _ = server.new_table(usual_game())
        took = interleaved(
            25,
            lambda: ours.ask("GET", f"/t/{key}/games/1/sheet.pdf", 200).seconds,
            # Twelve deals, the headings and the totals.
            lambda: theirs.ask("GET", "/pdf/14", 200).seconds,
        )
    report_ratio("a usual game's PDF", *took)


def start(folder: Path) -> None:
    def until_first_page(server: Server) -> float:
        started = time.perf_counter()
        with server:
            return time.perf_counter() - started

    bare, fresh = baseline_server(folder), (Server(folder / f"new{n}") for n in range(99))
    again, first, baseline = interleaved(
        11,
        lambda: until_first_page(Server(folder / "data")),
        lambda: until_first_page(next(fresh)),
        lambda: until_first_page(bare),
    )
    report_ratio("from the command to the first page", again, baseline)
    report_ratio("  the very first time, with no data folder", first, baseline)
