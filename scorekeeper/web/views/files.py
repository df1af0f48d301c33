"""Records and spreadsheets out, and records in."""

import threading
from dataclasses import replace
from http import HTTPStatus

from flask import Blueprint, flash, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper import limits
from scorekeeper.faults import BadInput, NotFound, TooMany
from scorekeeper.record import read_archive, write_archive
from scorekeeper.record.archive import TOURNAMENT_FORMAT, importable_parts, write_numbered
from scorekeeper.record.decoding import Json, decode_import, encode_for_people
from scorekeeper.record.reading import format_of
from scorekeeper.record.values import read_number
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.ledger import game_title
from scorekeeper.sheet.spreadsheet import CSV_TYPE, deals_csv
from scorekeeper.storage import games, tables
from scorekeeper.storage.tables import Table
from scorekeeper.sync import copies
from scorekeeper.sync.imports import import_archive, summary_of
from scorekeeper.web import reminder
from scorekeeper.web.context import (
    TABLE,
    Page,
    database,
    localised,
    services,
    spend,
    stored_game,
    table,
    table_blueprint,
)
from scorekeeper.web.device import device_zone
from scorekeeper.web.downloads import download
from scorekeeper.web.forms import Form, ImportForm
from scorekeeper.words.voice import _

public = Blueprint("importing", __name__)
blueprint = table_blueprint("files", TABLE)
managing = table_blueprint("importing_here", TABLE, writers_only=True)

_FORM_OVERHEAD = 16 * 1024
# Reading a file takes many times its size in memory, so they take turns.
_one_import = threading.Lock()


def json_file(found: Json, title: str) -> Response:
    return download(encode_for_people(found).encode(), title, "json", "application/json")


@blueprint.get("/games/<int:number>/game.<any(json, csv):kind>")
def game_file(kind: str) -> Response:
    stored = stored_game()
    record = localised(stored.record)
    title = game_title(record.game.players, record.started)
    if kind == "json":
        copy = copies.export_game(database(), table(), stored.number)
        return json_file(write_numbered(stored.number, copy), title)
    return download(deals_csv([(stored.number, record)]), title, kind, CSV_TYPE)


@blueprint.get("/table.<any(json, csv):kind>")
def table_file(kind: str) -> Response:
    title = f"Terc {table().name} {table().now():%Y-%m-%d}"
    if kind == "csv":
        records = ((number, localised(each)) for number, each in games.records(database(), table()))
        return download(deals_csv(records), title, kind, CSV_TYPE)
    with database().reading() as db:
        about = table().name, table().zone, tables.renamed_at(db, table())
    parts = importable_parts(copies.export_table(database(), table()), *about)
    if "part" in request.args:
        number = read_number(request.args["part"], "part")
        part = next((each for place, each in enumerate(parts, 1) if place == number), None)
        if part is None:
            raise Refusal(NotFound.PAGE)
        # The number leads, as a long title is cut short.
        return json_file(write_archive(part), f"{number} {title}")
    first, further = next(parts), sum(1 for _ in parts)
    if further:
        page = render_template("table/parts.html", parts=1 + further)
        return make_response(page, HTTPStatus.MULTIPLE_CHOICES)
    return json_file(write_archive(first), title)


@managing.post("/sent")
def sent() -> Response:
    """A script says so once the table's file has left the phone."""
    Form().check()
    reminder.note_sent()
    return Response(status=HTTPStatus.NO_CONTENT)


def _import_tournament(found: object) -> Response:
    # Imported late, as a phone has none of this.
    from scorekeeper import organising

    keys = organising.import_(database(), found)
    flash(_("The tournament was imported, with new links."))
    return redirect(url_for("tournament.page", key=keys.key), 303)


def _import(into: Table | None) -> Page:
    request.max_content_length = limits.IMPORT_BYTES + _FORM_OVERHEAD
    form = ImportForm()

    def upload() -> Response:
        if not form.file.data:
            raise Refusal(BadInput.NO_FILE)
        if into is None:
            spend(TooMany.TABLES)
        with _one_import:
            found = decode_import(form.file.data.read(), limits.IMPORT_BYTES)
            if format_of(found) == TOURNAMENT_FORMAT and not (into or services().home.in_phone):
                return _import_tournament(found)
            archive = read_archive(found)
            archive = replace(archive, zone=archive.zone or device_zone())
            done = import_archive(database(), archive, into, ask=True)
        flash(summary_of(done))
        if done.disputed:
            choice = done.disputed[0].choice
            return redirect(url_for("conflicts.resolve", key=done.table.key, choice=choice), 303)
        return redirect(url_for("table.page", key=done.table.key), 303)

    return form.attempt(upload) or form.page("import.html", table=into)


@public.route("/import", methods=["GET", "POST"])
def as_new_table() -> Page:
    return _import(None)


@managing.route("/import", methods=["GET", "POST"])
def into_table() -> Page:
    return _import(table())
