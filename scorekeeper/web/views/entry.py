"""Entering, inserting and correcting a deal."""

from contextlib import suppress
from dataclasses import replace

from flask import g, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug import Response

from scorekeeper.faults import BadRequest, Stale
from scorekeeper.record.decoding import Json
from scorekeeper.record.values import read_id, read_number, read_within
from scorekeeper.rules.deal import Adjustment, Deal, Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import (
    GAME,
    back_to_game,
    database,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.entry import saving
from scorekeeper.web.entry.draft import Draft, View
from scorekeeper.web.entry.form import DealForm
from scorekeeper.web.entry.panel import new_draft, panel
from scorekeeper.web.entry.piles import recounted
from scorekeeper.web.entry.steps import take_step
from scorekeeper.web.errors import status_of

from . import game as game_views

blueprint = table_blueprint("entry", GAME, writers_only=True)

_SAVING = ("save", "anyway", "redeal", "theirs", "mine", "both")


@blueprint.get("/entry")
def new() -> Response:
    stored, before = stored_game(), request.args.get("before")
    index = stored.index_of(before) if before else len(stored.game.deals)
    seating, taker = stored.score.seating_before(index), request.args.get("taker", type=int)
    deal = Played(dealer=seating.dealer, taker=taker if taker in seating.active else None)
    draft = new_draft(stored.game, deal)
    if "bids" in request.args:
        draft = replace(draft, view=View.BIDS)
    place = {"revision": stored.revision, "deal_id": tables.new_id(), "before": before}
    return _answer(panel(draft, stored.score, place))


@blueprint.get("/deals/<deal_id>/entry")
def correct(deal_id: str) -> Response:
    stored = stored_game()
    outcome = stored.score.lines[stored.index_of(deal_id)].outcome
    deal = outcome.deal
    if isinstance(deal, Adjustment):
        return redirect(url_for("adjustment.write", deal_id=deal_id))
    if isinstance(deal, Played):
        deal = replace(deal, taker=outcome.taker, trump=outcome.trump)
    draft = Draft.of(deal, len(stored.game.players), stored.game.rules)
    place = {"revision": stored.revision, "deal_id": deal_id}
    return _answer(panel(draft, stored.score, place, correcting=deal_id))


@blueprint.post("/entry")
@blueprint.post("/deals/<deal_id>/entry")
def submit(deal_id: str | None = None) -> Response:
    token = generate_csrf()
    stored, form = stored_game(), DealForm()
    valid = form.validate()
    if "revision" in form.errors:
        raise Refusal(BadRequest.UNREADABLE)
    draft, step = form.draft(stored.game), request.form.get("do", "save")
    place: Json = form.place() | {"move_later_dealers": form.move_later_dealers.data}
    refusal = conflict = None
    try:
        if not valid:
            raise form.fault()
        if step.partition(" ")[0] not in _SAVING:
            draft = recounted(take_step(draft, step))
        else:
            draft = _readied(recounted(draft), step)
            if form.refusal:
                raise form.refusal
            return _saved(_save(form, draft, step, stored, deal_id), draft)
    except saving.Conflict as found:
        conflict, refusal = found, Refusal(Stale.OTHER_VERSION)
        place["deal_id"] = saving.spare_id(found)
    except Refusal as found:
        refusal = found
    html = panel(
        draft,
        stored.score,
        place,
        refusal=refusal or form.refusal,
        conflict=conflict,
        correcting=deal_id,
    )
    response = _answer(html, status_of(refusal) if refusal else 200)
    if refusal and refusal.fault is BadRequest.FORM_EXPIRED:
        response.headers["Fresh-Token"] = token
    return response


def _readied(draft: Draft, step: str) -> Draft:
    """A refused deal comes back at its numbers. The choices made so far outlast a conflict."""
    draft = replace(draft, view=View.COUNTS, subject=None, redeal=draft.redeal or step == "redeal")
    if step in ("save", "anyway"):
        return draft.with_deal(unchecked=step == "anyway")
    return draft


def _save(form: DealForm, draft: Draft, step: str, stored: StoredGame, deal_id: str | None) -> str:
    """Returns the id of the deal that now stands for this entry."""
    deal: Deal = draft.finished()
    match step.split():
        case ["theirs", *their_id]:
            return read_id(their_id[0]) if their_id else ""
        case ["mine", their_id, revision]:
            saving.replace_theirs(deal, read_id(their_id), read_number(revision, "revision"))
            return their_id
        case ["both", revision]:
            form.revision.data = read_within(revision, "revision", range(stored.revision + 1))
            # A further deal has the next dealer. A removed one that comes back keeps its own.
            deal = deal if deal_id else replace(deal, dealer=None)
            saving.save(form, deal, stored, correcting=False)
        case _:
            deal = replace(deal, id=deal_id or deal.id)
            saving.save(form, deal, stored, correcting=deal_id is not None)
    return deal.id or ""


def _from_script() -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def _saved(deal_id: str, draft: Draft) -> Response:
    mode = "card_points" if draft.by_card_points else "counts"
    if mode != table().entry_mode and any(draft.typed):
        # The deal is safe, so failing to note a preference must not look like a refusal.
        with suppress(Refusal):
            tables.update(database(), table(), entry_mode=mode)
    if not _from_script():
        return back_to_game()
    # The page comes with the answer, which spares the phone a second round trip.
    g.table = tables.find(database(), table().key)
    return make_response(game_views.page(), 201, {"Saved-As": deal_id or "-"})


def _answer(html: Markup, status: int = 200) -> Response:
    if _from_script():
        return make_response(html, status)
    return make_response(render_template("entry/page.html", panel=html), status)
