"""The pages that need no table: the start, a pasted link, and the choice of language and deck."""

from datetime import UTC, date, datetime, timedelta

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.faults import NotFound, TooMany
from scorekeeper.history import new_games
from scorekeeper.record.values import evening_of, in_zone, read_moment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import NEW_TABLE_RULES
from scorekeeper.storage import tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.web import device
from scorekeeper.web.addresses import asked_way_back
from scorekeeper.web.context import Page, back_to_game, database, deleted_table, spend
from scorekeeper.web.device import TEXT_SIZES
from scorekeeper.web.forms import Form
from scorekeeper.web.start import own_tables
from scorekeeper.web.start.form import StartForm
from scorekeeper.words.collation import name_key
from scorekeeper.words.names import date_name
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import DECKS, LANGUAGES, _

from . import blueprint

# More would push the form off a phone's screen. The others are offered while typing.
_MOST_TO_TAP = 12
_MOST_CLOCKS_DIFFER = timedelta(hours=1)


@blueprint.route("/", methods=["GET", "POST"])
def page() -> Page:
    # Records keep their default, but a new table is spared adding loose numerals by eye.
    form = StartForm(data={"tally": NEW_TABLE_RULES.tally} if request.method != "POST" else None)
    own = own_tables.listed()
    form.known = own_tables.known(own)
    was_told = form.follow_table()
    if started := form.attempt(lambda: _start(form, was_told)):
        return started
    form.warn()
    names = list(own_tables.latest_spellings(form.known).values())
    return form.page(
        "start/page.html",
        tables=own,
        deleted=own_tables.deleted(),
        names=sorted(names, key=name_key),
        recent=sorted(names[:_MOST_TO_TAP], key=name_key),
    )


def _start(form: StartForm, was_told: bool) -> Response | None:
    """None if the form must first warn of an unfinished game."""
    game = form.game()
    if form.joined is None:
        spend(TooMany.TABLES)
        table = new_games.start_at_new_table(
            database(), game, device.device_zone(), form.new_table_id()
        )
        return back_to_game(key=table.key, number=table.latest_game)
    table = form.joined.table
    if begun := new_games.just_begun(table, game):
        return back_to_game(key=table.key, number=begun.number)
    if form.warn():
        return None
    number = new_games.start(table, game).number
    if not was_told:
        flash(_("This game has joined your table: %(name)s.", name=form.joined.title))
    return back_to_game(key=table.key, number=number)


@blueprint.get("/table-for-names")
def table_for_names() -> str:
    form = StartForm(request.args)
    form.known = own_tables.known(own_tables.listed())
    form.follow_table()
    form.warn()
    return render_template("start/table.html", form=form)


@blueprint.get("/open")
def open_link() -> Response:
    """An app on an iPhone's home screen has no address bar, and none of Safari's tables."""
    key = own_tables.key_in(request.args.get("link", ""))
    if not (key and (device.opened_by(database(), key) or deleted_table(key))):
        flash(explain(Refusal(NotFound.TABLE)), "refusal")
        return redirect(url_for("start.page"), 303)
    return redirect(url_for("table.latest", key=key), 303)


@blueprint.post("/t/<key>/restore")
def restore_table(key: str) -> Response:
    Form().check()
    if gone := deleted_table(key):
        gone.table.check_writer()
        tables.restore(gone.table)
    elif back_already := device.opened_by(database(), key):
        # As after a second tap.
        back_already.check_writer()
    return redirect(url_for("table.page", key=key), 303)


@blueprint.get("/prefer")
def prefer() -> Response:
    for name, allowed in (("lang", LANGUAGES), ("deck", DECKS), ("text", TEXT_SIZES)):
        if request.args.get(name) in allowed:
            device.set_cookie(name, request.args[name])
    return redirect(asked_way_back() or url_for("start.page"), 303)


@blueprint.app_template_global()
def evening_at(table: Table, stored: StoredGame) -> date | None:
    """For a page that lists several tables, each with its own time zone."""
    started = stored.record.started
    return evening_of(started and in_zone(started, table.zone))


@blueprint.get("/clock")
def clock() -> Response:
    """A warning in plain text, if the asking device's time is far from the server's."""
    zone = device.device_zone() or UTC
    theirs, ours = read_moment(request.args.get("now"), "now"), datetime.now(UTC)
    if abs(theirs - ours) <= _MOST_CLOCKS_DIFFER:
        return Response(status=204)
    warning = _(
        "The clocks differ. The server has %(server)s, and this device %(device)s. Games get the "
        "server's date: set the clock that is wrong, then check tonight's under “Date and note”.",
        server=date_name(ours.astimezone(zone), with_time=True),
        device=date_name(theirs.astimezone(zone), with_time=True),
    )
    return Response(warning, mimetype="text/plain")
