"""Entering, inserting and correcting a deal."""

from dataclasses import replace

from flask import g, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug import Response

from scorekeeper.entry import read_command
from scorekeeper.entry.commands import Step
from scorekeeper.entry.draft import View
from scorekeeper.entry.fields import Fields, read_waiting, seat_order
from scorekeeper.faults import Stale
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, playing, tables
from scorekeeper.web import assets
from scorekeeper.web.context import (
    GAME,
    back_to_game,
    database,
    from_script,
    from_version_2,
    game_number,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.entry import saving
from scorekeeper.web.entry.opened import correction, new_entry, read_entry
from scorekeeper.web.entry.panel import panel
from scorekeeper.web.entry.stepping import stepped
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import Form
from scorekeeper.web.seats import shown_order, with_present_names

from . import game as game_views

blueprint = table_blueprint("entry", GAME, writers_only=True, scoring=True)


@blueprint.get("/entry")
def new() -> Response:
    stored, before = stored_game(), request.args.get("before")
    entry = new_entry(stored, None if before else stored.playing, before)
    draft, taker = entry.draft, request.args.get("taker", type=int)
    if taker in draft.seating.active:
        draft = draft.with_deal(taker=taker).settled()
    view = next((view for view in (View.BIDS, View.MELDS) if view in request.args), View.COUNTS)
    sent = {"from_board": "1"} if view is View.MELDS else {}
    return _answer(panel(replace(entry, draft=draft.showing(view)), sent))


@blueprint.get("/deals/<deal_id>/entry")
def correct(deal_id: str) -> Response:
    stored = stored_game()
    deal = stored.game.deals[stored.index_of(deal_id)]
    if isinstance(deal, Adjustment):
        return redirect(url_for("adjustment.write", deal_id=deal_id))
    return _answer(panel(correction(stored, deal)))


@blueprint.post("/entry")
@blueprint.post("/deals/<deal_id>/entry")
def submit(deal_id: str | None = None) -> Response:
    with database().reading() as db:
        # Deals for a game that was deleted meanwhile must still get somewhere.
        stored = games.select(db, table(), game_number(), even_deleted=True)
    sent: list[Fields] = [with_present_names(fields, stored) for fields in _sent()]
    form = Form()
    if not form.validate():
        fault = form.fault()
        response = _answer(panel(read_entry(sent[0], stored, deal_id), sent[0], fault), fault)
        response.headers["Fresh-Token"] = generate_csrf()
        return response
    command = read_command(sent[0].get("do", "save"), len(stored.game.players))
    if isinstance(command, Step):
        if from_version_2() or assets.is_other_release(request.headers.get("Release")):
            # Its keypad may not fit this release's form. It keeps its own, and can still save.
            raise Refusal(Stale.RELEASE)
        step = command.reseated(shown_order(request.form.get("seats"), stored))
        return _step(sent[0], step, stored, deal_id)
    return _saved(saving.save(sent, stored, deal_id))


@blueprint.post("/playing/end")
def cancel() -> Response:
    return Form().attempt_or_tell(
        lambda: playing.put(database(), table(), game_number(), None), back_to_game()
    )


def _sent() -> list[Fields]:
    if "waiting" in request.form:
        return read_waiting(request.form["waiting"])
    return [request.form.to_dict()]


def _step(sent: Fields, step: Step, stored: games.StoredGame, deal_id: str | None) -> Response:
    entry = read_entry(sent, stored, deal_id)
    # The answer has the present players, so this is the last chance to tell of a change.
    query = None if seat_order(sent, stored.game) else Refusal(Stale.PLAYERS)
    try:
        return _answer(panel(stepped(entry, step), sent, query, entry.rivals))
    except Refusal as refusal:
        # Whatever went wrong, the form comes back with all that it held.
        return _answer(panel(entry, sent, refusal), refusal)


def _saved(result: saving.Saving) -> Response:
    choice = result.conflict and url_for("conflicts.resolve", choice=result.conflict)
    if result.refused:
        response = _answer(panel(*result.refused), result.refused[2])
    elif not from_script():
        return redirect(choice, 303) if choice else back_to_game()
    else:
        # The page comes with the answer, which spares the phone a second round trip.
        g.table = tables.find(database(), table().key)
        response = make_response(game_views.page_after_saving(), 201)
    response.headers["Saved-As"] = " ".join(result.saved)
    if choice:
        response.headers["Choose-At"] = choice
    return response


def _answer(html: Markup, refusal: Refusal | None = None) -> Response:
    page = html if from_script() else render_template("entry/page.html", panel=html)
    return make_response(page, status_of(refusal) if refusal else 200)
