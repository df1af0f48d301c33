"""The page on which players are moved. Its draft travels in the form until it is saved."""

from flask import redirect, request, url_for
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.record.values import read_within
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.tournament import moves
from scorekeeper.tournament.document import check_seating, read_seating
from scorekeeper.tournament.faults import Changed
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.web.context import Page
from scorekeeper.web.forms import Form

from .context import ROUND, blueprint, change, tournament


def _draft(round_number: int) -> tuple[Seating, int | None]:
    """After the step that was asked for, with the player who is picked up."""
    night, sent = tournament(), request.form
    saved, start = night.seating(round_number), sent.get("start", request.args.get("start"))
    if start == "proposal" and round_number == night.drawn:
        return moves.proposal(night), None
    if start == "before" and (made := night.moves.get(round_number)):
        return made[-1].before, None
    if start or sent.get("seen") != str(saved):
        return saved, None
    draft = read_seating([players.split() for players in sent.getlist("table")[: limits.ENTRANTS]])
    picked, tapped = sent.get("picked", type=int), sent.get("player", type=int)
    if picked and tapped:
        return moves.swapped(draft, picked, tapped), None
    if picked and "to" in sent:
        to_table = read_within(sent["to"], "to", range(len(draft) + 2))
        return moves.moved(draft, saved, picked, to_table), None
    return draft, tapped


def _scored(night: Tournament, round_number: int, draft: Seating) -> list[int]:
    """The tables with scores that the draft would change."""
    changed = moves.changed_tables(night.seating(round_number), draft)
    return [t.number for t in night.round(round_number) if t.begun and t.number in changed]


@blueprint.route(f"{ROUND}/seating", methods=["GET", "POST"])
def seating(round_number: int) -> Page:
    form, (draft, picked) = Form(), _draft(round_number)
    # Another organiser may have removed someone from the list meanwhile.
    draft = tuple(tuple(each for each in table if each in tournament().entrants) for table in draft)
    changed = moves.changed_tables(tournament().seating(round_number), draft)

    def apply(now: Tournament) -> Tournament:
        shown = request.form.get("seen"), request.form["save"]
        if shown != (str(now.seating(round_number)), str(_scored(now, round_number, draft))):
            raise Refusal(Changed.TOURNAMENT)
        check_seating(draft, now.entrants)
        return moves.reseat(now, round_number, draft)

    def step() -> Response | None:
        if request.form.get("seen") != str(tournament().seating(round_number)):
            raise Refusal(Changed.TOURNAMENT)
        if "save" not in request.form:
            return None
        change(apply)
        return redirect(url_for(".seating", round_number=round_number, changed=changed), 303)

    if saved := form.attempt(step):
        return saved
    after = moves.reseat(tournament(), round_number, draft)
    tables = [table for table in after.counted if table.round == round_number]
    return form.page(
        "tournament/seating.html",
        round_number=round_number,
        draft=draft,
        picked=picked,
        changed=changed,
        scored=_scored(tournament(), round_number, draft),
        tables=tables,
        misfits=[table.number for table in tables if len(table.players) not in PLAYER_COUNTS],
    )
