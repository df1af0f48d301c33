"""The book's PDFs."""

from datetime import MAXYEAR, MINYEAR

from flask import request
from werkzeug import Response

from scorekeeper.book.documents import evening_sheets, standings_sheet, yearbook_of
from scorekeeper.record.values import read_within
from scorekeeper.storage import games
from scorekeeper.web.context import (
    TABLE,
    localised,
    table,
)
from scorekeeper.web.print import pdf_response

from . import blueprint
from .context import (
    all_games,
    chosen_period,
    evening_among,
    last_evening,
    ranks_by_share,
    read_evening,
)


@blueprint.get(f"{TABLE}/standings.pdf")
def standings_pdf() -> Response:
    every = all_games()
    period = chosen_period(every)
    return pdf_response(lambda: standings_sheet(every, period, table().name, ranks_by_share()))


@blueprint.get(f"{TABLE}/book.pdf")
def yearbook_pdf() -> Response:
    """Of the year that is asked for, or else of the last one played."""
    every = all_games()
    last = last_evening(every) or table().now()
    year = read_within(request.args.get("year", last.year), "year", range(MINYEAR, MAXYEAR + 1))
    return pdf_response(lambda: yearbook_of(every, year, table().name, ranks_by_share()))


@blueprint.get(f"{TABLE}/evenings/<day>/sheets.pdf")
def evening_pdf(day: str) -> Response:
    evening = evening_among(all_games(), read_evening(day))
    numbers = [number for game in evening.games for number in game.sheet_numbers]
    records = {number: localised(games.find(table(), number).record) for number in numbers}
    return pdf_response(lambda: evening_sheets(evening, records, table().name))
