"""How a deal or a game came out."""

from collections.abc import Sequence

from scorekeeper.rules.game import Score, rivals_at_the_end
from scorekeeper.rules.scoring import Outcome

from .voice import _, current, pgettext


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


def count_in(points: int) -> str:
    """Reminds a player of their melds. Hungarian picks the article and suffix by the sound."""
    hundreds, tens = divmod(points // 10, 10)
    if hundreds == 5 or (hundreds, tens) == (0, 5):
        words = pgettext("before a vowel", "count the %(points)s in")
    else:
        words = pgettext("before a consonant", "count the %(points)s in")
    suffix = "" if current.get().language != "hu" else "-et" if tens in (1, 4, 5, 7, 9) else "-at"
    return words % {"points": f"{points}{suffix}"}


def why_won(score: Score, players: Sequence[str]) -> str:
    """Empty unless several reached the target together."""
    rivals, winner = rivals_at_the_end(score), score.winner
    if winner is None or not rivals:
        return ""
    if score.game.rules.several_out == "counting_order":
        return _("Several reached the target, and %(name)s counts first.", name=players[winner])
    if any(score.totals[seat] == score.totals[winner] for seat in rivals):
        return _("The totals are equal, and %(name)s counts first.", name=players[winner])
    return _("Several reached the target, and the highest total wins.")
