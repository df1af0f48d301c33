"""What an organiser changes. Each function returns a new tournament, or refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper import limits
from scorekeeper.faults import BadTournament, RoundBegun
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.seating import PLAYER_COUNTS

from .model import Entrant, RoundTable, Tournament


def sign_up(tournament: Tournament, names: Sequence[str]) -> Tournament:
    if (count := len(tournament.entrants) + len(names)) > limits.ENTRANTS:
        raise Refusal(BadTournament.TOO_MANY_ENTRANTS, found=count, expected=limits.ENTRANTS)
    new = enumerate(map(Entrant, names), max(tournament.entrants, default=0) + 1)
    return replace(tournament, entrants=tournament.entrants | dict(new))


def update(tournament: Tournament, number: int, **fields: Any) -> Tournament:
    entrant = tournament.entrant(number)._replace(**fields)
    return replace(tournament, entrants=tournament.entrants | {number: entrant})


def strike_off(tournament: Tournament, number: int) -> Tournament:
    """For a name that was entered by mistake. The others keep their numbers."""
    if tournament.was_seated(number):
        raise Refusal(BadTournament.WAS_SEATED, found=tournament.names[number])
    entrants = {each: entrant for each, entrant in tournament.entrants.items() if each != number}
    penalties = tuple(each for each in tournament.penalties if each.number != number)
    return replace(tournament, entrants=entrants, penalties=penalties)


def type_in(
    tournament: Tournament, round_number: int, number: int, totals: Sequence[int] | None
) -> Tournament:
    """None takes typed totals back."""
    table = tournament.table(round_number, number)
    if totals is not None and len(totals) != len(table.players):
        raise Refusal(BadTournament.TOTALS, found=len(totals), expected=len(table.players))
    rounds = list(map(list, tournament.rounds))
    rounds[round_number - 1][number - 1] = table._replace(typed=tuple(totals or ()) or None)
    return replace(tournament, rounds=tuple(map(tuple, rounds)))


def take_back(tournament: Tournament, round_number: int) -> Tournament:
    tables = tournament.round(round_number)
    if round_number != len(tournament.rounds):
        raise Refusal(RoundBegun.NOT_LAST)
    emptied = _reseated(tournament, dict.fromkeys(range(1, len(tables) + 1), ()))
    # Without the plan, drawing again gives another seating.
    return replace(emptied, rounds=tournament.rounds[:-1], plan=())


def swap(tournament: Tournament, one: int, other: int) -> Tournament:
    exchanged = {one: other, other: one}
    numbers = (_table_of(tournament, player) for player in exchanged)
    tables = {number: tournament.last_round[number - 1].players for number in numbers}
    seats = {number: [exchanged.get(p, p) for p in players] for number, players in tables.items()}
    return _reseated(tournament, seats)


def seat(tournament: Tournament, player: int) -> Tournament:
    """At the smallest table that has not begun, and among those where they know the fewest.

    If those all have four, one of them becomes a three and a two. No other table moves.
    """
    tournament = update(tournament, player, present=True)
    if player in tournament.table_numbers(len(tournament.rounds)):
        return tournament
    past = (table.players for tables in tournament.rounds for table in tables)
    known = {each for players in past if player in players for each in players}
    tables = enumerate(tournament.last_round, 1)
    waiting = {number: table.players for number, table in tables if not table.begun}
    if not waiting:
        raise Refusal(RoundBegun.EVERY_TABLE)
    number = min(waiting, key=lambda n: (len(waiting[n]), len(known.intersection(waiting[n])), -n))
    players = (*waiting[number], player)
    if len(players) in PLAYER_COUNTS:
        return _reseated(tournament, {number: players})
    return _reseated(tournament, {number: players[:3], len(tournament.last_round) + 1: players[3:]})


def unseat(tournament: Tournament, player: int) -> Tournament:
    """For someone who was drawn and did not come. The others play on as a smaller table."""
    number = _table_of(tournament, player)
    others = [each for each in tournament.last_round[number - 1].players if each != player]
    if len(others) not in PLAYER_COUNTS:
        raise Refusal(BadTournament.LEFT_ALONE, found=number)
    return _reseated(update(tournament, player, present=False), {number: others})


def _table_of(tournament: Tournament, player: int) -> int:
    tournament.entrant(player)
    if number := tournament.table_numbers(len(tournament.rounds)).get(player):
        return number
    raise Refusal(BadTournament.NOT_SEATED, found=tournament.names[player])


def _reseated(tournament: Tournament, seats: Mapping[int, Sequence[int]]) -> Tournament:
    """These tables of the last round keep their keys, and get new games."""
    tables, penalties = dict(enumerate(tournament.last_round, 1)), list(tournament.penalties)
    for number, players in seats.items():
        old = tables.get(number, RoundTable(()))
        if old.begun:
            raise Refusal(RoundBegun.TABLE, found=number)
        penalties += old.penalties
        tables[number] = RoundTable(tuple(players), old.uid)
    rounds = (*tournament.rounds[:-1], tuple(tables.values()))
    return replace(tournament, rounds=rounds, penalties=tuple(penalties))
