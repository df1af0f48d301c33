"""The blueprint, and the tournament in the address."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from flask import Blueprint, current_app, g, redirect, request, url_for
from werkzeug import Response

from scorekeeper.rules.errors import Refusal
from scorekeeper.tournament import organising, rows
from scorekeeper.tournament.faults import Forbidden
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.ranking import ranking, table_points
from scorekeeper.web.context import database, stop_if_unchanged
from scorekeeper.web.device import set_cookie
from scorekeeper.words.collation import name_key

View = TypeVar("View", bound=Callable[..., object])

PAGES = "/tournaments/<key>"
ROUND = f"{PAGES}/rounds/<int:round_number>"

_COOKIE, _MOST_REMEMBERED = "tournaments", 10

blueprint = Blueprint("tournament", __name__)
blueprint.add_app_template_global(ranking, "tournament_ranking")
blueprint.add_app_template_global(table_points)
_open_to_watchers: set[object] = set()


def for_watchers(view: View) -> View:
    """Every other view needs the organiser's key."""
    _open_to_watchers.add(view)
    return view


def stored() -> rows.StoredTournament:
    found: rows.StoredTournament = g.stored_tournament
    return found


def tournament() -> Tournament:
    return stored().tournament


def by_name(numbers: Iterable[int]) -> list[int]:
    return sorted(numbers, key=lambda number: name_key(tournament().names[number]))


def load() -> None:
    g.stored_tournament = rows.find(database(), g.tournament_key)


def change(act: organising.Act, revision: int | None = None) -> None:
    try:
        organising.change(database(), stored().key, act, revision)
    finally:
        load()


def back_to_page(**values: Any) -> Response:
    return redirect(url_for("tournament.page", **values), 303)


@blueprint.app_template_global()
def own_tournaments() -> list[rows.Heading]:
    """Those that this device has organised, the newest first."""
    keys = request.cookies.get(_COOKIE, "").split(".")[:_MOST_REMEMBERED]
    return rows.headings(database(), keys)[::-1]


def remember(key: str) -> None:
    own = (each.keys.key for each in own_tournaments())
    set_cookie(_COOKIE, ".".join(dict.fromkeys([key, *own])))


@blueprint.url_value_preprocessor
def _pop_key(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values and "key" in values:
        g.tournament_key = values.pop("key")


@blueprint.url_defaults
def _add_key(endpoint: str, values: dict[str, Any]) -> None:
    if "key" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "key"):
        values["key"] = g.tournament_key


@blueprint.before_request
def _check_key() -> None:
    if "tournament_key" not in g:
        return
    if request.if_none_match:
        stop_if_unchanged(rows.stamp_of(database(), g.tournament_key))
    load()
    view = current_app.view_functions[request.endpoint or ""]
    if not (stored().can_write or view in _open_to_watchers):
        raise Refusal(Forbidden.NOT_ORGANISER)


@blueprint.context_processor
def _values() -> dict[str, object]:
    if "stored_tournament" not in g:
        return {}
    return {"stored": stored(), "tournament": tournament(), "by_name": by_name}
