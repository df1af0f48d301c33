"""Writing a penalty, or totals carried over from paper."""

from flask import request
from werkzeug import Response

from scorekeeper.entry.adjustment import adjustment_fields, in_present_order, read_adjustment
from scorekeeper.entry.fields import Fields, Place, seat_order
from scorekeeper.faults import IdTaken, NotFound, Stale
from scorekeeper.rules.deal import Adjustment, is_ending
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.ledger import CARRY_OVER, kind_name
from scorekeeper.storage import playing
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import (
    GAME,
    Page,
    back_to_game,
    database,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.entry import saving
from scorekeeper.web.forms import Form
from scorekeeper.web.seats import seats_field, with_present_names
from scorekeeper.words.voice import _

blueprint = table_blueprint("adjustment", GAME, writers_only=True, scoring=True)


def _new_id() -> str:
    return (CARRY_OVER if "carry" in request.args else "") + new_id()


def _first_fields(stored: StoredGame, deal_id: str | None) -> Fields:
    asked, nothing = request.args, (0,) * len(stored.game.players)
    if deal_id is None:
        # After a revoke, the entry hands over its id, dealer and a note.
        dealer = asked.get("dealer", type=int)
        deal = Adjustment(amounts=nothing, dealer=dealer, note=asked.get("note"))
    elif isinstance(found := stored.game.deals[stored.index_of(deal_id)], Adjustment):
        deal = found
    else:
        raise Refusal(NotFound.DEAL)
    place = Place(stored.revision, deal_id or asked.get("id") or _new_id())
    return place.fields() | adjustment_fields(deal, stored.game, as_totals="carry" in asked)


def _save(fields: Fields, stored: StoredGame, deal_id: str | None) -> Response:
    place, score = Place.read(fields), stored.score
    if seat_order(with_present_names(request.form, stored), stored.game) is None:
        raise Refusal(Stale.PLAYERS)
    correcting = place.deal_id == deal_id
    totals = None
    written = score.line_of(place.deal_id)
    if "carry" in request.args and not correcting:
        # Sent twice, it must come to the same amounts.
        totals = score.totals_before(written.number - 1 if written else len(score.lines))
    ends = is_ending(written and written.outcome.deal)
    deal = read_adjustment(fields, stored.game, totals, ends=ends)
    if correcting:
        saving.correct(stored, place.revision, deal)
    elif any(deal.amounts) or deal.note or deal.dealer not in (None, score.next_seating.dealer):
        saving.insert(stored, place, deal)
    if "id" in request.args:
        # The revoked deal is dealt again.
        playing.put(database(), table(), stored.number, None)
    return back_to_game()


@blueprint.route("/adjustment", methods=["GET", "POST"])
@blueprint.route("/deals/<deal_id>/adjustment", methods=["GET", "POST"])
def write(deal_id: str | None = None) -> Page:
    stored, form = stored_game(), Form()
    if form.is_submitted():
        fields = in_present_order(with_present_names(request.form, stored), stored.game)
    else:
        fields = dict(_first_fields(stored, deal_id))
    if saved := form.attempt(lambda: _save(fields, stored, deal_id)):
        return saved
    # Having been told what has changed, the user may save again.
    fields |= {"revision": str(stored.revision), "seats": seats_field(stored)}
    if form.refusal and form.refusal.fault in (Stale.REMOVED, IdTaken.OTHER_DEAL):
        fields["deal_id"] = _new_id()
    line = stored.score.line_of(deal_id) if deal_id else None
    correcting = deal_id and (kind_name(line.outcome.deal) if line else _("Adjustment"))
    return form.page("game/adjustment.html", stored=stored, fields=fields, correcting=correcting)
