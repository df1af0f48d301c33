"""How a deal or a game came out."""

from collections.abc import Sequence

from scorekeeper.rules.game import Score, rivals_at_the_end
from scorekeeper.rules.scoring import Outcome

from .voice import _, current, pgettext


def taker_sentence(outcome: Outcome, players: Sequence[str]) -> str:
    seat = outcome.taker
    if seat is None or outcome.best_opponent is None:
        return ""
    taker = players[seat]
    if outcome.failed:
        return _("Bukás! %(taker)s gets %(bad)s bad points", taker=taker, bad=outcome.bad[seat])
    return _("Made it! %(taker)s: %(count)s", taker=taker, count=outcome.counts[seat])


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
