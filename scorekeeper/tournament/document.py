"""A tournament as JSON: for the API, the database and the exported file."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import Any

from scorekeeper import limits
from scorekeeper.faults import BadInput
from scorekeeper.record.archive import TOURNAMENT_FORMAT
from scorekeeper.record.decoding import Json
from scorekeeper.record.reading import VERSION, read_document, read_rules
from scorekeeper.record.text import quoted, read_name, read_note, read_text
from scorekeeper.record.values import (
    read_flag,
    read_list,
    read_number,
    read_object,
    read_within,
    required,
)
from scorekeeper.record.writing import write_rules
from scorekeeper.rules.deal import ADJUSTMENTS
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.seating import PLAYER_COUNTS

from .faults import BadTournament
from .model import (
    ROUNDS,
    TABLE_SIZES,
    TURNS,
    Entrant,
    Move,
    Penalty,
    RoundTable,
    Seating,
    Tournament,
)

SETUP_KEYS = ("name", "day", "table_size", "rounds", "turns", "rules")
_KEYS = ("players", "next_number", "drawn", "moves", "plan", "penalties", "announced")
_TABLE_KEYS = ("number", "players", "typed", "played", "set_aside")
_TABLE_NUMBERS = range(1, limits.ENTRANTS + 1)
_START_NUMBERS = range(1, 10**9)

WithGame = Callable[[RoundTable, object], RoundTable]


def read_setup(found: Json, *, to_target: bool) -> dict[str, Any]:
    """The fields of a tournament that its organiser sets."""
    if not (name := read_text(required(found, "name"), "name", limits.TITLE_LENGTH)):
        raise Refusal(BadTournament.NO_NAME)

    def within(key: str, usual: int | None, allowed: range) -> int:
        return read_within(found.get(key, usual), key, allowed)

    return {
        "name": name,
        "day": _read_day(required(found, "day")),
        "table_size": within("table_size", Tournament.table_size, TABLE_SIZES),
        "planned_rounds": within("rounds", Tournament.planned_rounds, ROUNDS),
        "turns": None if to_target else within("turns", Tournament.turns, TURNS),
        "rules": read_rules(found.get("rules", {})),
    }


def _read_day(value: object) -> date:
    with suppress(ValueError):
        return date.fromisoformat(str(value).strip())
    raise Refusal(BadInput.DAY, found=quoted(value))


def read_totals(value: object) -> tuple[int, ...]:
    return tuple(read_within(each, "totals", ADJUSTMENTS) for each in read_list(value, "totals"))


def write_tournament(night: Tournament, game_of: Callable[[RoundTable], object]) -> Json:
    """`game_of` gives what stands for a table's game: its record, or where that is stored."""
    drawn: list[list[Json]] = [[] for _ in range(night.drawn)]
    for table in night.tables:
        fields = {key: getattr(table, key) for key in _TABLE_KEYS}
        drawn[table.round - 1].append(fields | {"game": game_of(table)})
    return {
        "format": TOURNAMENT_FORMAT,
        "version": VERSION,
        "name": night.name,
        "day": night.day.isoformat(),
        "table_size": night.table_size,
        "rounds": night.planned_rounds,
        "turns": night.turns,
        "rules": write_rules(night.rules),
        "players": [{"number": n, **each._asdict()} for n, each in night.entrants.items()],
        "next_number": night.next_number,
        "drawn": drawn,
        "moves": [
            [move._asdict() for move in night.moves.get(n + 1, ())] for n in range(night.drawn)
        ],
        "plan": night.plan,
        "penalties": [each._asdict() for each in night.penalties],
        "announced": night.announced,
    }


def read_tournament(value: object, with_game: WithGame) -> Tournament:
    """`with_game` completes a table from what `write_tournament` was given for its game."""
    found = read_document(value, TOURNAMENT_FORMAT, ("format", "version", *SETUP_KEYS, *_KEYS))
    listed = read_list(required(found, "players"), "players")
    if len(listed) > limits.ENTRANTS:
        raise Refusal(BadTournament.TOO_MANY_ENTRANTS, found=len(listed), expected=limits.ENTRANTS)
    entrants = dict(sorted(map(_read_entrant, listed)))
    if len(entrants) < len(listed):
        raise Refusal(BadTournament.INCONSISTENT, key="players")

    def items(key: str) -> list[object]:
        return read_list(found.get(key, []), key)

    if len(items("drawn")) > limits.TOURNAMENT_ROUNDS:
        raise Refusal(BadTournament.TOO_MANY_ROUNDS, expected=limits.TOURNAMENT_ROUNDS)
    rounds = (_read_round(*each, entrants, with_game) for each in enumerate(items("drawn"), 1))
    next_number = read_number(found.get("next_number", 1), "next_number")
    return Tournament(
        **read_setup(found, to_target="turns" not in found),
        entrants=entrants,
        next_number=max(next_number, max(entrants, default=0) + 1),
        tables=tuple(chain(*rounds)),
        moves={
            number: tuple(map(_read_move, read_list(made, "moves")))
            for number, made in enumerate(items("moves"), 1)
        },
        # It is only a start for the search, which leaves out a seating that does not fit.
        plan=tuple(map(read_seating, items("plan"))),
        penalties=tuple(map(_read_penalty, items("penalties"))),
        announced=read_flag(found.get("announced", False), "announced"),
    )


def read_seating(value: object) -> Seating:
    return tuple(map(_read_numbers, read_list(value, "players")))


def check_seating(seating: Seating, entrants: Collection[int]) -> None:
    seated = list(chain(*seating))
    if len({each for each in seated if each in entrants}) < len(seated):
        raise Refusal(BadTournament.INCONSISTENT, key="drawn")
    if not seated:
        raise Refusal(BadTournament.NO_TABLES)
    for number, players in enumerate(seating, 1):
        if players and len(players) not in PLAYER_COUNTS:
            raise Refusal(BadTournament.TABLE_SIZE, found=number)


def _read_numbers(value: object) -> tuple[int, ...]:
    return tuple(read_number(each, "players") for each in read_list(value, "players"))


def _read_entrant(value: object) -> tuple[int, Entrant]:
    found = read_object(value, "players", ("number", *Entrant._fields))
    flags = {key: read_flag(found[key], key) for key in ("present", "paid") if key in found}
    number = read_within(required(found, "number"), "number", _START_NUMBERS)
    return number, Entrant(read_name(required(found, "name")), **flags)


def _read_round(
    round_number: int, value: object, entrants: Collection[int], with_game: WithGame
) -> list[RoundTable]:
    tables = []
    for position, each in enumerate(read_list(value, "drawn"), 1):
        found = read_object(each, "drawn", (*_TABLE_KEYS, "game"))
        number = read_within(found.get("number", position), "number", _TABLE_NUMBERS)
        players = _read_numbers(required(found, "players"))
        check_seating((players,), entrants)
        typed = read_totals(found["typed"]) if "typed" in found else None
        if typed is not None and len(typed) != len(players):
            raise Refusal(BadTournament.TOTALS, found=len(typed), expected=len(players))
        played = read_flag(found.get("played", True), "played")
        set_aside = read_flag(found.get("set_aside", False), "set_aside")
        table = RoundTable(round_number, number, players, typed, played, set_aside)
        tables.append(with_game(table, required(found, "game")))
    counted = [table for table in tables if not table.set_aside]
    check_seating(tuple(table.players for table in counted), entrants)
    if len({table.number for table in counted}) < len(counted) or len(tables) > limits.ENTRANTS:
        raise Refusal(BadTournament.INCONSISTENT, key="drawn")
    return tables


def _read_move(value: object) -> Move:
    found = read_object(value, "moves", Move._fields)
    before = read_seating(required(found, "before"))
    return Move(before, _read_numbers(required(found, "brought_back")))


def _read_penalty(value: object) -> Penalty:
    found = read_object(value, "penalties", Penalty._fields)
    return Penalty(
        read_number(required(found, "number"), "number"),
        read_within(required(found, "amount"), "amount", ADJUSTMENTS),
        read_note(found.get("note", "")),
    )
