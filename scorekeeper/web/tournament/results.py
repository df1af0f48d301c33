"""The grid into which results are typed from paper. Each table is saved by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import redirect, request
from werkzeug import Response

from scorekeeper import organising
from scorekeeper.faults import BadTournament, Doubt, Stale
from scorekeeper.record.text import quoted
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.tournament import changes
from scorekeeper.tournament.document import read_totals
from scorekeeper.tournament.doubts import is_unlikely
from scorekeeper.tournament.model import RoundTable, Tournament
from scorekeeper.tournament.ranking import table_points
from scorekeeper.web.context import Page, database, own_address
from scorekeeper.web.forms import Form
from scorekeeper.words.voice import _

from .context import ROUND, back_to_page, blueprint, load, stored, tournament

_HIDDEN = ("players", "typed", "queried")


class Row(NamedTuple):
    """A table's fields. All but the cells are hidden, and say what the organiser was shown."""

    cells: list[str]
    players: str
    typed: str
    # Totals that have been queried once.
    queried: str = ""
    refusal: Refusal | None = None


def _listed(numbers: Sequence[int] | None) -> str:
    return " · ".join(map(str, numbers or ()))


def _row_of(table: RoundTable) -> Row:
    cells = list(map(str, table.typed or [""] * len(table.players)))
    return Row(cells, _listed(table.players), _listed(table.typed))


def _edited_rows(tables: int) -> dict[int, Row]:
    rows = {}
    for number in range(1, tables + 1):
        cells = [cell.strip() for cell in request.form.getlist(f"totals-{number}")]
        players, typed, queried = (request.form.get(f"{key}-{number}", "") for key in _HIDDEN)
        if cells and " · ".join(cells if any(cells) else ()) != typed:
            rows[number] = Row(cells, players, typed, queried)
    return rows


def _totals(row: Row, table: RoundTable) -> tuple[int, ...] | None:
    """An empty cell keeps the phone's total, which it shows. An empty row takes the totals back."""
    if row.players != _listed(table.players):
        raise Refusal(Stale.SEATING, found=" · ".join(map(quoted, row.cells)))
    if not any(row.cells):
        return None
    phone = dict(enumerate(table.from_phone or ()))
    given = [cell or phone[seat] for seat, cell in enumerate(row.cells) if cell or seat in phone]
    if len(given) != len(table.players):
        raise Refusal(BadTournament.TOTALS, found=len(given), expected=len(table.players))
    try:
        return read_totals(given)
    except Unreadable as refusal:
        raise Refusal(BadTournament.TOTAL, found=refusal.found) from None


def _type_in(now: Tournament, round_number: int, rows: dict[int, Row]) -> Tournament:
    """Each row that is not taken gets its refusal, and is made ready to be sent again."""
    for number, row in rows.items():
        table = now.table(round_number, number)
        again = _row_of(table)
        try:
            totals = _totals(row, table)
            again = again._replace(queried=row.queried)
            if totals != table.typed and row.typed != again.typed:
                raise Refusal(Stale.TYPED, found=again.typed or _("nothing"))
            game = table.score.game if table.score else now.game_of(table)
            if totals and is_unlikely(totals, game) and row.queried != _listed(totals):
                again = again._replace(queried=_listed(totals))
                raise Refusal(Doubt.UNLIKELY_TOTALS)
            now = changes.type_in(now, round_number, number, totals)
        except Refusal as refusal:
            cells = again.cells if refusal.fault is Stale.SEATING else row.cells
            rows[number] = again._replace(cells=cells, refusal=refusal)
    return now


@blueprint.route(ROUND, methods=["GET", "POST"])
def results(round_number: int) -> Page:
    form, rows = Form(), _edited_rows(len(tournament().round(round_number)))

    def save() -> Response | None:
        organising.change(database(), stored().key, lambda now: _type_in(now, round_number, rows))
        load()
        if any(row.refusal for row in rows.values()):
            return None
        is_last = round_number == len(tournament().rounds)
        return back_to_page() if is_last else redirect(own_address(), 303)

    if saved := form.attempt(save):
        return saved
    tables = enumerate(tournament().round(round_number), 1)
    unsaved = {n: row._replace(refusal=row.refusal or form.refusal) for n, row in rows.items()}
    unsaved = {n: row for n, row in unsaved.items() if row.refusal}
    form.refusal = form.refusal or next((row.refusal for row in unsaved.values()), None)
    return form.page(
        "tournament/round.html",
        round_number=round_number,
        rows={number: _row_of(table) for number, table in tables} | unsaved,
        table_points=table_points,
    )
