"""A table: its games and standings, its next company, and its upkeep."""

from math import ceil
from zoneinfo import available_timezones

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response
from wtforms import SelectField, StringField

from scorekeeper import limits
from scorekeeper.book.games import games_of
from scorekeeper.book.periods import by_evening
from scorekeeper.book.standings import ranking_rule, standings_from
from scorekeeper.history import new_games, people
from scorekeeper.record.facts import Kind
from scorekeeper.record.text import read_text
from scorekeeper.record.values import read_zone
from scorekeeper.storage import facts, listing, summaries, tables
from scorekeeper.web import device
from scorekeeper.web.book import context as book
from scorekeeper.web.book.evening import unfinished_games
from scorekeeper.web.context import (
    GAME,
    TABLE,
    Page,
    back_to_game,
    for_managers,
    game_number,
    localiser,
    stored_game,
    table,
)
from scorekeeper.web.forms import Form
from scorekeeper.web.game.forms import NewGameForm, rules_data
from scorekeeper.words.voice import DECKS, _

from . import blueprint

_GAMES_PER_PAGE = 12


def back_to_table() -> Response:
    return redirect(url_for("table.page"), 303)


@blueprint.get(TABLE)
def page() -> Page:
    if table().tournament:
        return redirect(url_for("tournament.watch", key=table().tournament), 303)
    device.remember(table())
    every = book.all_games()
    period, by_share = book.chosen_period(every), book.ranks_by_share()
    played = period.games_in(every)
    standings = standings_from(played, by_share=by_share)
    pages = max(ceil(len(played) / _GAMES_PER_PAGE), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    shown = played[::-1][(number - 1) * _GAMES_PER_PAGE : number * _GAMES_PER_PAGE]
    return render_template(
        "table/page.html",
        table=table(),
        standings=standings,
        period=period,
        choices=book.period_choices(period, every),
        rank="share" if by_share else None,
        ranking_rule=ranking_rule(standings, by_share),
        evenings=by_evening(shown),
        last_players=every[-1].players if every else (),
        page=number,
        pages=pages,
        has_deleted=table().can_write and listing.has_deleted(table()),
    )


@blueprint.get(f"{TABLE}/deleted")
@for_managers
def deleted_games() -> str:
    games = []
    for game in games_of(summaries.of_table(table(), deleted=True), localiser()):
        # A sheet that counts for nothing is brought back by itself.
        games += [game._replace(uncounted=()), *games_of(game.uncounted, localiser())]
    return render_template("table/deleted.html", games=games)


@blueprint.get(f"{TABLE}/latest")
def latest() -> Response:
    # A shared link brings along the cards that the table plays with.
    if request.args.get("deck") in DECKS and "deck" not in request.cookies:
        device.set_cookie("deck", request.args["deck"])
    number = table().latest_game
    return back_to_game(number=number) if number else back_to_table()


@blueprint.route(f"{TABLE}/new", methods=["GET", "POST"])
@for_managers
def new_game() -> Page:
    fields = {}
    if current := listing.current(table()):
        game = new_games.rematch_of(table(), current)
        fields = {"names": game.players, "first_dealer": game.first_dealer} | rules_data(game.rules)
    form = NewGameForm(data=fields)

    def start() -> Response:
        return back_to_game(number=new_games.start(table(), form.game()).number)

    return form.attempt(start) or form.page(
        "table/new_game.html", known=people.names(table()), unfinished=unfinished_games()
    )


class TableForm(Form):
    title = StringField(default="")
    zone = SelectField(validate_choice=False, default="")


@blueprint.route(f"{TABLE}/settings", methods=["GET", "POST"])
@for_managers
def settings() -> Page:
    zone = table().zone or device.device_zone()
    form = TableForm(data={"title": table().name, "zone": zone.key if zone else "UTC"})

    def save() -> Response:
        name = read_text(form.title.data, "name", limits.NAME_LENGTH)
        with table().writing():
            facts.set_now(table(), Kind.NAME, "", {"name": name})
            facts.set_now(table(), Kind.TIMEZONE, "", {"timezone": read_zone(form.zone.data).key})
        return back_to_table()

    if saved := form.attempt(save):
        return saved
    zones = available_timezones() - {"Factory", "localtime"}
    return form.page("table/settings.html", zones=sorted(zones | {zone.key} if zone else zones))


@blueprint.route(f"{TABLE}/delete", methods=["GET", "POST"])
@for_managers
def delete() -> Page:
    form = Form()

    def confirmed() -> Response:
        tables.delete(table())
        days = limits.DELETED_TABLE_DAYS
        flash(_("The table was deleted. Its link can bring it back for %(days)s days.", days=days))
        return redirect(url_for("start.page"), 303)

    return form.attempt(confirmed) or form.page("table/delete.html")


@blueprint.route(f"{GAME}/delete", methods=["GET", "POST"])
@for_managers
def delete_game() -> Page:
    form = Form()

    def confirmed() -> Response:
        new_games.delete(table(), game_number())
        return back_to_table()

    return form.attempt(confirmed) or form.page("table/delete_game.html", stored=stored_game())


@blueprint.post(f"{GAME}/restore")
def restore_game() -> Response:
    return Form().attempt_or_tell(
        lambda: new_games.restore(table(), game_number()), back_to_table()
    )
