"""The organiser's one page, the draw, and changes to it by hand."""

from collections import Counter
from contextlib import suppress

from flask import flash, request
from werkzeug import Response

from scorekeeper import organising
from scorekeeper.faults import BadTournament, Stale
from scorekeeper.record.values import read_number, read_word
from scorekeeper.rules.errors import Declined, Refusal, Unreadable
from scorekeeper.tournament import changes
from scorekeeper.tournament.draw import table_sizes
from scorekeeper.tournament.model import Tournament
from scorekeeper.web.context import Page, database
from scorekeeper.web.forms import Form, RevisionForm
from scorekeeper.words.voice import _

from . import hall
from .api import METHODS
from .context import (
    PAGES,
    ROUND,
    back_to_page,
    blueprint,
    for_watchers,
    load,
    remember,
    stored,
    tournament,
)
from .entrants import SignUpForm
from .results import results


@blueprint.get(PAGES)
@for_watchers
def page() -> Page:
    if not stored().can_write:
        return hall.watch()
    remember()
    if tournament().rounds:
        return results(len(tournament().rounds))
    return SignUpForm().page("tournament/entrants.html")


@blueprint.app_template_global()
def coming_tables(coming: Tournament) -> Counter[int]:
    """How many there would be of each size. None, while too few are present."""
    with suppress(Unreadable):
        return Counter(table_sizes(len(coming.present), coming.table_size))
    return Counter()


@blueprint.post(ROUND + "/draw")
def draw(round_number: int) -> Response:
    """The address names the round, so a second tap or a second organiser draws no further one."""
    method = read_word(request.form.get("seating"), "seating", METHODS)

    def draw_once() -> None:
        try:
            if round_number == len(tournament().rounds) + 1:
                organising.draw(database(), stored(), method, stored().revision)
        except Declined:
            load()
            if round_number != len(tournament().rounds):
                raise

    return Form().attempt_or_tell(draw_once, back_to_page())


def _by_hand(now: Tournament, round_number: int) -> Tournament:
    if "take_back" in request.form:
        return changes.take_back(now, round_number)
    if round_number != len(now.rounds):
        raise Refusal(Stale.TOURNAMENT)
    for name, act in (("seat", changes.seat), ("unseat", changes.unseat)):
        if name in request.form:
            return act(now, read_number(request.form[name], name))
    chosen = {read_number(each, "swap") for each in request.form.getlist("swap")}
    if len(chosen) != 2:
        raise Refusal(BadTournament.CHOOSE_TWO)
    return changes.swap(now, *chosen)


@blueprint.route(ROUND + "/seating", methods=["GET", "POST"])
def seating(round_number: int) -> Page:
    before, form = tournament().round(round_number), RevisionForm(revision=stored().revision)

    def save() -> Response:
        # Sent twice, a swap would undo itself. Giving or freeing a seat would not.
        seen = None if request.form.keys() & {"seat", "unseat"} else form.seen
        organising.change(database(), stored().key, lambda now: _by_hand(now, round_number), seen)
        load()
        if "take_back" in request.form:
            flash(_("The draw was taken back. Its printed sheets and QR codes are void."))
            return back_to_page()
        seats = {table.players for table in before}
        tables = enumerate(tournament().last_round, 1)
        return back_to_page(changed=[number for number, t in tables if t.players not in seats])

    if saved := form.attempt(save):
        return saved
    form.revision.raw_data = [str(stored().revision)]
    return form.page("tournament/seating.html", round_number=round_number)
