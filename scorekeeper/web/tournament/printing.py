"""A tournament's PDFs, and its results as CSV."""

from collections.abc import Iterator

from flask import render_template, request, url_for
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.faults import BadTournament
from scorekeeper.pdf.documents import Document
from scorekeeper.pdf.layout import name_points
from scorekeeper.record.values import read_number, read_within
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.spreadsheet import CSV_TYPE, as_csv
from scorekeeper.tournament.ranking import Standing, ranking
from scorekeeper.web.context import services
from scorekeeper.web.downloads import download
from scorekeeper.web.views.printing import pdf_response
from scorekeeper.web.views.share import link, qr_code
from scorekeeper.words.collation import name_key
from scorekeeper.words.voice import _

from .context import PAGES, ROUND, blueprint, for_watchers, stored, tournament


def _pdf(name: str, heading: str, **values: object) -> Response:
    title = f"{heading} · {tournament().name}"
    values |= {"title": title, "heading": heading, "name_points": name_points}
    return pdf_response(
        lambda: Document(title, render_template(f"tournament/print/{name}.html", **values)),
        back=url_for("tournament.page"),
        stylesheet="tournament/print.css",
    )


@blueprint.get(f"{ROUND}/sheets.pdf")
def round_pdf(round_number: int) -> Response:
    seats = tournament().table_numbers(round_number)
    chosen = {read_number(each, "table") for each in request.args.getlist("table")}
    tables = {n: tournament().table(round_number, n) for n in sorted(chosen or {*seats.values()})}
    root, reachable = services().home.shareable_root(request.root_url)
    return _pdf(
        "round",
        _("Round %(round)s", round=round_number),
        tables=tables,
        seats={} if chosen else seats,
        by_name=sorted(seats, key=lambda each: name_key(tournament().names[each])),
        watch_link=link(root, "tournament.page", key=stored().watch_key),
        game_link=lambda key: link(root, "game.page", key=key, number=1),
        qr_code=qr_code,
        reachable=reachable,
    )


@blueprint.get(f"{PAGES}/ranking.pdf")
@for_watchers
def ranking_pdf() -> Response:
    heading = _("Final ranking") if tournament().is_over else _("Ranking")
    return _pdf("ranking", heading, standings=ranking(tournament()))


@blueprint.get(f"{PAGES}/diplomas.pdf")
def diplomas_pdf() -> Response:
    places = read_within(request.args.get("places", 3), "places", range(1, limits.ENTRANTS + 1))
    if not tournament().is_over:
        last = max(tournament().planned_rounds, len(tournament().rounds))
        raise Refusal(BadTournament.NOT_OVER, expected=last)
    winners = [each for each in ranking(tournament()) if each.place <= places and each.has_result]
    return _pdf("diplomas", _("Diplomas"), standings=winners)


def _csv_row(each: Standing) -> Iterator[object]:
    yield from (each.place, each.number, tournament().names[each.number])
    yield from (each.table_points, each.total)
    for tables, points in zip(tournament().rounds, each.by_round, strict=True):
        seat: tuple[object, ...] = ("", "", "")
        for number, table in enumerate(tables, 1):
            if each.number in table.players:
                total = table.totals[table.players.index(each.number)] if table.totals else None
                seat = number, total, points
        yield from seat


@blueprint.get(f"{PAGES}/results.csv")
@for_watchers
def results_csv() -> Response:
    headings = [_("Place"), _("Start number"), _("Name"), _("Table points"), _("Total points")]
    for number in range(1, len(tournament().rounds) + 1):
        in_round = _("Round %(round)s", round=number)
        headings += [f"{in_round}: {each}" for each in (_("Table"), _("Total points"), headings[3])]
    data = as_csv(headings, map(_csv_row, ranking(tournament())))
    return download(data, f"{tournament().name} {tournament().day}", "csv", CSV_TYPE)
