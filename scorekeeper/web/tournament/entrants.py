"""The sign-up list, the roll call, and an entrant's name."""

from collections import Counter
from typing import Any

from flask import flash, redirect, request, url_for
from werkzeug import Response
from wtforms import HiddenField, StringField

from scorekeeper import limits, organising
from scorekeeper.faults import BadTournament, Stale
from scorekeeper.merge.lineage import digest
from scorekeeper.record.text import person, read_name, tidy
from scorekeeper.record.values import read_flag
from scorekeeper.rules.errors import Refusal
from scorekeeper.tournament import changes
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.sign_up import Reading, read_names
from scorekeeper.web.context import Page, database
from scorekeeper.web.forms import Form
from scorekeeper.words.voice import _

from .context import PAGES, blueprint, stored, tournament


class SignUpForm(Form):
    text = StringField(default="")
    # A digest of the reading that the organiser was shown.
    shown = HiddenField()

    reading: Reading | None = None
    # For each name read, how many before it have the same.
    namesakes: list[int]

    def read(self) -> list[str] | None:
        """The names, if they may be taken. A lone new name needs no second look."""
        text = self.text.data or ""
        if len(text) > limits.SIGN_UP_LENGTH:
            raise Refusal(BadTournament.LONG_LIST, expected=limits.SIGN_UP_LENGTH)
        reading = read_names(text)
        if not (names := list(map(read_name, reading.names))):
            raise Refusal(BadTournament.NO_NAMES)
        changes.sign_up(tournament(), names)
        known = Counter(person(each.name) for each in tournament().entrants.values())
        self.reading, self.namesakes = reading, []
        for name in names:
            self.namesakes.append(known[person(name)])
            known[person(name)] += 1
        # After a second tap these names have namesakes, and so are not taken again.
        shown, self.shown.data = self.shown.data, digest([names, self.namesakes])
        is_plain = names == [tidy(text)] and not any(self.namesakes)
        is_checked = shown == self.shown.data and "again" not in request.form
        return names if is_plain or is_checked else None


class NameForm(Form):
    name = StringField(default="")
    was = HiddenField()


def _back_to_list(**values: Any) -> Response:
    endpoint = ".entrants" if tournament().rounds else ".page"
    return redirect(url_for(endpoint, **values), 303)


@blueprint.route(f"{PAGES}/players", methods=["GET", "POST"])
def entrants() -> Page:
    form = SignUpForm()

    def sign_up() -> Response | None:
        if (names := form.read()) is None:
            return None
        organising.change(database(), stored().key, lambda now: changes.sign_up(now, names))
        if len(names) > 1:
            flash(_("Names added: %(count)s.", count=len(names)))
            return _back_to_list()
        flash(_("Added: %(name)s.", name=names[0]))
        return _back_to_list(more="1")

    template = "sign_up" if request.method == "POST" else "entrants"
    return form.attempt(sign_up) or form.page(f"tournament/{template}.html")


@blueprint.post(f"{PAGES}/players/<int:number>/<any(present, paid):what>")
def tick(number: int, what: str) -> Response:
    """The button says how it should be, so a second tap or another device changes nothing more."""
    Form().check()
    ticked = {what: read_flag(request.form.get("ticked"), "ticked")}
    organising.change(database(), stored().key, lambda now: changes.update(now, number, **ticked))
    return _back_to_list(_anchor=f"entrant-{number}")


@blueprint.route(f"{PAGES}/players/<int:number>", methods=["GET", "POST"])
def entrant(number: int) -> Page:
    name = tournament().entrant(number).name
    form = NameForm(data={"name": name, "was": name})

    def apply(now: Tournament) -> Tournament:
        if "remove" in request.form:
            return changes.strike_off(now, number)
        new, was, form.was.data = read_name(form.name.data), form.was.data, now.entrant(number).name
        if form.was.data not in (was, new):
            raise Refusal(Stale.RENAMED, found=form.was.data)
        return changes.update(now, number, name=new)

    def save() -> Response:
        organising.change(database(), stored().key, apply)
        return _back_to_list(_anchor=f"entrant-{number}")

    return form.attempt(save) or form.page("tournament/entrant.html", entrant=number)
