"""A game's result, as a release wrote it from the wins of that game's players alone."""

from collections.abc import Sequence

from scorekeeper.record import Record
from scorekeeper.record.stakes import Stakes
from scorekeeper.sheet.message import game_message, ranked_seats
from scorekeeper.words.voice import _


def result_message(record: Record, game: int, wins: Sequence[int] | None) -> str:
    message = game_message(record, game, {game: record.score}, Stakes())
    if not wins:
        return message
    seats = sorted(ranked_seats(record.score), key=lambda seat: -wins[seat])
    each = ", ".join(f"{record.game.players[seat]} {wins[seat]}" for seat in seats)
    return message + "\n" + _("Games won this evening: %(wins)s", wins=each)
