"""Changing a game's set-up: names, seating, the first dealer and the house rules."""

from collections.abc import Callable
from dataclasses import replace

from flask import redirect, render_template, url_for
from werkzeug import Response

from scorekeeper.faults import Stale
from scorekeeper.record.text import read_name, read_note
from scorekeeper.rules.game import Game, Score
from scorekeeper.rules.reseating import reseat, with_first_dealer
from scorekeeper.storage import games, people
from scorekeeper.storage.changes import Action
from scorekeeper.sync import copies
from scorekeeper.web.context import (
    GAME,
    Page,
    back_to_game,
    database,
    game_number,
    local,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.forms import RenameForm, RevisionForm, choices
from scorekeeper.web.setup_forms import (
    AboutForm,
    FirstDealerForm,
    RulesForm,
    SeatingForm,
    rules_data,
)

blueprint = table_blueprint("setup", GAME, writers_only=True)


def _change(form: RevisionForm, action: Action, changed: Callable[[Score], Game]) -> Page:
    def save() -> Response:
        with games.changing(database(), table(), game_number(), form.seen) as (db, stored):
            if (game := changed(stored.score)) != stored.game:
                games.commit(db, table(), stored, game, action)
        return back_to_game()

    saved = form.attempt(save)
    stored = stored_game()
    if form.refusal and form.refusal.fault is Stale.REVISION:
        form.revision.raw_data = [str(stored.revision)]
    return saved or form.page(f"setup/{action}.html", stored=stored, players=stored.game.players)


@blueprint.get("/setup")
def overview() -> str:
    return render_template("setup/overview.html", stored=stored_game())


@blueprint.route("/setup/rules", methods=["GET", "POST"])
def rules() -> Page:
    stored = stored_game()
    form = RulesForm(data={"revision": stored.revision, **rules_data(stored.game.rules)})
    return _change(form, Action.RULES, lambda score: replace(score.game, rules=form.house_rules()))


@blueprint.route("/setup/seating", methods=["GET", "POST"])
def seating() -> Page:
    stored = stored_game()
    players = len(stored.game.players)
    form = SeatingForm(data={"revision": stored.revision, "order": range(players)})
    form.follow_players(stored, form.order)
    return _change(form, Action.SEATING, lambda score: reseat(score, form.new_order(players)))


@blueprint.route("/setup/dealer", methods=["GET", "POST"])
def dealer() -> Page:
    stored = stored_game()
    form = FirstDealerForm(
        data={"revision": stored.revision, "first_dealer": stored.game.first_dealer}
    )
    form.first_dealer.choices = choices(range(len(stored.game.players)))
    form.follow_players(stored, [form.first_dealer])
    return _change(form, Action.DEALER, lambda s: with_first_dealer(s, form.first_dealer.data))


@blueprint.route("/setup/name", methods=["GET", "POST"])
def rename() -> Page:
    form = RenameForm()

    def save() -> Response:
        only = game_number() if form.only_this_game.data else None
        people.rename(database(), table(), form.old.data, read_name(form.new.data), only)
        return back_to_game()

    return form.attempt(save) or form.page(
        "setup/rename.html", names=stored_game().game.players, in_game=True
    )


@blueprint.route("/setup/about", methods=["GET", "POST"])
def about() -> Page:
    record = stored_game().record
    was = local(record.started or table().now())
    form = AboutForm(data={"day": f"{was:%Y-%m-%d}", "time": f"{was:%H:%M}", "note": record.note})

    def save() -> Response:
        started, note = form.started(was), read_note(form.note.data or "")
        # The same moment with another offset would pass for a change between two copies.
        started = record.started if record.started and started == was else started
        copies.describe(database(), table(), game_number(), started, note)
        return redirect(url_for("setup.overview"), 303)

    return form.attempt(save) or form.page("setup/about.html")
