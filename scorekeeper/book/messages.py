"""Results as a few lines for the family's chat. They have no link, as that gives access."""

from collections.abc import Mapping
from datetime import date, datetime, time

from scorekeeper.record import Record
from scorekeeper.record.stakes import Stakes
from scorekeeper.rules.game import Score
from scorekeeper.words.names import date_name, number
from scorekeeper.words.outcomes import why_won
from scorekeeper.words.voice import _

from .settling import Account, accounts_of, settle
from .stakes import amount_name, stakes_name


def game_message(record: Record, game: int, evening: Mapping[int, Score], stakes: Stakes) -> str:
    """`evening` has the games of its evening by number, this one among them."""
    score, players = record.score, record.game.players
    day = date_name(record.started) if record.started else ""
    heading = ("Terc", _("Game %(number)s", number=game), day)
    lines = [
        " · ".join(filter(None, heading)),
        record.note,
        _outcome(score),
        why_won(score, players),
        *(f"{players[seat]}: {number(score.totals[seat])}" for seat in ranked_seats(score)),
    ]
    # Of those with as many wins, this game's better player is named first.
    places = {players[seat]: place for place, seat in enumerate(ranked_seats(score))}
    accounts = accounts_of(evening.values())
    if len(evening) > 1:
        ranked = sorted(accounts, key=lambda each: (-each.won, places.get(each.name, len(places))))
        lines.append(_wins(ranked))
    return "\n".join([*filter(None, lines), *_settling(accounts, evening, stakes)])


def evening_message(day: date, evening: Mapping[int, Score], stakes: Stakes) -> str:
    accounts = accounts_of(evening.values())
    lines = (
        f"Terc · {day_name(day)}",
        *(f"{_('Game %(number)s', number=game)} · {_outcome(evening[game])}" for game in evening),
        _wins(accounts),
        *_settling(accounts, evening, stakes),
    )
    return "\n".join(lines)


def day_name(day: date) -> str:
    return date_name(datetime.combine(day, time()))


def ranked_seats(score: Score) -> list[int]:
    return sorted(range(len(score.totals)), key=lambda s: (s != score.winner, -score.totals[s]))


def _outcome(score: Score) -> str:
    if score.winner is None:
        return _("unfinished")
    return _("Winner: %(name)s", name=score.game.players[score.winner])


def _wins(accounts: list[Account]) -> str:
    each = (f"{account.name} {account.won}" for account in accounts)
    return _("Games won this evening: %(wins)s", wins=", ".join(each))


def _settling(accounts: list[Account], evening: Mapping[int, Score], stakes: Stakes) -> list[str]:
    if not (stakes.are_set and any(account.won for account in accounts)):
        return []
    settlement = settle(accounts, stakes)
    lines = [
        f"{payer} → {payee}: {amount_name(amount, stakes.unit)}"
        for payer, payee, amount in settlement.payments
    ]
    if settlement.kitty:
        each = (
            f"{name} {amount_name(paid, stakes.unit)}" for name, paid in settlement.kitty.items()
        )
        lines.append(_("Into the kitty: %(amounts)s", amounts=", ".join(each)))
    unfinished = any(score.winner is None for score in evening.values())
    return [
        "",
        stakes_name(stakes),
        *(lines or [_("Nobody pays anything.")]),
        *([_("Unfinished games count for nothing.")] if unfinished else []),
    ]
