"""The JSON API. The key in the address is the credential: no cookies, no CSRF token."""

from dataclasses import replace

from flask import Response, abort, request

from scorekeeper import limits
from scorekeeper.faults import TooMany
from scorekeeper.history import deals, imports
from scorekeeper.record import (
    Archive,
    BadRecord,
    decode,
    encode,
    read_deal,
    report_of,
    write_deal,
    write_record,
)
from scorekeeper.record.archive import read_copy
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.values import read_id, read_number, read_object, required
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.playing import seating_of, without_hands
from scorekeeper.storage import tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.upgrades.records import upgraded_file
from scorekeeper.web.context import (
    database,
    for_scorers,
    game_number,
    spend,
    stop_if_unchanged,
    stored_game,
    subject,
    table,
)

blueprint = subject("api")

_GAME = "/api/tables/<key>/games/<int:number>"


def json_body() -> object:
    data = request.get_data()
    # A body of unstated length is cut off at the limit, not refused.
    if request.content_length is None and len(data) >= limits.REQUEST_BYTES:
        abort(413)
    if request.mimetype != "application/json":
        raise Refusal(BadRecord.CONTENT_TYPE)
    return decode(data)


def revision_in(found: Json) -> int:
    return read_number(required(found, "revision"), "revision")


def _deal(found: Json, deal_id: str, stored: StoredGame, number: int) -> Deal:
    try:
        deal = read_deal(required(found, "deal"), len(stored.game.players))
        if deal.id not in (None, deal_id):
            raise Refusal(BadRecord.OTHER_ID, found=deal.id, expected=deal_id)
    except Refusal as refusal:
        raise refusal.at(number, stored.game.players) from None
    return replace(deal, id=deal_id)


def _playing(stored: StoredGame) -> Json | None:
    if (deal := stored.playing) is None:
        return None
    if not table().can_write:
        deal = without_hands(deal, stored.score)
    return write_deal(replace(deal, dealer=seating_of(deal, stored.score).dealer))


def _answer(stored: StoredGame, status: int = 200) -> Response:
    game = {"revision": stored.revision, "record": write_record(stored.record)}
    body = encode(game | {"report": report_of(stored.score), "playing": _playing(stored)})
    return Response(body, status, {"ETag": f'"{stored.stamp}"'}, content_type="application/json")


def _as_last_seen(revision: int) -> StoredGame:
    """The API never merges."""
    stored = stored_game()
    stored.check_revision(revision)
    return stored


@blueprint.post("/api/tables")
def create_table() -> Response:
    copy = replace(read_copy(upgraded_file(json_body())), number=None, deleted=False)
    spend(TooMany.TABLES)
    with database().writing():
        keys = tables.keys_of(imports.as_new_table(database(), Archive((copy,))).table)
    return Response(encode(keys._asdict()), 201, content_type="application/json")


@blueprint.get(_GAME)
def game() -> Response:
    stored = stored_game()
    stop_if_unchanged(stored.stamp)
    return _answer(stored)


@blueprint.post(f"{_GAME}/deals")
@for_scorers
def add_deal() -> Response:
    before = stored_game()
    found = read_object(json_body(), "body", ("id", "revision", "deal"))
    deal = _deal(found, read_id(required(found, "id")), before, len(before.game.deals) + 1)
    revision = revision_in(found)
    with table().writing():
        stored = stored_game()
        if deals.is_repeat(table(), stored, deal):
            return _answer(stored)
        stored.check_revision(revision)
        deals.check_not_over(stored)
        stored = deals.add(table(), stored, deal).stored
    return _answer(stored, 201)


@blueprint.put(f"{_GAME}/deals/<deal_id>")
@for_scorers
def correct_deal(deal_id: str) -> Response:
    before = stored_game()
    number = before.index_of(deal_id) + 1
    found = read_object(json_body(), "body", ("id", "revision", "deal"))
    if (named := read_id(found.get("id", deal_id))) != deal_id:
        raise Refusal(BadRecord.OTHER_ID, found=named, expected=deal_id)
    deal = _deal(found, deal_id, before, number)
    with table().writing():
        saved = deals.correct(table(), _as_last_seen(revision_in(found)), deal)
    return _answer(saved.stored)


@blueprint.delete(f"{_GAME}/deals/<deal_id>")
@for_scorers
def remove_deal(deal_id: str) -> Response:
    revision = revision_in(request.args.to_dict())
    stored_game().index_of(deal_id)
    with table().writing():
        saved = deals.remove(table(), _as_last_seen(revision), deal_id)
    return _answer(saved.stored)


@blueprint.put(f"{_GAME}/playing")
@for_scorers
def put_playing() -> Response:
    game, found = stored_game().game, read_object(json_body(), "body", ("id", "revision", "deal"))
    try:
        deal = DealReader(len(game.players)).playing(required(found, "deal"))
    except Unreadable as refusal:
        raise refusal.at(len(game.deals) + 1, game.players) from None
    return _answer(deals.set_playing(table(), game_number(), deal, revision_in(found)))


@blueprint.delete(f"{_GAME}/playing")
@for_scorers
def end_playing() -> Response:
    return _answer(deals.set_playing(table(), game_number(), None))
