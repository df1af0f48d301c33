"""How a deal or a game came out."""

from collections.abc import Sequence

from scorekeeper.rules.scoring import Outcome

from .voice import _


def taker_sentence(outcome: Outcome, players: Sequence[str]) -> str:
    taker, best = outcome.taker, outcome.best_opponent
    if taker is None or best is None:
        return ""
    values = {"taker": players[taker], "count": outcome.counts[taker]}
    if outcome.failed:
        return _(
            "Bukás! %(best)s (%(other)s) beats %(count)s (%(taker)s).",
            best=outcome.counts[best],
            other=players[best],
            **values,
        )
    return _("%(taker)s made it with %(count)s.", **values)
