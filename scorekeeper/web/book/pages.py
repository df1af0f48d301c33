"""The pages of a table's book: a player, the records, the year's book and the standings' PDF."""

from datetime import MAXYEAR, MINYEAR

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorekeeper.book.documents import standings_sheet, yearbook_of
from scorekeeper.book.feats import Feat, best_feats, set_in, usual_target
from scorekeeper.book.periods import Period, year_of
from scorekeeper.book.player import finished_games, form_svg, months_of, rivals_of
from scorekeeper.book.standings import Standing, people_in, standings_from
from scorekeeper.record.text import person
from scorekeeper.record.values import read_within
from scorekeeper.storage import games
from scorekeeper.web.context import TABLE, Page, table
from scorekeeper.web.print import pdf_response
from scorekeeper.words.voice import _

from . import blueprint
from .context import all_games, chosen_period, last_evening, period_choices, ranks_by_share


@blueprint.get(f"{TABLE}/player")
def player() -> Page:
    every, who = all_games(), person(request.args.get("name", ""))
    name = next((each.name for each in people_in(every) if person(each.name) == who), None)
    if name is None:
        flash(_("This table has no player of that name. They may have been renamed."))
        return redirect(url_for("table.page"), 303)
    period = chosen_period(every)
    shown = period.games_in(every)
    standings = standings_from(shown, by_share=ranks_by_share())
    own = [game for game in every if game.winner is not None and who in game.last_totals]
    own_shown = period.games_in(own)
    played_out = [game for game, _seat in finished_games(name, own_shown)]
    year = year_of(played_out[-1]) if played_out else None
    return render_template(
        "book/player.html",
        player=next((p for p in standings if person(p.name) == who), Standing(name)),
        choices=period_choices(period, own),
        form_year=year,
        form_svg=form_svg,
        months=months_of(name, Period(year=year).games_in(own)),
        rivals=rivals_of(name, own_shown),
        feats=_linked(
            [f for f in best_feats(shown, usual_target(every)) if person(f.holder) == who]
        ),
    )


@blueprint.get(f"{TABLE}/records")
def records() -> str:
    every = all_games()
    period = chosen_period(every)
    return render_template(
        "book/records.html",
        choices=period_choices(period, every),
        feats=_linked(best_feats(period.games_in(every), usual_target(every))),
    )


@blueprint.get(f"{TABLE}/book")
def yearbook() -> str:
    finished = (game for game in all_games() if game.winner is not None)
    years = sorted(set(filter(None, map(year_of, finished))), reverse=True)
    return render_template("book/yearbook.html", years=years)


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


@blueprint.app_template_global()
def records_set_in(game_number: int) -> list[Feat]:
    return set_in(game_number, all_games())


def _linked(feats: list[Feat]) -> list[tuple[Feat, str]]:
    return [(feat, _address(feat)) for feat in feats]


def _address(feat: Feat) -> str:
    number = feat.sheet.number
    deals = games.find(table(), number).game.deals if feat.line else ()
    # Someone may have removed deals since the summary was read.
    if 0 < feat.line <= len(deals):
        return url_for("game.deal", number=number, deal_id=deals[feat.line - 1].id)
    return url_for("game.page", number=number)
