"""Records and spreadsheets out, and records in."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from http import HTTPStatus

from flask import flash, make_response, redirect, render_template, request, url_for
from flask_wtf.file import FileField
from werkzeug import Response
from wtforms import HiddenField

from scorekeeper import limits
from scorekeeper.book.games import BookGame
from scorekeeper.faults import BadInput, NotFound, TooMany
from scorekeeper.history import exports, imports
from scorekeeper.history.sentences import import_summary
from scorekeeper.record import Archive, Record, encode, read_archive
from scorekeeper.record.archive import TOURNAMENT_FORMAT
from scorekeeper.record.decoding import Json, decode_import, encode_for_people
from scorekeeper.record.reading import format_of
from scorekeeper.record.values import read_number
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.ledger import game_title
from scorekeeper.sheet.spreadsheet import CSV_TYPE, deals_csv
from scorekeeper.storage.tables import Table
from scorekeeper.upgrades.databases import (
    Backup,
    BadDatabase,
    is_database,
    read_database,
    tournaments_left_out,
)
from scorekeeper.upgrades.records import upgraded_file
from scorekeeper.web import device
from scorekeeper.web.book.context import all_games, game_in_address, records_of
from scorekeeper.web.context import (
    GAME,
    TABLE,
    Page,
    database,
    for_managers,
    localised,
    services,
    spend,
    stored_game,
    table,
)
from scorekeeper.web.forms import Form
from scorekeeper.web.print import download
from scorekeeper.web.start import own_tables
from scorekeeper.web.table import reminder
from scorekeeper.words.names import dotted
from scorekeeper.words.voice import _

from . import blueprint

_FORM_OVERHEAD = 16 * 1024
# Reading a file takes many times its size in memory, so large ones take turns.
_one_large_import = threading.Lock()


class ImportForm(Form):
    file = FileField()
    # The file's text again, after the question of which table it is for.
    text = HiddenField()


def json_file(found: Json, title: str) -> Response:
    return download(encode_for_people(found).encode(), title, "json", "application/json")


@blueprint.get(f"{GAME}/game.<any(json, csv):kind>")
def game_file(kind: str) -> Response:
    stored = stored_game()
    record = localised(stored.record)
    title = game_title(record.game.players, record.started)
    if kind == "json":
        return json_file(exports.of_game(table(), stored.id), title)
    return download(deals_csv(_sheets([game_in_address(all_games())])), title, kind, CSV_TYPE)


def _sheets(book: Iterable[BookGame]) -> Iterator[tuple[int, Record, str]]:
    for game in book:
        title = game.title if len(game.sheet_numbers) > 1 else ""
        uncounted = {sheet.number: _("this sheet does not count") for sheet in game.uncounted}
        for number, record in records_of(game).items():
            yield number, record, dotted(title, uncounted.get(number, ""))


@blueprint.get(f"{TABLE}/table.<any(json, csv):kind>")
def table_file(kind: str) -> Response:
    title = f"Terc {table().name} {table().now():%Y-%m-%d}"
    if kind == "csv":
        by_number = sorted(all_games(), key=lambda game: game.sheet_numbers)
        return download(deals_csv(_sheets(by_number)), title, kind, CSV_TYPE)
    files = exports.table_files(table())
    if "part" in request.args:
        number = read_number(request.args["part"], "part")
        if not 1 <= number <= len(files):
            raise Refusal(NotFound.PAGE)
        # The number leads, as a long title is cut short.
        return download(files[number - 1], f"{number} {title}", kind, "application/json")
    if len(files) > 1:
        page = render_template("table/parts.html", parts=len(files))
        return make_response(page, HTTPStatus.MULTIPLE_CHOICES)
    return download(files[0], title, kind, "application/json")


@blueprint.post(f"{TABLE}/sent")
def sent() -> Response:
    """A script says so once the table's file has left the phone."""
    Form().check()
    reminder.note_sent()
    return Response(status=HTTPStatus.NO_CONTENT)


def _import(into: Table | None) -> Page:
    request.max_content_length = limits.IMPORT_BYTES + _FORM_OVERHEAD
    request.max_form_memory_size = request.max_content_length
    form, is_large = ImportForm(), (request.content_length or 0) > limits.REQUEST_BYTES
    with _one_large_import if is_large else nullcontext():
        done = form.attempt(lambda: _upload(form, into))
    return done or form.page("table/import.html", table=into, holding=[])


def _upload(form: ImportForm, into: Table | None) -> Response:
    if not (form.file.data or form.text.data):
        raise Refusal(BadInput.NO_FILE)
    data = form.file.data.read() if form.file.data else (form.text.data or "").encode()
    if is_database(data):
        return _import_database(read_database(data), into)
    found = decode_import(data, limits.IMPORT_BYTES)
    if format_of(found) == TOURNAMENT_FORMAT and not (into or services().home.in_phone):
        return _import_tournament(found)
    archive = read_archive(upgraded_file(found))
    if into is None and form.file.data:
        own = own_tables.known(own_tables.listed())
        if holding := [each for each in own if imports.holds_any(each.table, archive)]:
            form.text.data = encode(found)
            return make_response(form.page("table/import.html", holding=holding))
    return _show(_take(archive, into))


def _import_tournament(found: object) -> Response:
    # Imported late, as a phone has none of this.
    from scorekeeper.tournament import organising

    spend(TooMany.TABLES)
    keys = organising.import_(database(), found)
    flash(_("The tournament was imported, with new links."))
    return redirect(url_for("tournament.page", key=keys.key), 303)


def _import_database(backup: Backup, into: Table | None) -> Response:
    """Each of its tables goes to this phone's table that has any of its games, or to a new one."""
    if into:
        return _show(_take(backup.table_for(into), into))
    count = len(backup.tables)
    if count > device.MOST_TABLES and not services().home.in_phone:
        raise Refusal(BadDatabase.TOO_MANY, found=count, expected=device.MOST_TABLES)
    own = [each.table for each in own_tables.listed() if each.table.can_manage]
    for archive in backup.tables:
        done = _take(archive, next((t for t in own if imports.holds_any(t, archive)), None))
        device.remember(done.table)
    if backup.tournaments:
        flash(tournaments_left_out())
    if count == 1:
        return _show(done)
    flash(_("Tables imported from the file: %(count)s.", count=count))
    return redirect(url_for("start.page"), 303)


def _take(archive: Archive, into: Table | None) -> imports.Imported:
    if into:
        return imports.into_table(into, archive)
    spend(TooMany.TABLES)
    return imports.as_new_table(database(), archive, device.device_zone())


def _show(done: imports.Imported) -> Response:
    flash(import_summary(done))
    key = done.table.key
    if done.questions:
        return redirect(url_for("table.question", key=key, choice=done.questions[0]), 303)
    return redirect(url_for("table.page", key=key), 303)


@blueprint.route("/import", methods=["GET", "POST"])
def import_as_new() -> Page:
    return _import(None)


@blueprint.route(f"{TABLE}/import", methods=["GET", "POST"])
@for_managers
def import_here() -> Page:
    return _import(table())
