"""The pages of “Who is right?”."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound
from scorekeeper.history import deals
from scorekeeper.rules.deal import Counts, Played
from scorekeeper.rules.errors import BrokenRule, Refusal
from scorekeeper.rules.melds import declared_and_shown
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.rules.scoring import Outcome, redeclared
from scorekeeper.rules.verdicts import Judgement
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.addresses import own_address
from scorekeeper.web.context import GAME, back_to_game, for_scorers, game_number, stored_game, table
from scorekeeper.web.entry import storing
from scorekeeper.web.forms import Form
from scorekeeper.words.refusals import explain
from scorekeeper.words.rulebook import deciding_rule, quarrels
from scorekeeper.words.shortening import table_names
from scorekeeper.words.verdicts import who_writes
from scorekeeper.words.voice import _

from . import blueprint
from .dispute import Dispute, Origin, deal_being_played, for_watchers, written_deal

blueprint.add_app_template_global(deciding_rule)


def _side_asked_for(dispute: Dispute, view: str) -> int | None:
    asked = request.args.get(view)
    return next((seat for seat, side in dispute.sides.items() if side == asked), None)


def _draw(dispute: Dispute, names: Sequence[str], **more: object) -> str:
    if (seat := _side_asked_for(dispute, "cards")) is not None:
        return render_template("referee/shown_cards.html", dispute=dispute, names=names, seat=seat)
    judgement, refusal = Judgement(), None
    try:
        judgement = dispute.judgement()
    except BrokenRule as impossible:
        refusal = impossible.at(None, tuple(names))
    return render_template(
        "referee/dispute.html",
        dispute=dispute,
        names=names,
        judgement=judgement,
        refusal=refusal,
        choosing=_side_asked_for(dispute, "more"),
        quarrels=quarrels(dispute.rules),
        writes=who_writes(judgement, names),
        **more,
    )


@blueprint.get("/dispute")
def dispute() -> str:
    names = (_("Side A"), _("Side B"), _("Side C"))
    return _draw(Dispute.read(request.args), names, deal_id=None, can_take=False)


def _origin(stored: StoredGame, deal_id: str | None) -> Origin:
    if deal_id is None:
        origin = deal_being_played(stored)
        return origin if table().can_score else for_watchers(origin)
    line = stored.score.lines[stored.index_of(deal_id)]
    if not isinstance(deal := line.outcome.deal, Played):
        raise Refusal(NotFound.PAGE)
    return written_deal(stored, line, deal)


@blueprint.get(f"{GAME}/dispute")
@blueprint.get(f"{GAME}/deals/<deal_id>/dispute")
def game_dispute(deal_id: str | None = None) -> str:
    stored = stored_game()
    dispute = Dispute.read(request.args, _origin(stored, deal_id))
    written = stored.score.lines[stored.index_of(deal_id)].outcome if deal_id else None
    whole = written and isinstance(written.deal, Played) and isinstance(written.deal.result, Counts)
    changes = _changed_counts(written, dispute) if written else []
    return _draw(
        dispute,
        table_names(stored.game.players),
        deal_id=deal_id,
        can_take=table().can_score and (deal_id is not None or stored.score.winner is None),
        changes=changes,
        can_keep_counts=bool(whole and changes),
    )


def _changed_counts(written: Outcome, dispute: Dispute) -> list[tuple[int, int, int]]:
    """Each seat whose count the dispute would change, with the old count and the new."""
    with suppress(BrokenRule):
        now = redeclared(written, dispute.melds, dispute.trump, dispute.rules)
        pairs = enumerate(zip(written.counts, now.counts, strict=True))
        return [(seat, old, new) for seat, (old, new) in pairs if old != new]
    return []


@blueprint.post(f"{GAME}/deals/<deal_id>/dispute")
@for_scorers
def take_into_written(deal_id: str) -> Response:
    Form().check()
    stored = stored_game()
    dispute = Dispute.read(request.args, _origin(stored, deal_id))
    if dispute.outdated:
        return redirect(own_address(), 303)
    written, keep = stored.score.lines[stored.index_of(deal_id)].outcome, "keep" in request.args
    try:
        now = redeclared(written, dispute.melds, dispute.trump, dispute.rules, keep_counts=keep)
        storing.correct(stored, stored.revision, now.deal)
    except Refusal as refusal:
        refusal.players = stored.game.players
        flash(explain(refusal, on_sheet=True), "refusal")
        return redirect(own_address(), 303)
    return redirect(url_for("game.deal", deal_id=deal_id), 303)


@blueprint.post(f"{GAME}/dispute")
@for_scorers
def take() -> Response:
    stored = stored_game()
    origin = _origin(stored, None)
    dispute = Dispute.read(request.args, origin)
    if dispute.outdated:
        return redirect(own_address(), 303)
    deal = replace(stored.playing or Played(), trump=dispute.trump)
    # Trumps that were not known before may make a Béla in a known hand.
    new = (meld for meld in declared_so_far(deal, stored.score).melds if meld not in origin.melds)
    deal = replace(deal, melds=declared_and_shown(dispute.melds, new, dispute.trump))
    return Form().attempt_or_tell(
        lambda: deals.set_playing(table(), game_number(), deal), back_to_game()
    )
