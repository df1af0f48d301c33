"""The page of names: renaming, merging and separating players, or giving a seat to another."""

from flask import make_response, redirect, request, url_for
from werkzeug import Response
from wtforms import BooleanField, SelectField, StringField

from scorekeeper.history import people
from scorekeeper.record.text import read_name
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import (
    GAME,
    TABLE,
    Page,
    after_saving,
    for_managers,
    stored_game,
    table,
)
from scorekeeper.web.forms import Form

from . import blueprint


class RenameForm(Form):
    old = SelectField(validate_choice=False, default="")
    new = StringField(default="")
    only_this_game = BooleanField()


@blueprint.route(f"{TABLE}/people", methods=["GET", "POST"])
@for_managers
def names() -> Page:
    return _page(None, url_for("table.page"))


@blueprint.route(f"{GAME}/setup/name", methods=["GET", "POST"])
@for_managers
def names_in_game() -> Page:
    return _page(stored_game(), url_for("game.page"))


def _page(stored: StoredGame | None, way_on: str) -> Page:
    form = RenameForm()

    def save() -> Response:
        old, new = form.old.data, read_name(form.new.data)
        if stored and form.only_this_game.data:
            return after_saving(people.substitute(table(), stored, old, new))
        if people.would_merge(table(), old, new) and "merge" not in request.form:
            people.check_never_met(table(), old, new)
            return make_response(form.page("table/merge_people.html"))
        people.rename(table(), old, new)
        return redirect(way_on, 303)

    if saved := form.attempt(save):
        return saved
    known = stored.game.players if stored else people.names(table())
    merged = [] if stored else people.merged(table())
    return form.page("table/people.html", names=known, in_game=bool(stored), merged=merged)


@blueprint.post(f"{TABLE}/people/<person_id>/separate")
def separate(person_id: str) -> Response:
    return Form().attempt_or_tell(
        lambda: people.separate(table(), person_id), redirect(url_for(".names"), 303)
    )
