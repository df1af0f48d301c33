"""Settling a dispute over melds, with no game."""

from flask import Blueprint, render_template, request

from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.verdicts import Judgement
from scorekeeper.web.dispute import SIDES, Dispute
from scorekeeper.words.voice import _

blueprint = Blueprint("dispute", __name__)


@blueprint.get("/dispute")
def page() -> str:
    dispute = Dispute.read(request.args)
    sides = SIDES[: len(dispute.shown)]
    players = tuple(_("Side %(number)s", number=seat + 1) for seat in range(len(sides)))
    values = {"dispute": dispute, "sides": sides, "players": players}
    for view in ("cards", "more"):
        if request.args.get(view) in list(sides):
            seat = sides.index(request.args[view])
            return render_template(f"dispute/{view}.html", seat=seat, **values)
    judgement, refusal = Judgement(), None
    try:
        judgement = dispute.judgement()
    except BrokenRule as impossible:
        refusal = impossible.at(None, players)
    return render_template("dispute/page.html", judgement=judgement, refusal=refusal, **values)
