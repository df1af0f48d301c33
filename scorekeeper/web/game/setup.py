"""Changing a game's set-up: seating, the first dealer, the house rules and the date."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from flask import redirect, render_template, url_for
from werkzeug import Response
from wtforms import FieldList, SelectField, StringField

from scorekeeper.faults import BadInput
from scorekeeper.history import saving
from scorekeeper.record.text import quoted, read_note
from scorekeeper.record.values import NOON, YEARS, evening_of
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score
from scorekeeper.rules.reseating import reseat, with_first_dealer
from scorekeeper.storage import listing
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import (
    GAME,
    Page,
    after_saving,
    back_to_game,
    for_managers,
    local,
    seen_game,
    stored_game,
    table,
)
from scorekeeper.web.entry.storing import telling_of_the_ending
from scorekeeper.web.forms import Form, RevisionForm, choices

from . import blueprint
from .forms import SEATS, RulesFields, rules_data


class RulesForm(RulesFields, RevisionForm):
    pass


class FirstDealerForm(RevisionForm):
    first_dealer = SelectField(coerce=int)


class SeatingForm(RevisionForm):
    order = FieldList(SelectField(coerce=int, choices=choices(SEATS)), max_entries=len(SEATS))

    def new_order(self, players: int) -> list[int]:
        order: list[int] = self.order.data
        if sorted(order) != list(range(players)):
            raise Refusal(BadInput.SEATED_TWICE)
        return order


class AboutForm(Form):
    day = StringField(default="")
    time = StringField(default="")
    note = StringField(default="")

    def started(self, was: datetime) -> datetime:
        """In the zone of `was`. A browser without a date picker sends what was typed."""
        typed = f"{self.day.data} {self.time.data or f'{was:%H:%M}'}"
        try:
            year, month, day, hour, minute = map(int, re.findall(r"[0-9]{1,9}", typed))
            moment = was.replace(year, month, day, hour, minute)
        except ValueError:
            moment = None
        if moment is None or moment.year not in YEARS:
            raise Refusal(BadInput.DATE, found=quoted(typed))
        if moment.date() > max(was.date(), local(table().now()).date()):
            raise Refusal(BadInput.FUTURE, found=moment.date().isoformat())
        # A time in the small hours would put the game on the evening before the chosen day.
        only_a_date = not self.time.data or (moment != was and moment.time() == was.time())
        if only_a_date and evening_of(moment) != moment.date():
            return moment.replace(hour=NOON, minute=0)
        return moment


def _change(form: RevisionForm, action: Action, changed: Callable[[Score], Game]) -> Page:
    def save() -> Response:
        seen = seen_game(form.seen)
        if (game := changed(seen.score)) == seen.game:
            return back_to_game()
        with telling_of_the_ending():
            saved = saving.save(table(), seen, seen.content_with(game), Change(action))
        return after_saving(saved)

    stored = seen_game(form.seen)
    return form.attempt(save) or form.page(
        f"game/setup/{action}.html", stored=stored, players=stored.game.players
    )


@blueprint.get(f"{GAME}/setup")
@for_managers
def setup() -> str:
    return render_template("game/setup/overview.html", stored=stored_game())


@blueprint.route(f"{GAME}/setup/rules", methods=["GET", "POST"])
@for_managers
def house_rules() -> Page:
    stored = stored_game()
    form = RulesForm(data={"revision": stored.revision, **rules_data(stored.game.rules)})
    return _change(form, Action.RULES, lambda score: replace(score.game, rules=form.house_rules()))


@blueprint.route(f"{GAME}/setup/seating", methods=["GET", "POST"])
@for_managers
def seating() -> Page:
    stored = stored_game()
    players = len(stored.game.players)
    form = SeatingForm(data={"revision": stored.revision, "order": range(players)})
    return _change(form, Action.SEATING, lambda score: reseat(score, form.new_order(players)))


@blueprint.route(f"{GAME}/setup/dealer", methods=["GET", "POST"])
@for_managers
def dealer() -> Page:
    stored = stored_game()
    form = FirstDealerForm(
        data={"revision": stored.revision, "first_dealer": stored.game.first_dealer}
    )
    form.first_dealer.choices = choices(range(len(stored.game.players)))
    return _change(form, Action.DEALER, lambda s: with_first_dealer(s, form.first_dealer.data))


def _describe(seen: StoredGame, started: datetime | None, note: str | None) -> None:
    if (content := replace(seen.content, started=started, note=note)) != seen.content:
        saving.save(table(), seen, content, Change(Action.ABOUT))


@blueprint.route(f"{GAME}/setup/about", methods=["GET", "POST"])
@for_managers
def about() -> Page:
    """After a change of company, the date is the first sheet's, which passes it on."""
    stored = stored_game()
    first = listing.sheets_up_to(table(), stored)[0]
    was = local(first.record.started or table().now())
    moment = {"day": f"{was:%Y-%m-%d}", "time": f"{was:%H:%M}"}
    form = AboutForm(data=moment | {"note": stored.record.note})

    def save() -> Response:
        typed, note = form.started(was), read_note(form.note.data or "")
        # The same moment with another offset would pass for a change between two copies.
        started = first.content.started if typed == was else typed
        with table().writing():
            if first is stored:
                _describe(stored, started, note)
            else:
                _describe(stored, stored.content.started, note)
                _describe(first, started, first.content.note)
        return redirect(url_for("game.setup"), 303)

    return form.attempt(save) or form.page("game/setup/about.html")
