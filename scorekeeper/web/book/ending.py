"""Stopping a game short: the table ends it, or goes on from its totals in other company."""

from flask import flash, request
from werkzeug import Response

from scorekeeper.entry.totals import checked_total, read_row
from scorekeeper.faults import BadInput, GameOver, Stale
from scorekeeper.history import deals, new_games, people
from scorekeeper.record import BadRecord
from scorekeeper.record.text import person, read_players
from scorekeeper.rules.deal import Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score, replay
from scorekeeper.rules.totals import going_on, seated
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import new_id
from scorekeeper.web.context import (
    GAME,
    Page,
    back_to_game,
    for_managers,
    for_scorers,
    stored_game,
    table,
)
from scorekeeper.web.forms import RevisionForm
from scorekeeper.web.start.spellings import Spellings
from scorekeeper.words.outcomes import why_leading
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import _

from . import blueprint
from .evening import gone_on_in

# The form's rows for those who join.
_NEWCOMERS = range(2)


def _with_present_totals(form: RevisionForm, stored: StoredGame) -> RevisionForm:
    """The page is drawn from the game as it is now, so the user may go ahead from it."""
    if form.refusal and form.refusal.fault is Stale.REVISION:
        form.refusal = Refusal(Stale.TOTALS)
    form.revision.raw_data = [str(stored.revision)]
    return form


def _already_over(score: Score) -> Response:
    flash(explain(Refusal(GameOver.NEW_DEAL, seat=score.winner, players=score.game.players)))
    return back_to_game()


def _already_gone_on(later: StoredGame) -> Response:
    flash(_("The players have already gone on in this game."))
    return back_to_game(number=later.number)


@blueprint.route(f"{GAME}/end", methods=["GET", "POST"])
@for_scorers
def end_here() -> Page:
    form, stored = RevisionForm(), stored_game()
    if later := gone_on_in(stored):
        return _already_gone_on(later)

    def end() -> None:
        line = Adjustment(id=new_id(), amounts=(0,) * len(stored.game.players), ends=True)
        with table().writing():
            now = stored_game()
            now.check_revision(form.seen)
            deals.check_not_over(now)
            deals.add(table(), now, line)

    if stored.score.anybody_scored:
        form.attempt(end)
    stored = stored_game()
    if stored.score.winner is not None:
        # A second tap is refused as out of date, but finds what it wanted.
        return back_to_game() if form.is_submitted() else _already_over(stored.score)
    return _with_present_totals(form, stored).page(
        "book/end.html", stored=stored, why=why_leading(stored.score, stored.game.players)
    )


def _spellings() -> Spellings:
    typed = (request.form.get(f"names-{row}", "") for row in _NEWCOMERS)
    return Spellings(typed, people.known_names(table()), request.form)


def _in_new_company(score: Score) -> Game:
    fields, before = request.form, score.game.players
    staying = [name for name in before if name in fields.getlist("staying")]
    joining = {row: found for row in _NEWCOMERS if (found := read_row(fields, row, default=0))}
    spellings = _spellings()
    joining = {row: (spellings.meant(name), total) for row, (name, total) in joining.items()}
    if not staying:
        raise Refusal(BadInput.NOBODY_STAYS)
    if len(staying) == len(before) and not joining:
        raise Refusal(BadInput.SAME_COMPANY)
    read_players([*staying, *(name for name, _total in joining.values())])
    for name, _total in joining.values():
        # Whoever is on this sheet goes on from their total there, and not from a typed one.
        if person(name) in map(person, before):
            raise Refusal(BadRecord.SAME_NAME, found=name)
    spellings.check()
    totals = {name: checked_total(name, score.totals[before.index(name)]) for name in staying}
    totals |= dict(joining.values())
    places = [(name, fields.get(f"after-{row}", "")) for row, (name, _total) in joining.items()]
    order = {name: totals[name] for name in seated(before, staying, places)}
    game = going_on(score, order, new_id())
    if (winner := replay(game).winner) is not None:
        target = game.rules.target
        raise Refusal(BadInput.STARTS_AS_WINNER, seat=winner, players=game.players, expected=target)
    return game


@blueprint.route(f"{GAME}/go-on", methods=["GET", "POST"])
@for_managers
def go_on() -> Page:
    form, stored = RevisionForm(), stored_game()
    if stored.score.winner is not None:
        return _already_over(stored.score)
    if not form.is_submitted() and (later := gone_on_in(stored)):
        return _already_gone_on(later)

    def start() -> Response:
        game = _in_new_company(stored.score)
        with table().writing():
            if (later := gone_on_in(stored)) is None:
                stored_game().check_revision(form.seen)
                later = new_games.go_on(table(), game, stored)
        if later.game.players != game.players:
            return _already_gone_on(later)
        return back_to_game(number=later.number)

    return form.attempt(start) or _with_present_totals(form, stored).page(
        "book/go_on.html",
        stored=stored,
        fields=request.form,
        staying=request.form.getlist("staying") if form.is_submitted() else stored.game.players,
        spellings=_spellings(),
        known=people.names(table()),
    )
