"""Results as a few lines for the family's chat. They have no link, as that gives access."""

from collections.abc import Iterable

from scorekeeper.record import Record
from scorekeeper.words.names import date_name, dotted, number
from scorekeeper.words.outcomes import why_won
from scorekeeper.words.voice import _

from .games import BookGame
from .settling import Evening
from .standings import Standing


def game_message(game: BookGame, last_sheet: Record, evening: Evening) -> str:
    seats = range(len(game.players))
    ranked = sorted(seats, key=lambda seat: (seat != game.winner, -game.totals[seat]))
    lines = [
        dotted("Terc", game.title, _day(evening)),
        last_sheet.note,
        game.outcome,
        why_won(last_sheet.score, game.players),
        *(f"{game.players[seat]}: {number(game.totals[seat])}" for seat in ranked),
    ]
    if len(evening.games) > 1:
        # Of those with as many wins, this game's better player is named first.
        places = {game.players[seat]: place for place, seat in enumerate(ranked)}
        players = sorted(evening.players, key=lambda each: places.get(each.name, len(places)))
        lines.append(_wins(sorted(players, key=lambda each: -each.won)))
    return "\n".join([*filter(None, lines), *_settling(evening)])


def evening_message(evening: Evening) -> str:
    lines = (
        dotted("Terc", _day(evening)),
        *(dotted(game.title, game.outcome) for game in evening.games),
        _wins(evening.players),
        *_settling(evening),
    )
    return "\n".join(lines)


def _day(evening: Evening) -> str:
    return date_name(evening.day) if evening.day else ""


def _wins(players: Iterable[Standing]) -> str:
    each = (f"{player.name} {player.won}" for player in players)
    return _("Games won this evening: %(wins)s", wins=", ".join(each))


def _settling(evening: Evening) -> list[str]:
    if not (evening.stakes.are_set and evening.has_results):
        return []
    lines = [
        f"{payer} → {payee}: {evening.amount(amount)}" for payer, payee, amount in evening.payments
    ]
    if evening.kitty:
        each = (f"{name} {evening.amount(paid)}" for name, paid in evening.kitty.items())
        lines.append(_("Into the kitty: %(amounts)s", amounts=", ".join(each)))
    if not lines:
        lines.append(_("Nobody pays anything."))
    if evening.unfinished:
        lines.append(_("Unfinished games count for nothing."))
    return ["", evening.stakes_name, *lines]
