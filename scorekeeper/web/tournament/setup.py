"""Beginning a tournament, its settings and links, its file, and deleting it."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response
from wtforms import BooleanField, HiddenField, StringField

from scorekeeper.faults import TooMany
from scorekeeper.record.decoding import Json
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import NEW_TABLE_RULES
from scorekeeper.tournament import organising, rows
from scorekeeper.tournament.document import read_setup
from scorekeeper.tournament.faults import Changed
from scorekeeper.tournament.model import ROUNDS, TABLE_SIZES, TURNS, Tournament
from scorekeeper.web import device
from scorekeeper.web.context import Page, database, services, spend
from scorekeeper.web.forms import Form
from scorekeeper.web.game.forms import RulesFields, rules_data
from scorekeeper.web.table.files import json_file
from scorekeeper.web.table.share import link, qr_code
from scorekeeper.words.voice import _

from .context import PAGES, back_to_page, blueprint, change, remember, stored, tournament

_CHOICES = {"table_sizes": TABLE_SIZES, "rounds": ROUNDS, "turns": TURNS}


class SetupForm(RulesFields):
    name = StringField(default="")
    day = StringField(default="")
    table_size = StringField()
    rounds = StringField()
    turns = StringField()
    to_target = BooleanField()
    # The settings that the form began from.
    seen = HiddenField()

    def setup(self) -> dict[str, Any]:
        typed = {key: self[key].data for key in ("name", "day", "table_size", "rounds", "turns")}
        return read_setup(typed, to_target=self.to_target.data) | {"rules": self.house_rules()}


def _fields(setup: Tournament) -> Json:
    fields = rules_data(setup.rules) | {
        "name": setup.name,
        "day": setup.day.isoformat(),
        "table_size": str(setup.table_size),
        "rounds": str(setup.planned_rounds),
        "turns": str(setup.turns or Tournament.turns),
        "to_target": not setup.turns,
    }
    return fields | {"seen": str(fields)}


def _form(setup: Tournament) -> SetupForm:
    return SetupForm(data=None if request.method == "POST" else _fields(setup))


@blueprint.route("/tournaments", methods=["GET", "POST"])
def new() -> Page:
    today = datetime.now(device.device_zone() or UTC).date()
    form = _form(Tournament("", today, rules=NEW_TABLE_RULES))

    def create() -> Response:
        setup = Tournament(**form.setup())
        spend(TooMany.TABLES)
        return back_to_page(key=organising.create(database(), setup).key)

    return form.attempt(create) or form.page("tournament/new.html", **_CHOICES)


@blueprint.route(f"{PAGES}/settings", methods=["GET", "POST"])
def settings() -> Page:
    form = _form(tournament())

    def apply(now: Tournament) -> Tournament:
        wanted, seen = replace(now, **form.setup()), form.seen.data
        form.seen.data = _fields(now)["seen"]
        if form.seen.data not in (seen, _fields(wanted)["seen"]):
            raise Refusal(Changed.TOURNAMENT)
        return wanted

    def save() -> Response:
        change(apply)
        return back_to_page()

    return form.attempt(save) or form.page("tournament/settings.html", **_CHOICES)


@blueprint.get(f"{PAGES}/more")
def more() -> str:
    root, reachable = services().home.shareable_root(request.root_url)
    keys = {"watch_key": stored().watch_key, "key": stored().key}
    links = {kind: link(root, "tournament.page", key=key) for kind, key in keys.items()}
    return render_template(
        "tournament/more.html", links=links, qr_code=qr_code, reachable=reachable
    )


@blueprint.post(f"{PAGES}/links")
def replace_link() -> Response:
    """The form names the key to be replaced, so a second tap replaces no further one."""
    Form().check()
    old, keys = request.form.get("old", ""), stored().table_keys
    key = rows.replace_key(database(), stored(), old)
    table = [each.number for each in tournament().last_round if keys[each.uid].key == old]
    remember(key)
    flash(_("The link was replaced. The old one no longer works."))
    return redirect(url_for(".more", key=key, table=table), 303)


@blueprint.get(f"{PAGES}/tournament.json")
def export() -> Response:
    return json_file(organising.export(tournament()), f"{tournament().name} {tournament().day}")


@blueprint.route(f"{PAGES}/delete", methods=["GET", "POST"])
def delete() -> Page:
    form = Form()

    def remove() -> Response:
        rows.delete(database(), stored().key)
        flash(_("The tournament was deleted."))
        return redirect(url_for(".new"), 303)

    return form.attempt(remove) or form.page("tournament/delete.html")
