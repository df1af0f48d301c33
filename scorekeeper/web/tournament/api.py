"""A tournament's JSON API. The key in the address is the credential."""

from datetime import UTC, datetime

from flask import Response, request

from scorekeeper.faults import TooMany
from scorekeeper.record import encode
from scorekeeper.record.decoding import Json
from scorekeeper.record.text import fold, read_name
from scorekeeper.record.values import read_flag, read_list, read_object, read_word, required
from scorekeeper.tournament import changes, organising
from scorekeeper.tournament.document import SETUP_KEYS, read_setup, read_totals
from scorekeeper.tournament.draw import METHODS, Method
from scorekeeper.tournament.model import RoundTable, Tournament
from scorekeeper.tournament.ranking import ranking
from scorekeeper.web.api import json_body, revision_in
from scorekeeper.web.context import database, spend

from .context import PAGES, ROUND, blueprint, change, for_watchers, load, stored, tournament


def _body(*keys: str) -> tuple[Json, set[str]]:
    """With the keys that were given as null, which `read_object` leaves out."""
    body = json_body()
    found = read_object(body, "body", keys)
    given = map(fold, body) if isinstance(body, dict) else ()
    return found, set(given) - found.keys()


def _table(table: RoundTable) -> Json:
    keys = {kind: key for kind, key in stored().table_keys[table.uid]._asdict().items() if key}
    not_played = {} if table.played else {"played": False}
    return {"players": table.players, "totals": table.totals, **not_played, **keys}


def _round(number: int) -> Json:
    """A table that the organiser has emptied keeps its place, since that is its number."""
    tables = {table.number: _table(table) for table in tournament().round(number)}
    empty: Json = {"players": [], "totals": None, "played": False}
    return {"tables": [tables.get(each, empty) for each in range(1, max(tables) + 1)]}


def _answer(status: int = 200) -> Response:
    shown = ("number", "place", "table_points", "total")
    body = {
        "revision": stored().revision,
        "name": tournament().name,
        "announced": tournament().announced,
        "players": [
            {"number": number, "name": each.name, "present": each.present}
            for number, each in tournament().entrants.items()
        ],
        "rounds": [_round(index + 1) for index in range(tournament().drawn)],
        "ranking": [{key: getattr(each, key) for key in shown} for each in ranking(tournament())],
    }
    headers = {"ETag": f'"{stored().stamp}"'}
    return Response(encode(body), status, headers, content_type="application/json")


def _changed(found: Json, act: organising.Act, status: int = 200) -> Response:
    change(act, revision_in(found))
    return _answer(status)


@blueprint.post("/api/tournaments")
def api_create() -> Response:
    found, nulls = _body("players", *SETUP_KEYS)
    setup = read_setup({"day": datetime.now(UTC).date()} | found, to_target="turns" in nulls)
    names = list(map(read_name, read_list(required(found, "players"), "players")))
    signed_up = changes.sign_up(Tournament(**setup), names)
    spend(TooMany.TABLES)
    keys = organising.create(database(), signed_up)
    return Response(encode(keys._asdict()), 201, content_type="application/json")


@blueprint.get(f"/api{PAGES}")
@for_watchers
def api_read() -> Response:
    return _answer()


@blueprint.post(f"/api{PAGES}/players")
def api_sign_up() -> Response:
    found, _ = _body("revision", "name")
    name = read_name(required(found, "name"))
    return _changed(found, lambda now: changes.sign_up(now, [name]), 201)


@blueprint.put(f"/api{PAGES}/players/<int:number>")
def api_update(number: int) -> Response:
    found, _ = _body("revision", "name", "present")
    fields: Json = {"name": read_name(found["name"])} if "name" in found else {}
    if "present" in found or not fields:
        fields["present"] = read_flag(required(found, "present"), "present")
    return _changed(found, lambda now: changes.update(now, number, **fields))


@blueprint.post(f"/api{PAGES}/rounds")
def api_draw() -> Response:
    found, _ = _body("revision", "seating")
    method = read_word(found.get("seating", Method.MIXED), "seating", METHODS)
    organising.draw(database(), stored(), method, revision_in(found))
    load()
    return _answer(201)


@blueprint.delete(f"/api{ROUND}")
def api_take_back(round_number: int) -> Response:
    return _changed(request.args.to_dict(), lambda now: changes.take_back_draw(now, round_number))


@blueprint.put(f"/api{ROUND}/tables/<int:number>")
def api_result(round_number: int, number: int) -> Response:
    found, nulls = _body("revision", "totals", "played")
    played = read_flag(found.get("played", True), "played")

    def apply(now: Tournament) -> Tournament:
        table = now.table(round_number, number)
        if "played" in found and (not played or "totals" not in {*found, *nulls}):
            return changes.update_table(now, table, played=played)
        totals = None if "totals" in nulls else read_totals(required(found, "totals"))
        return changes.type_in(now, table, totals)

    return _changed(found, apply)


@blueprint.put(f"/api{PAGES}/announced")
def api_announce() -> Response:
    found, _ = _body("revision", "announced")
    announced = read_flag(required(found, "announced"), "announced")
    return _changed(found, lambda now: changes.announce(now, announced))
