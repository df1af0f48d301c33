"""A tournament as JSON: for the API, the database and the exported file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from scorekeeper import limits
from scorekeeper.faults import BadInput, BadTournament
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

from .model import ROUNDS, TABLE_SIZES, TURNS, Entrant, Penalty, Round, RoundTable, Tournament

SETUP_KEYS = ("name", "day", "table_size", "rounds", "turns", "rules")
_KEYS = ("format", "version", *SETUP_KEYS, "players", "drawn", "plan", "penalties")
_START_NUMBERS = range(1, 10_000)


def read_setup(found: Json, *, to_target: bool) -> Tournament:
    """A tournament without entrants."""
    if not (name := read_text(required(found, "name"), "name", limits.TITLE_LENGTH)):
        raise Refusal(BadTournament.NO_NAME)
    usual = Tournament(name, _read_day(required(found, "day")))
    return replace(
        usual,
        table_size=read_within(
            found.get("table_size", usual.table_size), "table_size", TABLE_SIZES
        ),
        planned_rounds=read_within(found.get("rounds", usual.planned_rounds), "rounds", ROUNDS),
        turns=None if to_target else read_within(found.get("turns", usual.turns), "turns", TURNS),
        rules=read_rules(found.get("rules", {})),
    )


def _read_day(value: object) -> date:
    with suppress(ValueError):
        return date.fromisoformat(str(value).strip())
    raise Refusal(BadInput.DAY, found=quoted(value))


def read_totals(value: object) -> tuple[int, ...]:
    return tuple(read_within(each, "totals", ADJUSTMENTS) for each in read_list(value, "totals"))


def write_tournament(tournament: Tournament, game_of: Callable[[RoundTable], object]) -> Json:
    """`game_of` gives what stands for a table's game: its record, or where that is stored."""
    return {
        "format": TOURNAMENT_FORMAT,
        "version": VERSION,
        "name": tournament.name,
        "day": tournament.day.isoformat(),
        "table_size": tournament.table_size,
        "rounds": tournament.planned_rounds,
        "turns": tournament.turns,
        "rules": write_rules(tournament.rules),
        "players": [{"number": n, **each._asdict()} for n, each in tournament.entrants.items()],
        "drawn": [
            [
                {"players": list(t.players), "typed": t.typed and list(t.typed), "game": game_of(t)}
                for t in tables
            ]
            for tables in tournament.rounds
        ],
        "plan": [[list(players) for players in seating] for seating in tournament.plan],
        "penalties": [each._asdict() for each in tournament.penalties],
    }


def read_tournament(
    value: object, with_game: Callable[[RoundTable, object], RoundTable]
) -> Tournament:
    """`with_game` completes a table from what `write_tournament` was given for its game."""
    found = read_document(value, TOURNAMENT_FORMAT, _KEYS)
    listed = read_list(required(found, "players"), "players")
    if len(listed) > limits.ENTRANTS:
        raise Refusal(BadTournament.TOO_MANY_ENTRANTS, found=len(listed), expected=limits.ENTRANTS)
    entrants = dict(sorted(map(_read_entrant, listed)))
    if len(entrants) < len(listed):
        raise Refusal(BadTournament.INCONSISTENT, key="players")

    def items(key: str) -> list[object]:
        return read_list(found.get(key, []), key)

    def read_round(value: object) -> Round:
        keys = ("players", "typed", "game")
        tables = [read_object(each, "drawn", keys) for each in read_list(value, "drawn")]
        seating = [_read_numbers(required(each, "players")) for each in tables]
        seated = [player for players in seating for player in players]
        sizes = all(len(players) in PLAYER_COUNTS for players in seating)
        if not (seated and sizes and len(seated) == len(entrants.keys() & seated)):
            raise Refusal(BadTournament.INCONSISTENT, key="drawn")
        return tuple(with_game(_read_table(each), required(each, "game")) for each in tables)

    if len(items("drawn")) > limits.TOURNAMENT_ROUNDS:
        raise Refusal(BadTournament.TOO_MANY_ROUNDS, expected=limits.TOURNAMENT_ROUNDS)
    plan = [tuple(map(_read_numbers, read_list(each, "plan"))) for each in items("plan")]
    return replace(
        read_setup(found, to_target="turns" not in found),
        entrants=entrants,
        rounds=tuple(map(read_round, items("drawn"))),
        # It is only a start for the search, which leaves out a seating that does not fit.
        plan=tuple(plan),
        penalties=tuple(map(_read_penalty, items("penalties"))),
    )


def _read_numbers(value: object) -> tuple[int, ...]:
    return tuple(read_number(each, "players") for each in read_list(value, "players"))


def _read_entrant(value: object) -> tuple[int, Entrant]:
    found = read_object(value, "players", ("number", *Entrant._fields))
    flags = {key: read_flag(found[key], key) for key in ("present", "paid") if key in found}
    number = read_within(required(found, "number"), "number", _START_NUMBERS)
    return number, Entrant(read_name(required(found, "name")), **flags)


def _read_table(found: Json) -> RoundTable:
    players = _read_numbers(found["players"])
    typed = read_totals(found["typed"]) if "typed" in found else None
    if typed is not None and len(typed) != len(players):
        raise Refusal(BadTournament.TOTALS, found=len(typed), expected=len(players))
    return RoundTable(players, typed=typed)


def _read_penalty(value: object) -> Penalty:
    found = read_object(value, "penalties", Penalty._fields)
    return Penalty(
        read_number(required(found, "number"), "number"),
        read_within(required(found, "amount"), "amount", ADJUSTMENTS),
        read_note(found.get("note", "")),
    )
