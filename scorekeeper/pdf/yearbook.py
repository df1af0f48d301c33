"""The year's book, as HTML for the engine to typeset."""

from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.record.text import person
from scorekeeper.sheet.feats import best_feats, usual_target
from scorekeeper.sheet.periods import Period, by_evening
from scorekeeper.sheet.player import months_of, rivals_of
from scorekeeper.sheet.standings import least_games, standings_from
from scorekeeper.sheet.summary import GameSummary
from scorekeeper.words.voice import _

from .documents import Document, document


def yearbook_of(
    every: Sequence[GameSummary], year: int, table_name: str, by_share: bool
) -> Document:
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
        "yearbook",
        " ".join(filter(None, [_("The year's book"), str(year), table_name])),
        year=year,
        table_name=table_name,
        games=games,
        players=players,
        least_games=least_games(players) if by_share else None,
        feats=feats,
        panels=panels,
        evenings=evenings,
    )
