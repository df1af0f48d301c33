"""A game's result as a few lines for the family's chat."""

from collections.abc import Sequence

from scorekeeper.record import Record
from scorekeeper.words.names import date_name, number
from scorekeeper.words.outcomes import why_won
from scorekeeper.words.voice import _


def result_message(record: Record, game: int, wins: Sequence[int] | None) -> str:
    """`wins` are those of the evening, by seat. It has no link, as that gives access."""
    score, players = record.score, record.game.players
    seats = sorted(range(len(players)), key=lambda s: (s != score.winner, -score.totals[s]))
    day = date_name(record.started) if record.started else ""
    heading = ("Terc", _("Game %(number)s", number=game), day)
    lines = [
        " · ".join(filter(None, heading)),
        record.note,
        _("unfinished")
        if score.winner is None
        else _("Winner: %(name)s", name=players[score.winner]),
        why_won(score, players),
        *(f"{players[seat]}: {number(score.totals[seat])}" for seat in seats),
    ]
    if wins:
        each = (f"{players[seat]} {wins[seat]}" for seat in sorted(seats, key=lambda s: -wins[s]))
        lines.append(_("Games won this evening: %(wins)s", wins=", ".join(each)))
    return "\n".join(filter(None, lines))
