"""Documents that leave the app: a game's PDFs, and the sending of any PDF or file."""

import io
import re
from collections.abc import Callable

from flask import g, make_response, render_template, request, send_file, url_for
from markupsafe import Markup
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.faults import TooLarge, TooMany
from scorekeeper.pdf import PAPERS, documents
from scorekeeper.pdf.documents import Document
from scorekeeper.record import BadRecord
from scorekeeper.record.text import read_text
from scorekeeper.record.values import read_within, read_word
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import NEW_TABLE_RULES
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.web.addresses import asked_way_back
from scorekeeper.web.book.context import all_games, game_in_address, records_of
from scorekeeper.web.context import GAME, game_number, services, spend, stored_game, subject, table

blueprint = subject("print")

_LONGEST_NAME = 80


def download(data: bytes, title: str, suffix: str, mimetype: str) -> Response:
    """The file is named after its title. A PDF opens in the browser, anything else is saved."""
    name = "-".join(re.findall(r"\w+", title))[:_LONGEST_NAME].rstrip("-")
    response = send_file(
        io.BytesIO(data),
        mimetype,
        as_attachment=suffix != "pdf",
        download_name=f"{name}.{suffix}",
        conditional=False,
    )
    del response.headers["Cache-Control"]
    response.content_type = mimetype
    return response


def _for_the_browser(document: Document, paper: str, own: dict[str, str]) -> Response:
    """The same sheet as a page, with a way back, where there is no typesetter or no toolbar."""
    content = document.html.partition("<body>")[2].rpartition("</body>")[0]
    if "key" in g:
        back = url_for("game.page" if "number" in g else "table.page")
    else:
        back = url_for("print.blank", back=asked_way_back())
    values = {"title": document.title, "content": Markup(content), "paper": paper, "back": back}
    return make_response(render_template("print/in_browser.html", **values | own))


def pdf_response(document_of: Callable[[], Document], **in_browser: str) -> Response:
    """As a page, a document may have its own way `back`, and a further `stylesheet`."""
    paper = read_word(request.args.get("paper", PAPERS[0]), "paper", {p: p for p in PAPERS})
    spend(TooMany.PDFS)
    document = document_of()
    pdf = None if "page" in request.args else services().home.typeset(document.html, paper)
    if pdf is None:
        return _for_the_browser(document, paper, in_browser)
    return download(pdf, document.title, "pdf", "application/pdf")


def _names() -> list[str]:
    """By column, up to the last that has a name."""
    names = [read_text(name, "name", limits.NAME_LENGTH) for name in request.args.getlist("name")]
    while names and not names[-1]:
        names.pop()
    if len(names) > max(PLAYER_COUNTS):
        raise Refusal(BadRecord.PLAYER_COUNT, found=len(names))
    return names


@blueprint.get("/blank")
def blank() -> str:
    return render_template("print/blank_form.html", player_counts=PLAYER_COUNTS, names=_names())


@blueprint.get("/blank.pdf")
def blank_sheet() -> Response:
    asked = request.args
    names = _names()
    players = read_within(asked.get("players", 3), "players", PLAYER_COUNTS)
    names += [""] * (players - len(names))
    per_page = read_within(asked.get("per_page", 1), "per_page", range(1, 3))
    return pdf_response(lambda: documents.blank_sheet(names, per_page))


@blueprint.get("/rules.pdf")
def rules() -> Response:
    return pdf_response(lambda: documents.rules_card(NEW_TABLE_RULES))


@blueprint.get(f"{GAME}/print")
def options() -> str:
    return render_template("print/options.html", stored=stored_game())


@blueprint.get(f"{GAME}/sheet.pdf")
def game_sheet() -> Response:
    game = game_in_address(all_games())
    records = records_of(game)
    # Of a game that is too long for one PDF, each sheet is printed from its own page.
    numbers = list(records) if documents.fit_one_pdf(records.values()) else [game_number()]
    details = request.args.get("details", "0") != "0"
    lines = (line for number in numbers for line in records[number].score.lines)
    if details and sum(line.outcome.has_details for line in lines) > limits.PDF_DETAILED_DEALS:
        raise Refusal(TooLarge.DETAILS, expected=limits.PDF_DETAILED_DEALS)

    def document() -> Document:
        sheets = documents.sheets_of(records, game.number, table().name)
        return documents.game_sheets([sheets[number] for number in numbers], details=details)

    return pdf_response(document)


@blueprint.get(f"{GAME}/rules.pdf")
def game_rules() -> Response:
    return pdf_response(lambda: documents.rules_card(stored_game().game.rules))
