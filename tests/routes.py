"""Every route of the app, and a request that each accepts."""

import io
import json
import re
from datetime import UTC, datetime

from tests.samples import MADE
from tests.simulator import record
from tests.visitor import counts

HOSTILE = ["<script>alert(1)</script>", '"><img src=x>', "{{7*7}} %(x)s '); --"]
# Enough for any of the forms to go through.
EVERY_FIELD = {
    **counts(30, 90, 25),
    **{"names-2": "C", "staying": "Anna", "apart": 1},
    **{"names-0": "A", "names-1": "B", "order-0": 1, "order-1": 0, "order-2": 2},
    **{"revision": 1, "deal_id": "mine", "dealer": 0, "taker": 1, "first_dealer": 1},
    **{
        "old": "Anna",
        "new": "Panni",
        "zone": "UTC",
        "title": "Ours",
        "target": 301,
        "day": "2026-03-15",
    },
    **{"answer": "both", "per_game": 100, "note": "late"},
}


def routes(app, key, methods, deal_id="only"):
    """Each route that takes one of the methods, with every choice that its address allows."""
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith(("assets.file", "assets.pocket_part", "tournament.")):
            continue
        path = rule.rule.replace("<key>", key).replace("<int:number>", "1")
        path = path.replace("<deal_id>", deal_id).replace("<int:choice>", "1")
        path = path.replace("<day>", datetime.now(UTC).date().isoformat())
        choices = re.search(r"<any\((.*)\):\w+>", path)
        for choice in choices[1].split(", ") if choices else [None]:
            for method in rule.methods & methods:
                yield method, path.replace(choices[0], choice) if choices else path


def everything_stored(app):
    with app.extensions["scorekeeper"].database.reading() as db:
        return list(db.conn.iterdump())


def write(visitor, method, path, revision=1, **fields):
    """A request that the route accepts from whoever may make it."""
    if path == "/api/tables":
        return visitor.client.post(path, json=record([]))
    if path.endswith("/sync"):
        games = [{"record": record([MADE], id="new")}]
        return visitor.client.post(path, json={"format": "terc-sync", "games": games})
    if path.startswith("/api/"):
        body = {"id": "only" if method == "PUT" else "new", "revision": revision, "deal": MADE}
        body |= {"deal": {"taker": 1}} if path.endswith("/playing") else {}
        return visitor.client.open(f"{path}?revision={revision}", method=method, json=body)
    if path.endswith("/import"):
        fields["file"] = io.BytesIO(json.dumps(record([MADE])).encode()), "game.json"
    return visitor.client.post(path, data=EVERY_FIELD | {"revision": revision} | fields)
