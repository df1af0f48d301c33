"""Keeping a table on a phone: the offer, and the exchange with that phone from then on."""

import json

from flask import Response, abort, render_template, request

from scorekeeper.history import sync
from scorekeeper.record import encode
from scorekeeper.web import assets, device
from scorekeeper.web.api import json_body
from scorekeeper.web.context import TABLE, for_managers, former_table, services, table
from scorekeeper.words.pocket import notices

from . import blueprint


def can_keep() -> bool:
    return request.is_secure and not services().home.in_phone and bool(assets.pocket_folder())


@blueprint.get(f"{TABLE}/keep")
@for_managers
def keep() -> str:
    if (folder := assets.pocket_folder()) is None:
        abort(404)
    device.remember(table())
    size = json.loads((folder / "pocket" / "release.json").read_bytes())["size"]
    return render_template("table/keep.html", megabytes=round(size / 1e6), notices=notices())


@blueprint.post("/api/tables/<key>/sync")
def exchange() -> Response:
    answer = sync.answer(table(), json_body())
    if (former := former_table()) and "uid" in answer:
        # The phone keeps the table under the id that goes with its key.
        answer["uid"] = former.uid
    return Response(encode(answer), content_type="application/json")
