"""The rules page: in general, or as one game is played."""

from flask import render_template

from scorekeeper.rules import example
from scorekeeper.rules.game import Game
from scorekeeper.rules.seating import PLAYER_COUNTS, Seating
from scorekeeper.words import learning

from .way_back import asked_way_back


def rules_page(game: Game, *, own: bool) -> str:
    """Unless it is the reader's `own`, the game only lends its players to the examples."""
    seating = Seating(len(game.players), game.first_dealer)
    return render_template(
        "referee/rules.html",
        own=own,
        back=asked_way_back(),
        players=game.players,
        rules=game.rules,
        example=example.example_deal(seating, game.rules),
        failure=example.example_failure(seating.players, game.rules),
        player_counts=PLAYER_COUNTS,
        examples=example,
        words=learning,
    )
