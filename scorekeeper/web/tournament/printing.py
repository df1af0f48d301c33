"""A tournament's PDFs, and its results as CSV."""

from collections.abc import Iterator

from flask import render_template, request, url_for
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.pdf.documents import Document
from scorekeeper.pdf.layout import name_points
from scorekeeper.record.values import read_number, read_within
from scorekeeper.sheet.spreadsheet import CSV_TYPE, as_csv
from scorekeeper.tournament.ranking import Standing, ranking
from scorekeeper.web.context import Page, services
from scorekeeper.web.print import download, pdf_response
from scorekeeper.web.table.share import link, qr_code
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
def diplomas_pdf() -> Page:
    places = read_within(request.args.get("places", 3), "places", range(1, limits.ENTRANTS + 1))
    if not tournament().is_over:
        return render_template("tournament/announce.html", places=places), 409
    winners = [each for each in ranking(tournament()) if each.place <= places and each.results]
    return _pdf("diplomas", _("Diplomas"), standings=winners)


def _csv_row(each: Standing, seats: list[dict[int, int]]) -> Iterator[object]:
    yield from (each.place if each.results else "", each.number, tournament().names[each.number])
    yield from (each.table_points, each.total)
    for round_number, tables in enumerate(seats, 1):
        yield from (tables.get(each.number), *each.results.get(round_number, ("", "")))


@blueprint.get(f"{PAGES}/results.csv")
@for_watchers
def results_csv() -> Response:
    headings = [_("Place"), _("Start number"), _("Name"), _("Table points"), _("Total points")]
    seats = []
    for number in range(1, tournament().drawn + 1):
        seats.append(tournament().table_numbers(number))
        in_round = _("Round %(round)s", round=number)
        headings += [f"{in_round}: {each}" for each in (_("Table"), _("Total points"), headings[3])]
    data = as_csv(headings, (_csv_row(each, seats) for each in ranking(tournament())))
    return download(data, f"{tournament().name} {tournament().day}", "csv", CSV_TYPE)
