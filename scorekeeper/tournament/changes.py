"""What an organiser changes. Each function returns a new tournament, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .faults import BadTournament, Over, RoundBegun, RoundOpen
from .model import Entrant, RoundTable, Tournament


def sign_up(night: Tournament, names: Sequence[str]) -> Tournament:
    if (count := len(night.entrants) + len(names)) > limits.ENTRANTS:
        raise Refusal(BadTournament.TOO_MANY_ENTRANTS, found=count, expected=limits.ENTRANTS)
    new = dict(enumerate(map(Entrant, names), night.next_number))
    return replace(night, entrants=night.entrants | new, next_number=night.next_number + len(new))


def update(night: Tournament, number: int, **fields: Any) -> Tournament:
    entrant = night.entrant(number)._replace(**fields)
    return replace(night, entrants=night.entrants | {number: entrant})


def strike_off(night: Tournament, number: int) -> Tournament:
    """For a name that was entered by mistake. The others keep their numbers."""
    if night.was_seated(number):
        raise Refusal(BadTournament.WAS_SEATED, found=night.names[number])
    entrants = {each: entrant for each, entrant in night.entrants.items() if each != number}
    penalties = tuple(each for each in night.penalties if each.number != number)
    moves = {
        round_number: tuple(move for move in made if number not in chain(*move.before))
        for round_number, made in night.moves.items()
    }
    return replace(night, entrants=entrants, penalties=penalties, moves=moves)


def type_in(night: Tournament, table: RoundTable, totals: tuple[int, ...] | None) -> Tournament:
    """None takes typed totals back."""
    if totals is not None and len(totals) != len(table.players):
        raise Refusal(BadTournament.TOTALS, found=len(totals), expected=len(table.players))
    return update_table(night, table, typed=totals, played=True)


def update_table(night: Tournament, table: RoundTable, **fields: Any) -> Tournament:
    tables = (each._replace(**fields) if each is table else each for each in night.tables)
    return replace(night, tables=tuple(tables))


def take_back_draw(night: Tournament, round_number: int) -> Tournament:
    tables, penalties = night.round(round_number), night.penalties
    if round_number != night.drawn:
        raise Refusal(RoundBegun.NOT_LAST)
    for table in night.tables:
        if table.round == round_number and table.begun:
            raise Refusal(RoundBegun.TABLE, found=table.number)
    if night.announced:
        raise Refusal(Over.ANNOUNCED)
    return replace(
        night,
        tables=tuple(table for table in night.tables if table.round != round_number),
        moves=night.moves | {round_number: ()},
        penalties=sum((table.penalties for table in tables), penalties),
        # Without the plan, drawing again gives another seating.
        plan=(),
    )


def announce(night: Tournament, announced: bool) -> Tournament:
    if announced and (out := night.without_result):
        raise Refusal(RoundOpen.NOT_COMPLETE, expected=out[0].round, found=out[0].number)
    if announced and not night.drawn:
        raise Refusal(RoundOpen.NOT_COMPLETE, expected=1, found=1)
    return replace(night, announced=announced)
