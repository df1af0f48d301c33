"""The pages that need no table: the start, the rules, and the choice of language and deck."""

import re

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound, TooMany
from scorekeeper.record import Archive, Record
from scorekeeper.record.text import tidy
from scorekeeper.record.values import read_within
from scorekeeper.rules.errors import Declined, Outage, Refusal
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.house_rules import NEW_TABLE_RULES
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.storage import games, tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id
from scorekeeper.sync.imports import import_archive
from scorekeeper.web import device
from scorekeeper.web.context import Page, back_to_game, database, services, spend
from scorekeeper.web.language import TEXT_SIZES
from scorekeeper.web.rules_page import rules_page
from scorekeeper.web.setup_forms import NewGameForm
from scorekeeper.web.way_back import asked_way_back
from scorekeeper.words.learning import EXAMPLE_NAMES
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import DECKS, LANGUAGES

blueprint = Blueprint("start", __name__)

_KEY_IN_LINK = re.compile(r"(?:/t/|^)([A-Za-z0-9_-]{20,})")


@blueprint.route("/", methods=["GET", "POST"])
def page() -> Page:
    # Records keep their default, but a new table is spared adding loose numerals by eye.
    form = NewGameForm(data={"tally": NEW_TABLE_RULES.tally} if request.method != "POST" else None)

    def start() -> Response:
        archive = Archive((Record(replay(form.game()), new_id()),), zone=device.device_zone())
        spend(TooMany.TABLES)
        return back_to_game(key=import_archive(database(), archive).table.key, number=1)

    return form.attempt(start) or form.page("start.html", tables=_own_tables())


def _reachable() -> list[Table]:
    """A phone's database is its owner's alone, so there every table is listed."""
    if services().home.in_phone:
        return [tables.find(database(), keys.key) for keys in tables.every_key(database())[::-1]]
    return device.remembered(database())


def _own_tables() -> list[tuple[Table, StoredGame | None]]:
    try:
        found = [
            (table, games.find(database(), table, table.latest_game) if table.latest_game else None)
            for table in _reachable()
        ]
    except (Outage, Declined):
        # The form must come back with what was typed, whatever ails the database.
        return []
    return sorted(found, key=lambda each: _last_begun(each[1]), reverse=True)


def _last_begun(stored: StoredGame | None) -> float:
    return stored.record.started.timestamp() if stored and stored.record.started else 0


@blueprint.get("/open")
def open_link() -> Response:
    """An app on an iPhone's home screen has no address bar, and none of Safari's tables."""
    pasted = tidy(request.args.get("link", "")[:2000])
    found = _KEY_IN_LINK.search(pasted)
    if not found or not tables.stamp_of(database(), found[1]):
        flash(explain(Refusal(NotFound.TABLE)), "refusal")
        return redirect(url_for("start.page"), 303)
    return redirect(url_for("table.latest", key=found[1]), 303)


@blueprint.get("/rules")
def rules() -> str:
    players = read_within(request.args.get("players", 3), "players", PLAYER_COUNTS)
    return rules_page(Game(EXAMPLE_NAMES[:players], players - 1, NEW_TABLE_RULES), own=False)


@blueprint.get("/prefer")
def prefer() -> Response:
    for name, allowed in (("lang", LANGUAGES), ("deck", DECKS), ("text", TEXT_SIZES)):
        if request.args.get(name) in allowed:
            device.set_cookie(name, request.args[name])
    return redirect(asked_way_back() or url_for("start.page"), 303)
