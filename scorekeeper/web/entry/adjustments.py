"""Writing a penalty, or totals carried over from paper."""

from dataclasses import replace

from flask import redirect, request, url_for
from werkzeug import Response

from scorekeeper.entry.fields import Fields, Place
from scorekeeper.entry.totals import amount_fields, read_adjustment
from scorekeeper.faults import IdTaken, NotFound, Stale
from scorekeeper.rules.deal import Adjustment, is_ending
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.game import Line
from scorekeeper.sheet.ledger import kind_name
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import GAME, Page, back_to_game, for_scorers, stored_game
from scorekeeper.web.forms import Form

from . import blueprint, storing
from .seats import have_changed, people_of, seats_field, with_present_keys


@blueprint.route(f"{GAME}/adjustment", methods=["GET", "POST"])
@blueprint.route(f"{GAME}/deals/<deal_id>/adjustment", methods=["GET", "POST"])
@for_scorers
def adjustment(deal_id: str | None = None) -> Page:
    stored, form = stored_game(), Form()
    if form.is_submitted():
        fields = with_present_keys(request.form, stored)
    elif deal_id:
        fields = _fields_of(stored.score.lines[stored.index_of(deal_id)], stored)
    else:
        fields = _new_fields(stored)
    if saved := form.attempt(lambda: _save(fields, stored, deal_id)):
        return saved
    # Having been told what has changed, the user may save again.
    fields |= {"revision": str(stored.revision), "seats": seats_field(stored)}
    if form.refusal and form.refusal.fault in (Stale.REMOVED, IdTaken.OTHER_DEAL):
        fields["deal_id"] = new_id()
    line = stored.score.line_of(deal_id) if deal_id else None
    return form.page(
        "entry/adjustment.html",
        stored=stored,
        people=people_of(stored),
        fields=fields,
        correcting=line and kind_name(line.outcome.deal),
    )


def _new_fields(stored: StoredGame) -> dict[str, str]:
    asked, people = request.args, people_of(stored)
    # After a revoke, the entry hands over its id, its dealer and a note.
    fields = {"deal_id": asked.get("id") or new_id()}
    fields |= {name: asked.get(name, "") for name in ("dealer", "note", "carry")}
    usual_sign = "+" if fields["carry"] else "-"
    return {**fields, **amount_fields([None] * len(people), people, usual_sign)}


def _fields_of(line: Line, stored: StoredGame) -> dict[str, str]:
    deal, people = line.outcome.deal, people_of(stored)
    if not isinstance(deal, Adjustment):
        raise Refusal(NotFound.DEAL)
    dealer = people[line.outcome.seating.dealer]
    fields = {"deal_id": deal.id or "", "dealer": dealer, "note": deal.note or ""}
    if deal.carried:
        before = stored.score.totals_before(line.number - 1)
        totals = [total + amount for total, amount in zip(before, deal.amounts, strict=True)]
        return {**fields, "carry": "1", **amount_fields(totals, people, "+")}
    # An empty row takes the sign of the others, so that a penalty stays one when it is moved.
    usual_sign = "+" if max(deal.amounts) > 0 else "-"
    return {**fields, **amount_fields([each or None for each in deal.amounts], people, usual_sign)}


def _save(fields: Fields, stored: StoredGame, deal_id: str | None) -> Response:
    place, score = Place.read(fields), stored.score
    if have_changed(fields, stored):
        raise Refusal(Stale.PLAYERS)
    # It is on the sheet already if it is being corrected, or was sent twice.
    written = score.line_of(place.deal_id)
    before = score.totals_before(written.number - 1 if written else len(score.lines))
    totals = before if fields.get("carry") else None
    ends = is_ending(written and written.outcome.deal)
    try:
        deal = read_adjustment(fields, people_of(stored), totals, ends=ends)
    except Unreadable as refusal:
        raise refusal.at(None, stored.game.players) from None
    if place.deal_id == deal_id:
        deal = replace(deal, id=deal_id)
        is_changed = not (written and written.outcome.deal == deal)
        if is_changed and (question := storing.correct(stored, place.revision, deal)):
            return redirect(url_for("table.question", choice=question), 303)
    elif any(deal.amounts) or deal.note or deal.dealer not in (None, score.next_seating.dealer):
        storing.insert(stored, place, deal)
    if "id" in request.args:
        # The revoked deal is dealt again.
        storing.share(stored_game(), None)
    return back_to_game()
