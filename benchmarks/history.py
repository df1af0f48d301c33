"""What keeping every version costs: the export, other tables' saves, and the database's size."""

import io
import json
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorekeeper.hosting.home import server_app
from scorekeeper.web import Settings
from tests.server import Server
from tests.simulator import usual_deal, usual_game
from tests.visitor import Table, Visitor

from .common import Client, interleaved, report, report_ratio
from .large import MANY, beside, csrf_field, imported, years_of_sundays

JOINED = 400
# By the number of deals: a game's bytes in release 79793b3, as `_bytes_per_game` measures them.
RELEASED_BYTES = {12: 17_121, 120: 154_556}


def _export(server: Server, key: str, folder: Path) -> None:
    client, path = Client(server), f"/t/{key}/table.json"
    file = folder / "table.json"
    file.write_bytes(client.ask("GET", path, 200).body)

    def with_json() -> float:
        started = time.perf_counter()
        file.with_suffix(".copy").write_text(json.dumps(json.loads(file.read_bytes())), "ascii")
        return time.perf_counter() - started

    took = interleaved(5, lambda: client.ask("GET", path, 200).seconds, with_json)
    report_ratio("exporting 1,500 games / json in and out", *took, 10)


def _saves_beside(server: Server, what: str, games: int, job: Callable[[], object]) -> None:
    """A save that is refused stops the benchmark."""
    client, revisions = Client(server), count(1)
    key, _ = server.new_table(usual_game())
    last = f"/api/tables/{key}/games/1/deals/{server.game(key)['record']['deals'][-1]['id']}"

    def save() -> float:
        revision = next(revisions)
        deal = usual_deal(11) | {"note": str(revision)}
        return client.send_json("PUT", last, 200, {"revision": revision, "deal": deal}).seconds

    alone = median(save() for _ in range(20))
    times, whole = beside(save, job)
    report_ratio(f"slowest save / {what}", max(times), whole, 0.1)
    report_ratio(
        "  the median save / one alone, and one game", median(times), alone + whole / games
    )


def _upload(server: Server, file: bytes) -> None:
    client = Client(server)
    fields = csrf_field(client) | {"file": FileStorage(io.BytesIO(file), "table.json")}
    boundary, body = encode_multipart(fields)
    kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    client.ask("POST", "/import", 303, body, kind)


def _join_with_an_older_copy(server: Server) -> Callable[[], object]:
    client, key = Client(server), imported(server.data, years_of_sundays(JOINED))
    older = imported(server.data, client.ask("GET", f"/t/{key}/table.json", 200).body)
    for number in range(1, JOINED, 10):
        game = server.game(key, number)
        last = f"/{key}/games/{number}/deals/{game['record']['deals'][-1]['id']}"
        assert server.api("DELETE", f"{last}?revision={game['revision']}")[0] == 200
    fields = csrf_field(client) | {"link": older, "confirmed": "1"}
    return lambda: client.send_form(f"/t/{key}/join", 303, fields)


def _bytes_per_game(data: Path, deals: int) -> float:
    """Played deal by deal. Each game adds as much, so a tenth of 1,500 usual ones will do."""
    app, games = server_app(Settings(data)), MANY // 10 * 12 // deals
    with closing(app.extensions["scorekeeper"]) as services:
        visitor, database = Visitor(app), services.database
        table = Table(visitor, visitor.new_table(usual_game(0, 5001)).key, None)
        database.checkpoint()
        before = database.path.stat().st_size
        for number in range(1, games + 1):
            table.api = f"/api/tables/{table.key}/games/{number}"
            for each in range(deals):
                added = table.add(f"{number:08}-{each:013}", usual_deal(each), each + 1)
                assert added.status_code == 201, added.text
            visitor.send(visitor.get(f"{table.url}/new"))
        database.checkpoint()
        return (database.path.stat().st_size - before) / games


def history(folder: Path) -> None:
    data, file = folder / "data", years_of_sundays(MANY)
    key = imported(data, file)
    with Server(data) as server:
        _export(server, key, folder)
        _saves_beside(server, "an import by the page", MANY, partial(_upload, server, file))
        _saves_beside(server, "an import by the command", MANY, partial(imported, data, file))
        _saves_beside(server, "a join of 400 games", JOINED, _join_with_an_older_copy(server))
    for deals, most in ((12, 1.5), (120, 2)):
        size, released = _bytes_per_game(folder / f"size-{deals}", deals), RELEASED_BYTES[deals]
        sizes = f"{size / 1000:.1f} kB / {released / 1000:.1f} kB"
        report(f"a stored game of {deals} deals / in 79793b3", size / released, most, "×", sizes)
