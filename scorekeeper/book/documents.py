"""The year's book, the standings and an evening's sheets, as HTML for the engine to typeset."""

from collections.abc import Mapping, Sequence

from scorekeeper import limits
from scorekeeper.faults import TooLarge
from scorekeeper.pdf.documents import Document, Records, document, fit_one_pdf, sheets_of
from scorekeeper.record.text import person
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.ledger import is_from_paper
from scorekeeper.words.names import dotted
from scorekeeper.words.voice import _

from .feats import best_feats, usual_target
from .games import BookGame
from .periods import Period, by_evening
from .player import form_svg, months_of, rivals_of
from .settling import Evening
from .standings import ranking_rule, standings_from


def yearbook_of(every: Sequence[BookGame], year: int, table_name: str, by_share: bool) -> Document:
    """`every` game of the table, oldest first. Unfinished ones are left out of the book."""
    games = [game for game in Period(year=year).games_in(every) if game.winner is not None]
    players = standings_from(games, by_share=by_share)
    feats = best_feats(games, usual_target(every))
    # Where not everyone can have a panel, those who played least go without.
    regulars = sorted(players, key=lambda player: -player.games)[: limits.BOOK_PLAYERS]
    panels = [
        (
            player,
            months_of(player.name, games),
            rivals_of(player.name, games),
            [feat for feat in feats if person(feat.holder) == person(player.name)],
        )
        for player in players
        if player in regulars
    ]
    return document(
        "book/yearbook",
        " ".join(filter(None, [_("The year's book"), str(year), table_name])),
        year=year,
        table_name=table_name,
        subtitle=dotted(table_name, str(year)),
        games=games,
        players=players,
        by_share=by_share,
        ranking_rule=ranking_rule(players, by_share),
        feats=feats,
        form_svg=form_svg,
        panels=panels,
        evenings=by_evening(games),
        standings_from=standings_from,
    )


def standings_sheet(
    games: Sequence[BookGame], period: Period, table_name: str, by_share: bool
) -> Document:
    games, most = period.games_in(games), limits.PDF_STANDINGS_ROWS
    players = standings_from(games, by_share=by_share)
    heading = [table_name, period.name]
    if max(len(players), len(games)) > most:
        heading.append(
            _("Every game counts. At most %(most)s players and games are listed.", most=most)
        )
    subtitle = dotted(*heading)
    return document(
        "book/standings",
        f"{_('Terc standings')} {subtitle}",
        subtitle=subtitle,
        players=players[:most],
        by_share=by_share,
        ranking_rule=ranking_rule(players, by_share),
        evenings=by_evening(games[-most:]),
    )


def _has_deals(game: Records) -> bool:
    return not all(is_from_paper(deal) for record in game.values() for deal in record.game.deals)


def evening_sheets(evening: Evening, games: Mapping[int, Records], table_name: str) -> Document:
    # The list of games says all that there is to say of an empty game or a result from paper.
    played = {number: game for number, game in games.items() if _has_deals(game)}
    if not fit_one_pdf([record for game in played.values() for record in game.values()]):
        most_sheets, most_deals = limits.PDF_EVENING_SHEETS, limits.PDF_EVENING_DEALS
        raise Refusal(TooLarge.EVENING, expected=most_sheets, found=most_deals)
    sheets = [
        sheet
        for number, game in played.items()
        for sheet in sheets_of(game, number, table_name).values()
    ]
    subtitle = dotted(table_name, Period(evening.day).name)
    title, players = _("The evening's sheets"), standings_from(evening.games)
    return document(
        "book/evening",
        f"{title} {subtitle}",
        subtitle=subtitle,
        evening=evening,
        players=players,
        ranking_rule=ranking_rule(players, by_share=False),
        sheets=sheets,
    )
