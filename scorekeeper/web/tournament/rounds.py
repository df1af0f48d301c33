"""The organiser's one page, with the draw, the grid of results and the announcement."""

from flask import flash, redirect, request, url_for
from werkzeug import Response

from scorekeeper.record.values import read_flag, read_word
from scorekeeper.rules.errors import Declined
from scorekeeper.tournament import changes, organising
from scorekeeper.tournament.draw import METHODS, table_sizes
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.results import Row, row_of, save_rows
from scorekeeper.web.addresses import own_address
from scorekeeper.web.context import Page, database
from scorekeeper.web.forms import Form, RevisionForm
from scorekeeper.words.voice import _

from . import entrants, hall
from .context import (
    PAGES,
    ROUND,
    back_to_page,
    blueprint,
    change,
    for_watchers,
    load,
    remember,
    stored,
    tournament,
)

blueprint.add_app_template_global(table_sizes)


@blueprint.get(PAGES)
@for_watchers
def page() -> Page:
    if not stored().can_write:
        return hall.watch()
    remember(stored().key)
    return results(tournament().drawn) if tournament().drawn else entrants.entrants()


@blueprint.post(f"{ROUND}/draw")
def draw(round_number: int) -> Response:
    """The address names the round, so a second tap or a second organiser draws no further one."""
    method = read_word(request.form.get("seating"), "seating", METHODS)

    def draw_once() -> None:
        try:
            if round_number == tournament().drawn + 1:
                organising.draw(database(), stored(), method, stored().revision)
        except Declined:
            load()
            if round_number != tournament().drawn:
                raise

    return Form().attempt_or_tell(draw_once, back_to_page())


@blueprint.post(f"{ROUND}/take-back")
def take_back(round_number: int) -> Response:
    form = RevisionForm()

    def act() -> None:
        change(lambda now: changes.take_back_draw(now, round_number), form.seen)
        flash(_("The draw was taken back. Its printed sheets and QR codes are void."))

    return form.attempt_or_tell(act, back_to_page())


@blueprint.post(f"{PAGES}/announced/<any(true, false):announced>")
def announce(announced: str) -> Response:
    def act() -> None:
        change(lambda now: changes.announce(now, read_flag(announced, "announced")))

    # Someone who had asked for the diplomas goes on to them.
    places = request.args.get("places")
    then = redirect(url_for(".diplomas_pdf", places=places), 303) if places else back_to_page()
    return Form().attempt_or_tell(act, then)


def _sent_row(number: int) -> Row:
    cells = [cell.strip() for cell in request.form.getlist(f"totals-{number}")]
    hidden = (request.form.get(f"{key}-{number}", "") for key in ("players", "typed", "queried"))
    players, typed, queried = hidden
    return Row(cells, players, typed, queried)


@blueprint.route(ROUND, methods=["GET", "POST"])
def results(round_number: int) -> Page:
    form, sent = Form(), {t.number: _sent_row(t.number) for t in tournament().round(round_number)}
    marks = {n: request.form[f"played-{n}"] for n in sent if f"played-{n}" in request.form}
    rows = {number: row for number, row in sent.items() if row.is_edited and number not in marks}

    def apply(now: Tournament) -> Tournament:
        for number, played in marks.items():
            table = now.table(round_number, number)
            now = changes.update_table(now, table, played=read_flag(played, "played"))
        return save_rows(now, round_number, rows)

    def save() -> Response | None:
        change(apply)
        if any(row.refusal for row in rows.values()):
            return None
        is_last = round_number == tournament().drawn
        return back_to_page() if is_last else redirect(own_address(), 303)

    if saved := form.attempt(save):
        return saved
    shown = {table.number: row_of(table) for table in tournament().round(round_number)}
    for number, row in rows.items():
        if refusal := row.refusal or form.refusal:
            shown[number] = row._replace(refusal=refusal)
    form.refusal = next((row.refusal for row in shown.values() if row.refusal), form.refusal)
    return form.page("tournament/round.html", round_number=round_number, rows=shown)
