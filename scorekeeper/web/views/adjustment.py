"""Writing a penalty, or totals carried over from paper."""

from flask import request
from werkzeug import Response

from scorekeeper.faults import NotFound, Stale
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import GAME, Page, back_to_game, stored_game, table_blueprint
from scorekeeper.web.entry import saving
from scorekeeper.web.entry.form import AdjustmentForm, seats_of

blueprint = table_blueprint("adjustment", GAME, writers_only=True)


def _first_fields(stored: StoredGame, deal_id: str | None) -> Json:
    seats, asked = range(len(stored.game.players)), request.args
    fields = {"revision": stored.revision, "seats": seats_of(stored.game)}
    if deal_id is None:
        # After a revoke, the entry hands over its id, dealer and a note.
        return fields | {
            "deal_id": asked.get("id") or new_id(),
            "dealer": asked.get("dealer", stored.score.next_seating.dealer, type=int),
            "note": asked.get("note", ""),
            "points": ["" for _ in seats],
            "signs": ["+" if "carry" in asked else "-" for _ in seats],
        }
    deal = stored.game.deals[stored.index_of(deal_id)]
    if not isinstance(deal, Adjustment):
        raise Refusal(NotFound.DEAL)
    return fields | {
        "deal_id": deal_id,
        "dealer": deal.dealer,
        "note": deal.note or "",
        "points": [str(abs(amount) or "") for amount in deal.amounts],
        "signs": ["-" if amount < 0 else "+" for amount in deal.amounts],
    }


@blueprint.route("/adjustment", methods=["GET", "POST"])
@blueprint.route("/deals/<deal_id>/adjustment", methods=["GET", "POST"])
def write(deal_id: str | None = None) -> Page:
    stored, conflict = stored_game(), None
    form = AdjustmentForm(data=_first_fields(stored, deal_id) if request.method != "POST" else None)

    def save() -> Response:
        try:
            deal = form.adjustment(stored.game)
        except Refusal as refusal:
            raise refusal.at(None, stored.game.players) from None
        if form.refusal:
            raise form.refusal
        correcting = deal.id == deal_id
        saving.save(form, deal, stored, correcting=correcting)
        return back_to_game()

    try:
        if saved := form.attempt(save):
            return saved
    except saving.Conflict as found:
        # Having seen the other version, the user may save again.
        conflict, form.refusal = found, Refusal(Stale.OTHER_VERSION)
        form.revision.raw_data = [str(found.stored.revision)]
        if deal_id is None or found.theirs is None:
            form.deal_id.data = saving.spare_id(found)
    order = form.order_in(stored.game)
    form.seats.data = seats_of(stored.game)
    return form.page(
        "game/adjustment.html",
        stored=stored,
        order=order,
        conflict=conflict,
        correcting=deal_id,
    )
