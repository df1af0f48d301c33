"""How a deal or a game came out."""

from collections.abc import Sequence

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
