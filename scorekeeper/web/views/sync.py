"""Keeping a table on a phone: the offer, and the exchange with that phone from then on."""

import json

from flask import Response, abort, render_template, request

from scorekeeper.record import BadRecord, encode, read_record
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.values import optional, read_flag, read_list, required
from scorekeeper.rules.errors import BrokenRule, Refusal, Unreadable
from scorekeeper.sync import server
from scorekeeper.web import assets
from scorekeeper.web.context import TABLE, database, services, table, table_blueprint
from scorekeeper.words.pocket import notices
from scorekeeper.words.refusals import error_report

from .api import json_body

blueprint = table_blueprint("sync", TABLE, writers_only=True)
api = table_blueprint("sync_api", "/api/tables/<key>")


def can_keep() -> bool:
    return request.is_secure and not services().home.in_phone and bool(assets.pocket_folder())


@blueprint.get("/keep")
def offer() -> str:
    if (folder := assets.pocket_folder()) is None:
        abort(404)
    size = json.loads((folder / "pocket" / "release.json").read_bytes())["size"]
    return render_template("table/keep.html", megabytes=round(size / 1e6), notices=notices())


def _lenient(value: object, key: str) -> Json:
    """Unknown keys are passed over, since the phone may be of another version."""
    if not isinstance(value, dict):
        raise Refusal(BadRecord.NOT_AN_OBJECT, key=key, found="…")
    return value


def _read_sent(game: Json) -> server.Sent:
    record, playing = read_record(required(game, "record")), None
    if record.id is None:
        raise Refusal(BadRecord.MISSING_KEY, key="id")
    if "playing" in game:
        reader = DealReader(len(record.game.players))
        playing = (reader.playing(game["playing"]) if game["playing"] else None,)
    return server.Sent(record, optional(game, "deleted", read_flag), playing)


@api.post("/sync")
def sync() -> Response:
    asked = _lenient(json_body(), "body")
    sent = [_lenient(game, "games") for game in read_list(asked.get("games", []), "games")]
    known, refused = _lenient(asked.get("known", {}), "known"), []
    for index, game in enumerate(sent):
        try:
            server.apply(database(), table(), _read_sent(game))
        except (Unreadable, BrokenRule) as refusal:
            # One game that cannot be taken must not hold up the others. It stays on the phone.
            refused.append({"game": index, **error_report(refusal)})
    answer: Json = {"stamp": table().stamp}
    if sent or asked.get("stamp") != table().stamp:
        answer = server.answer(database(), table(), known) | {"refused": refused}
    return Response(encode(answer), content_type="application/json")
