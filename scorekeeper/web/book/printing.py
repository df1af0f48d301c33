"""The book's PDFs."""

from datetime import MAXYEAR, MINYEAR

from flask import request
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.book.documents import standings_sheet, yearbook_of
from scorekeeper.book.standings import Standings, least_games
from scorekeeper.pdf.documents import Document
from scorekeeper.record.values import read_within
from scorekeeper.web.context import table
from scorekeeper.web.views.printing import pdf_response
from scorekeeper.words.voice import _

from .context import all_games, blueprint, chosen_standings, last_evening, ranks_by_share


def _standings_sheet() -> Document:
    (period, whole), most = chosen_standings(), limits.PDF_STANDINGS_ROWS
    heading = " · ".join(filter(None, [table().name, period.name]))
    shown = Standings(whole.players[:most], whole.games[-most:])
    if shown != whole:
        remark = _("Every game counts. At most %(most)s players and games are listed.", most=most)
        heading = " · ".join(filter(None, [heading, remark]))
    least = least_games(whole.players) if ranks_by_share() else None
    return standings_sheet(shown, heading, least)


def _yearbook() -> Document:
    """Of the year that is asked for, or else of the last one played."""
    every = all_games()
    last = last_evening(every) or table().now()
    year = read_within(request.args.get("year", last.year), "year", range(MINYEAR, MAXYEAR + 1))
    return yearbook_of(every, year, table().name, ranks_by_share())


@blueprint.get("/standings.pdf")
def standings_pdf() -> Response:
    return pdf_response(_standings_sheet)


@blueprint.get("/book.pdf")
def yearbook_pdf() -> Response:
    return pdf_response(_yearbook)
