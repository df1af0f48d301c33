"""A whole table as one file."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal

from .decoding import Json
from .faults import BadRecord
from .reading import VERSION, Record, format_of, read_document, read_record
from .text import read_text
from .values import optional, read_list, read_zone, required
from .writing import write_record

FORMAT = "terc-table"


@dataclass(frozen=True, slots=True)
class Archive:
    records: tuple[Record, ...]
    name: str = ""
    zone: ZoneInfo | None = None


def read_archive(value: object) -> Archive:
    """Read a table's file, or one game's record as a table with that game."""
    if format_of(value) != FORMAT:
        return Archive((read_record(value),))
    found = read_document(value, FORMAT, ("format", "version", "name", "timezone", "games"))
    games = read_list(required(found, "games"), "games")
    if len(games) > limits.IMPORT_GAMES:
        raise Refusal(BadRecord.TOO_MANY_GAMES, expected=limits.IMPORT_GAMES)
    name = read_text(found.get("name", ""), "name", limits.NAME_LENGTH)
    zone = optional(found, "timezone", read_zone)
    records = []
    for number, game in enumerate(games, 1):
        try:
            records.append(read_record(game))
        except Refusal as refusal:
            refusal.game = number
            raise
    return Archive(tuple(records), name, zone)


def write_archive(archive: Archive) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": archive.name,
        "timezone": archive.zone and archive.zone.key,
        "games": [write_record(record) for record in archive.records],
    }
