"""A whole table as one file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from zoneinfo import ZoneInfo

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .decoding import Json, containers_in, encode_for_people
from .faults import BadRecord
from .reading import KEYS, VERSION, Record, format_of, read_document, read_record
from .text import read_text
from .values import optional, read_list, read_moment, read_object, read_within, read_zone, required
from .writing import write_record

FORMAT = "terc-table"
TOURNAMENT_FORMAT = "terc-tournament"
_NUMBERS = range(1, 1_000_000_000)


@dataclass(frozen=True, slots=True)
class Archive:
    records: tuple[Record, ...]
    name: str = ""
    zone: ZoneInfo | None = None
    # For each record, the number that it had at its table, if the file tells.
    numbers: tuple[int | None, ...] = ()
    # When the table was given its name, if that is known.
    renamed: datetime | None = None


def read_archive(value: object, *, any_size: bool = False) -> Archive:
    """Read a table's file, or one game's record as a table with that game."""
    if format_of(value) == TOURNAMENT_FORMAT:
        raise Refusal(BadRecord.TOURNAMENT)
    if format_of(value) != FORMAT:
        return Archive((read_record(value),), numbers=(_number_of(value),))
    found = read_document(
        value, FORMAT, ("format", "version", "name", "renamed", "timezone", "games")
    )
    games = read_list(required(found, "games"), "games")
    if not any_size and len(games) > limits.IMPORT_GAMES:
        raise Refusal(BadRecord.TOO_MANY_GAMES, expected=limits.IMPORT_GAMES)
    name = read_text(found.get("name", ""), "name", limits.NAME_LENGTH)
    zone = optional(found, "timezone", read_zone)
    records, numbers = [], []
    for number, game in enumerate(games, 1):
        try:
            records.append(read_record(game))
            numbers.append(_number_of(game))
        except Refusal as refusal:
            refusal.game = number
            raise
    return Archive(
        tuple(records), name, zone, tuple(numbers), optional(found, "renamed", read_moment)
    )


def _number_of(game: object) -> int | None:
    found = read_object(game, "games", KEYS)
    return optional(found, "number", lambda value, key: read_within(value, key, _NUMBERS))


def write_numbered(number: int | None, record: Record) -> Json:
    """A game as it is exported."""
    found = write_record(record)
    head = {key: found[key] for key in ("format", "version")}
    return head | {"number": number} | found if number else found


def write_archive(archive: Archive) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": archive.name,
        **({"renamed": archive.renamed.isoformat()} if archive.renamed else {}),
        "timezone": archive.zone and archive.zone.key,
        "games": [write_numbered(*game) for game in zip_longest(archive.numbers, archive.records)],
    }


def importable_parts(
    games: Iterable[tuple[int | None, Record]],
    name: str,
    zone: ZoneInfo | None,
    renamed: datetime | None = None,
) -> Iterator[Archive]:
    """A table as the fewest files that keep within the limits of an import. Usually it is one."""
    head = encode_for_people(write_archive(Archive((), name, zone, (), renamed))).encode()
    part: list[Record] = []
    numbers: list[int | None] = []
    size, containers = len(head), containers_in(head)
    for number, record in games:
        # As it stands in the file, with room for the line breaks on either side.
        game = f"\n    {encode_for_people(write_numbered(number, record), '    ')},\n  ".encode()
        if part and (
            len(part) == limits.IMPORT_GAMES
            or size + len(game) > limits.IMPORT_BYTES
            or containers + containers_in(game) > limits.IMPORT_CONTAINERS
        ):
            yield Archive(tuple(part), name, zone, tuple(numbers), renamed)
            part, numbers, size, containers = [], [], len(head), containers_in(head)
        part.append(record)
        numbers.append(number)
        size, containers = size + len(game), containers + containers_in(game)
    yield Archive(tuple(part), name, zone, tuple(numbers), renamed)
