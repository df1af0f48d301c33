"""Keeping a table on a phone: the offer, and the exchange with that phone from then on."""

import json
from collections.abc import Iterable
from contextlib import suppress

from flask import Response, abort, render_template, request

from scorekeeper.record import BadRecord, encode, read_record
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.stakes import read_stakes
from scorekeeper.record.text import printable, quoted
from scorekeeper.record.values import optional, read_flag, read_id, read_list, required
from scorekeeper.rules.errors import BrokenRule, Refusal, Unreadable
from scorekeeper.storage import game_log, stakes
from scorekeeper.sync import server
from scorekeeper.web import assets, device
from scorekeeper.web.context import TABLE, database, former_table, services, table, table_blueprint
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
    device.remember(table())
    size = json.loads((folder / "pocket" / "release.json").read_bytes())["size"]
    return render_template("table/keep.html", megabytes=round(size / 1e6), notices=notices())


def _lenient(value: object, key: str) -> Json:
    """Unknown keys are passed over, since the phone may be of another version."""
    if not isinstance(value, dict):
        raise Refusal(BadRecord.NOT_AN_OBJECT, key=key, found="…")
    return value


def _read_sent(game: Json, ids: set[str]) -> server.Sent:
    """`ids` are those of the games before it. A repeat is refused before it is scored."""
    found = _lenient(required(game, "record"), "record")
    if (uid := read_id(required(found, "id"))) in ids:
        raise Refusal(BadRecord.REPEATED_ID, found=uid)
    ids.add(uid)
    record, playing = read_record(found), None
    if "playing" in game:
        reader = DealReader(len(record.game.players))
        playing = (reader.playing(game["playing"]) if game["playing"] else None,)
    waiting = None
    # Without it the question is asked on the phone alone, so it must not hold up the game.
    with suppress(Unreadable, BrokenRule):
        waiting = read_record(game["waiting"]) if game.get("waiting") else None
    return server.Sent(record, optional(game, "deleted", read_flag), playing, waiting)


def _read_client(asked: Json, sent: Iterable[server.Sent]) -> server.Client:
    if not isinstance(cursor := asked.get("cursor"), str | None):
        raise Refusal(BadRecord.NOT_TEXT, key="cursor", found=quoted(cursor))
    # A game that is sent is one that the client has, in a version that the server does not know.
    known = _lenient(asked.get("known", {}), "known") | {g.record.id or "": None for g in sent}
    return server.Client(known, cursor and printable(cursor), is_version_2="cursor" not in asked)


def _take_stakes(asked: Json) -> None:
    """Stakes that are missing or unreadable hold up no game. Known ones cost no write."""
    with suppress(Unreadable):
        theirs = read_stakes(asked.get("stakes"))
        if theirs != stakes.find(database(), table()):
            with database().writing() as db:
                stakes.take_if_later(db, table(), theirs)


@api.post("/sync")
def sync() -> Response:
    asked = _lenient(json_body(), "body")
    games = [_lenient(game, "games") for game in read_list(asked.get("games", []), "games")]
    sent, refused, ids = dict[int, server.Sent](), dict[int, Refusal](), set[str]()
    for index, game in enumerate(games):
        try:
            sent[index] = _read_sent(game, ids)
        except (Unreadable, BrokenRule) as refusal:
            # One game that cannot be taken must not hold up the others. It stays on the phone.
            refused[index] = refusal
    client = _read_client(asked, sent.values())
    _take_stakes(asked)
    if (former := former_table()) and client.cursor == game_log.START:
        # That was the start of another table's log.
        client = client._replace(cursor=None)
    answer: Json = {"stamp": table().stamp}
    if games or asked.get("stamp") != table().stamp:
        applied = server.apply_all(database(), table(), sent, client)
        reports = sorted((refused | applied.refused).items())
        answer = server.answer(database(), table(), client, applied.games) | {
            "refused": [{"game": index, **error_report(refusal)} for index, refusal in reports]
        }
        # The phone keeps the table under the id that goes with its key.
        answer |= {"uid": former.uid} if former else {}
    return Response(encode(answer), content_type="application/json")
