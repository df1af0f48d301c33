"""The year's book and the standings, as HTML for the engine to typeset."""

from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.pdf.documents import Document, document
from scorekeeper.record.text import person
from scorekeeper.words.voice import _

from .feats import best_feats, usual_target
from .form_chart import form_svg
from .games import BookGame
from .periods import Period, by_evening
from .player import months_of, rivals_of
from .standings import Standings, least_games, standings_from


def yearbook_of(every: Sequence[BookGame], year: int, table_name: str, by_share: bool) -> Document:
    """`every` game of the table, oldest first. Unfinished ones are left out of the book."""
    games = [game for game in Period(year=year).games_in(every) if game.winner is not None]
    players = standings_from(games, by_share=by_share).players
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
    evenings = [(day, standings_from(played)) for day, played in by_evening(games)]
    return document(
        "book/yearbook",
        " ".join(filter(None, [_("The year's book"), str(year), table_name])),
        year=year,
        table_name=table_name,
        games=games,
        players=players,
        least_games=least_games(players) if by_share else None,
        feats=feats,
        form_svg=form_svg,
        panels=panels,
        evenings=evenings,
    )


def standings_sheet(
    standings: Standings, table_name: str, least_games: int | None = None
) -> Document:
    """`least_games` is given for a ranking by share."""
    title = f"{_('Terc standings')} {table_name}".strip()
    return document(
        "book/standings",
        title,
        standings=standings,
        table_name=table_name,
        least_games=least_games,
        evenings=by_evening(standings.games),
    )
