"""Settling a dispute over melds, with no game or within one, and a game's own rules."""

from flask import Blueprint, render_template, request

from scorekeeper.faults import NotFound
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Refusal
from scorekeeper.rules.melds import Run
from scorekeeper.rules.verdicts import Judgement
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import GAME, stored_game, table, table_blueprint
from scorekeeper.web.dispute import Dispute, Origin
from scorekeeper.web.dispute_origin import deal_being_played, without_hands, written_deal
from scorekeeper.words.voice import _

blueprint = Blueprint("dispute", __name__)
in_game = table_blueprint("game_dispute", GAME)


def _draw(dispute: Dispute, players: tuple[str, ...], **more: object) -> str:
    values = {"dispute": dispute, "players": players, **more}
    for seat, side in dispute.sides.items():
        for view in ("cards", "more"):
            if request.args.get(view) == side:
                return render_template(f"dispute/{view}.html", seat=seat, **values)
    for index, meld in enumerate(dispute.named):
        if isinstance(meld, Run) and request.args.get("run") == str(index):
            return render_template("dispute/run.html", index=index, run=meld, **values)
    judgement, refusal = Judgement(), None
    try:
        judgement = dispute.judgement()
    except BrokenRule as impossible:
        refusal = impossible.at(None, players)
    return render_template("dispute/page.html", judgement=judgement, refusal=refusal, **values)


@blueprint.get("/dispute")
def page() -> str:
    dispute = Dispute.read(request.args)
    players = tuple(_("Side %(number)s", number=seat + 1) for seat in dispute.sides)
    return _draw(dispute, players, deal_id=None, can_take=False)


def _origin(stored: StoredGame, deal_id: str | None) -> Origin:
    if deal_id is None:
        origin = deal_being_played(stored.score, Played())
        return origin if table().can_write else without_hands(origin)
    line = stored.score.lines[stored.index_of(deal_id)]
    if not isinstance(deal := line.outcome.deal, Played):
        raise Refusal(NotFound.PAGE)
    return written_deal(stored.score, line, deal)


@in_game.get("/dispute", endpoint="page")
@in_game.get("/deals/<deal_id>/dispute", endpoint="page")
def game_page(deal_id: str | None = None) -> str:
    stored = stored_game()
    dispute = Dispute.read(request.args, _origin(stored, deal_id))
    return _draw(dispute, stored.game.players, deal_id=deal_id, can_take=False)


@in_game.get("/rules")
def rules() -> str:
    game = stored_game().game
    return render_template("rules.html", rules=game.rules, players=game.players)
