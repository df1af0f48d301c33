"""Entering, inserting and correcting a deal."""

from dataclasses import replace

from flask import g, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from scorekeeper.entry.buttons import SAVES, verb_of
from scorekeeper.entry.draft import View
from scorekeeper.entry.fields import read_waiting
from scorekeeper.entry.steps import with_step
from scorekeeper.faults import Stale
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Declined, Refusal
from scorekeeper.storage import games
from scorekeeper.upgrades import entries
from scorekeeper.web import assets
from scorekeeper.web.context import GAME, back_to_game, for_scorers, from_script, stored_game, table
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import Form
from scorekeeper.web.game import pages as game

from . import blueprint, saving, storing
from .opened import Entry, correction, new_entry, read_entry, stepped
from .panel import panel
from .seats import have_changed, with_present_keys


@blueprint.get(f"{GAME}/entry")
@for_scorers
def new() -> Response:
    entry = new_entry(stored_game(), request.args.get("before"))
    draft, taker = entry.draft, request.args.get("taker", type=int)
    if taker in draft.seating.active:
        draft = with_step(draft, f"taker {draft.person_at(taker)}").showing(View.COUNTS)
    return _answer(replace(entry, draft=draft))


@blueprint.get(f"{GAME}/deals/<deal_id>/entry")
@for_scorers
def correct(deal_id: str) -> Response:
    stored = stored_game()
    deal = stored.game.deals[stored.index_of(deal_id)]
    if isinstance(deal, Adjustment):
        return redirect(url_for("entry.adjustment", deal_id=deal_id))
    return _answer(correction(stored, deal))


@blueprint.post(f"{GAME}/entry")
@blueprint.post(f"{GAME}/deals/<deal_id>/entry")
@for_scorers
def submit(deal_id: str | None = None) -> Response:
    # Deals for a game that was deleted meanwhile must still get somewhere.
    stored, form = games.find(table(), g.number, even_deleted=True), Form()
    waiting = request.form.get("waiting")
    sent = [request.form.to_dict()] if waiting is None else read_waiting(waiting)
    sent = [with_present_keys(entries.upgraded(fields, stored.game), stored) for fields in sent]
    if not form.validate():
        response = _answer(read_entry(sent[0], stored, deal_id), form.fault())
        response.headers["Fresh-Token"] = generate_csrf()
        return response
    if verb_of(sent[0].get("do", "save")) in SAVES:
        return _saved(saving.save(sent, stored, deal_id), deal_id)
    if assets.is_other_release(request.headers.get("Release")):
        # Its scripts may not fit this release's form. It keeps its own, and can still save.
        raise Refusal(Stale.RELEASE)
    return _step(read_entry(sent[0], stored, deal_id))


@blueprint.post(f"{GAME}/playing/end")
@for_scorers
def cancel() -> Response:
    return Form().attempt_or_tell(lambda: storing.share(stored_game(), None), back_to_game())


def _step(entry: Entry) -> Response:
    try:
        after = stepped(entry)
    except Refusal as refusal:
        # Whatever went wrong, the form comes back with all that it held.
        return _answer(entry, refusal)
    # The answer has the present players, so this is the last chance to tell of a change.
    news = Refusal(Stale.PLAYERS) if have_changed(entry.sent, entry.stored) else None
    return _answer(after, news)


def _saved(result: saving.Saving, corrected: str | None) -> Response:
    choice = result.question and url_for("table.question", choice=result.question)
    if result.refused:
        response = _answer(*result.refused)
    elif not from_script():
        return redirect(choice, 303) if choice else back_to_game()
    elif corrected or request.form.get("before"):
        # Its script goes on to the game's page.
        response = make_response("")
    else:
        # The page comes with the answer, which spares the phone a second round trip.
        g.table = table().reloaded()
        try:
            response = make_response(game.page(), 201)
        except Declined as deleted:
            response = make_response(render_template("error.html", refusal=deleted), 201)
    response.headers["Saved-As"] = " ".join(result.saved)
    if choice:
        response.headers["Choose-At"] = choice
    return response


def _answer(entry: Entry, refusal: Refusal | None = None) -> Response:
    """A script gets the form alone. The coming deal's is a part of the game's page."""
    page: str = panel(entry, refusal)
    if not from_script():
        if entry.is_coming_deal:
            page = game.page_with(entry.stored, page, entry.draft)
        else:
            page = render_template("entry/page.html", form=page, entry=entry)
    return make_response(page, status_of(refusal) if refusal else 200)
