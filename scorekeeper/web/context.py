"""What a view works with: the app's services, and the table and game in the address."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound, TooMany
from scorekeeper.history.saving import Saved, as_seen
from scorekeeper.record import Record
from scorekeeper.record.values import in_zone
from scorekeeper.rules.errors import Declined, Refusal
from scorekeeper.storage import games, joins, kept, listing, tables
from scorekeeper.storage.database import Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Deleted, Table

from .addresses import Pinned, own_address, pinned
from .device import device_zone
from .home import Home, Settings

Page = str | Response | tuple[str, int]

View = TypeVar("View", bound=Callable[..., object])

TABLE = "/t/<key>"
GAME = "/t/<key>/games/<int:number>"

_READ_METHODS = ("GET", "HEAD")
_CHECKS: dict[object, Callable[[Table], None]] = {}


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    home: Home

    def close(self) -> None:
        self.home.close()
        self.database.close()


def services() -> Services:
    found: Services = current_app.extensions["scorekeeper"]
    return found


def database() -> Database:
    return services().database


def spend(limit: TooMany) -> None:
    services().home.spend(limit, request.remote_addr)


def stop_if_unchanged(stamp: str | None) -> None:
    """Answers 304 to a client that asks with this stamp, before anything is loaded or drawn."""
    if stamp and request.method in _READ_METHODS and request.if_none_match.contains_weak(stamp):
        abort(Response(status=304, headers={"ETag": f'"{stamp}"'}))


def from_script() -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def table() -> Table:
    found: Table = g.table
    return found


@contextmanager
def at_table(visited: Table) -> Iterator[None]:
    """For a page that has no table in its address."""
    g.table = visited
    try:
        yield
    finally:
        del g.table


def game_number() -> int:
    number: int = g.number
    return number


def stored_game() -> StoredGame:
    return games.find(table(), game_number())


def seen_game(revision: int) -> StoredGame:
    """As it was when a form was drawn."""
    return as_seen(table(), stored_game(), revision)


def former_table() -> joins.Former | None:
    """Set if the address is that of a table which has been joined to this one."""
    found: joins.Former | None = g.get("former")
    return found


def deleted_table(key: str) -> Deleted | None:
    """As seen through this key, which may be that of a table that was joined to it."""
    if former := joins.former(database(), key, deleted=True):
        key = former.table.key
    for each in tables.deleted(database()):
        if key in (each.table.key, each.watch_key):
            return each._replace(table=tables.find(database(), key, deleted=True))
    return None


def _table_in_address() -> Table:
    try:
        return tables.find(database(), g.key)
    except Declined:
        if (former := joins.former(database(), g.key)) is None:
            if _is_page_load() and (gone := deleted_table(g.key)):
                # As a 404, so that a phone drops the board that it has stored.
                page = render_template("table/restore.html", gone=gone)
                abort(Response(page, HTTPStatus.NOT_FOUND, mimetype="text/html"))
            raise
    g.former, g.key = former, former.table.key
    return former.table


def _present_number(asked: int) -> int:
    former, uid = former_table(), asked.game_id if isinstance(asked, Pinned) else None
    if not (former or uid):
        return asked
    if former:
        number = joins.present_number(former, int(asked), uid)
    else:
        number = listing.number_of(table(), uid)
    if number is None:
        raise Refusal(NotFound.GAME)
    return number


def _is_page_load() -> bool:
    from_program = from_script() or request.path.startswith("/api/")
    return request.method in _READ_METHODS and not from_program


def _ids_for_addresses() -> dict[int, str]:
    """By number. Only a table that is kept on a phone renumbers its games, and needs them."""
    if "game_ids" not in g:
        g.game_ids = {}
        if services().home.in_phone and "table" in g and kept.contact(table()).server_reach:
            g.game_ids = {number: uid for uid, number in listing.numbers(table()).items()}
    ids: dict[int, str] = g.game_ids
    return ids


def back_to_game(**values: Any) -> Response:
    return redirect(url_for("game.page", **values), 303)


def after_saving(saved: Saved) -> Response:
    """To the game, or to the question if another phone has changed the same thing."""
    if saved.question:
        return redirect(url_for("table.question", choice=saved.question), 303)
    return back_to_game(number=saved.stored.number)


def localiser() -> Callable[[datetime], datetime]:
    """To the table's time zone, or else the moment's own UTC offset, or else the device's zone."""
    own = table().zone
    fallback = own or device_zone()
    return lambda moment: in_zone(moment, own if moment.utcoffset() else fallback)


def local(moment: datetime) -> datetime:
    return localiser()(moment)


def localised(record: Record) -> Record:
    return replace(record, started=record.started and local(record.started))


def for_scorers(view: View) -> View:
    """Any key that can write may use the view, also that of a tournament's table."""
    _CHECKS[view] = partial(Table.check_writer, managing=False)
    return view


def for_managers(view: View) -> View:
    """Even to see its page, one needs the key of a table that is no tournament's."""
    _CHECKS[view] = Table.check_writer
    return view


def subject(name: str) -> Blueprint:
    """A blueprint that checks the table's key, in any address that has one, before the view runs.

    Unless a view says otherwise, any key may read it, and only a manager's may write.
    """
    blueprint = Blueprint(name, __name__)

    @blueprint.url_value_preprocessor
    def pop_url_values(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        for part in ("key", "number"):
            if values and part in values:
                setattr(g, part, values.pop(part))

    @blueprint.url_defaults
    def add_url_defaults(endpoint: str, values: dict[str, Any]) -> None:
        for part in ("key", "number"):
            if part not in values and current_app.url_map.is_endpoint_expecting(endpoint, part):
                values[part] = g.get(part)
        if (number := values.get("number")) and (game_id := _ids_for_addresses().get(number)):
            values["number"] = number if isinstance(number, Pinned) else pinned(number, game_id)

    @blueprint.before_request
    def load_table() -> Response | None:
        if "key" not in g:
            return None
        g.table = found = _table_in_address()
        if check := _CHECKS.get(current_app.view_functions[request.endpoint or ""]):
            check(found)
        elif request.method not in _READ_METHODS:
            found.check_writer()
        # A page's script sends the stamp that the page was drawn with. No page or file offers it
        # as an ETag, since a browser's cache would then outlive a change of language or release.
        stop_if_unchanged(found.stamp)
        if "number" in g:
            g.number = _present_number(g.number)
        # A form, a script or a program is answered at the old address, as it might not follow.
        return redirect(own_address(), 303) if former_table() and _is_page_load() else None

    return blueprint
