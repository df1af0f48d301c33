"""How a deal or a game came out."""

from collections.abc import Sequence

from scorekeeper.rules.game import Ending, Score
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.scoring import Outcome

from .voice import _


def taker_sentence(outcome: Outcome, players: Sequence[str]) -> str:
    seat = outcome.taker
    if seat is None or outcome.best_opponent is None:
        return ""
    taker = players[seat]
    if outcome.failed:
        return _("Bukás! %(taker)s gets %(bad)s bad points", taker=taker, bad=outcome.bad[seat])
    return _("No bukás. %(taker)s writes %(count)s", taker=taker, count=outcome.counts[seat])


def changed_ending(before: Score, after: Score) -> str:
    """For a change to what was already written. Empty if the winner is the same, or none."""
    was, now = (None if s.winner is None else s.game.players[s.winner] for s in (before, after))
    if was == now:
        return ""
    if was is None:
        return _("This change ends the game. Winner: %(name)s.", name=now)
    if now is None:
        return _("After this change %(name)s has not won, and the game goes on.", name=was)
    return _("After this change the winner is %(name)s, and not %(other)s.", name=now, other=was)


def who_won(players: Sequence[str], winner: int | None) -> str:
    return _("unfinished") if winner is None else _("Winner: %(name)s", name=players[winner])


def deal_of(number: int | str, rules: HouseRules) -> str:
    if rules.most_deals is None:
        return _("Deal %(number)s", number=number)
    return _("Deal %(number)s of %(most)s", number=number, most=rules.most_deals)


def why_leading(score: Score, players: Sequence[str]) -> str:
    if score.totals.count(score.totals[score.leader]) > 1:
        return _("The totals are equal, and %(name)s counts first.", name=players[score.leader])
    return _("The highest total wins.")


def why_won(score: Score, players: Sequence[str]) -> str:
    """Empty if one player alone reached the target."""
    if score.ending is Ending.LAST_DEAL:
        over = _("Deal %(number)s was the last.", number=score.game.rules.most_deals)
        return f"{over} {why_leading(score, players)}"
    if score.ending is Ending.BY_THE_TABLE:
        over = _("The table ended the game.")
        return f"{over} {why_leading(score, players)}"
    reached = [total for total in score.totals if total >= score.game.rules.target]
    if (winner := score.winner) is None or len(reached) == 1:
        return ""
    if score.game.rules.several_out == "counting_order":
        return _("Several reached the target, and %(name)s counts first.", name=players[winner])
    if reached.count(score.totals[winner]) > 1:
        return why_leading(score, players)
    return _("Several reached the target, and the highest total wins.")
