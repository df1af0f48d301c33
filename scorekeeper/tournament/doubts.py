"""Typed totals that are more likely a slip than a result."""

from collections.abc import Sequence

from scorekeeper.rules.game import Game

# Wide of what simulated games gave: the largest total, good or bad, was 19 to 104 for each deal of
# nine or twelve. The slack is for a short game with large melds.
_LEAST_PER_DEAL, _MOST_PER_DEAL, _SLACK = 10, 100, 400


def is_unlikely(totals: Sequence[int], game: Game) -> bool:
    """Such as a digit too many, or table points in the place of totals."""
    largest = max(map(abs, totals))
    if deals := game.rules.most_deals:
        return not _LEAST_PER_DEAL * deals <= largest <= _MOST_PER_DEAL * deals + _SLACK
    return max(totals) < game.rules.target or largest > game.rules.target + _SLACK
