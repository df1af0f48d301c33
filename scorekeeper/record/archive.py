"""Games on their way between two copies of a table: in a file, or in a sync."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper import limits
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal

from . import facts
from .content import Content, fits
from .deals import DealReader
from .decoding import Json, containers_in, encode_for_people
from .facts import Fact, People, read_facts, write_facts
from .faults import BadRecord
from .reading import KEYS, VERSION, Record, format_of, read_document, read_record
from .values import optional, read_flag, read_id, read_list, read_object, read_within, required

FORMAT = "terc-table"
TOURNAMENT_FORMAT = "terc-tournament"
_NUMBERS = range(1, 1_000_000_000)


@dataclass(frozen=True, slots=True)
class Copy:
    """A game as another copy of the table has it. A plain file tells only the record."""

    record: Record
    # The ids of its versions, the present one last.
    history: tuple[str, ...] = ()
    people: tuple[Fact, ...] = ()
    number: int | None = None
    deleted: bool = False
    # Further ids by which the other copy knows the game.
    aliases: tuple[str, ...] = ()
    # The versions that wait there for an answer.
    waiting: tuple["Copy", ...] = ()
    playing: Played | None = None

    @property
    def ids_by_name(self) -> dict[str, str]:
        ids = [fact.subject for fact in self.people]
        return dict(zip(People(self.people).names_of(ids), ids, strict=True))

    def content(self, person_ids: Iterable[str]) -> Content:
        game = replace(self.record.game, players=tuple(person_ids))
        return Content(game, self.record.started, self.record.note, self.deleted)


@dataclass(frozen=True, slots=True)
class Archive:
    games: tuple[Copy, ...]
    facts: tuple[Fact, ...] = ()


def read_archive(value: object, *, any_size: bool = False) -> Archive:
    """Read a table's file, or one game's record as a table with that game."""
    if format_of(value) == TOURNAMENT_FORMAT:
        raise Refusal(BadRecord.TOURNAMENT)
    if format_of(value) != FORMAT:
        return Archive((read_copy(value),))
    found = read_document(value, FORMAT, ("format", "version", *facts.KEYS, "games"))
    games = read_list(required(found, "games"), "games")
    if not any_size and len(games) > limits.IMPORT_GAMES:
        raise Refusal(BadRecord.TOO_MANY_GAMES, expected=limits.IMPORT_GAMES)
    own_facts, copies = read_facts(found), []
    for number, game in enumerate(games, 1):
        try:
            copies.append(read_copy(game))
        except Refusal as refusal:
            refusal.game = number
            raise
    return Archive(tuple(copies), tuple(own_facts))


def read_copy(value: object) -> Copy:
    copy = _read_version(value)
    found, players = read_object(value, "games", KEYS), len(copy.record.game.players)
    waiting = tuple(map(_read_version, read_list(found.get("waiting", []), "waiting")))
    if any(len(each.record.game.players) != players for each in waiting):
        raise Refusal(BadRecord.NOT_PER_PLAYER, key="waiting", found="…", expected=players)
    return replace(
        copy,
        number=optional(found, "number", lambda each, key: read_within(each, key, _NUMBERS)),
        aliases=_read_ids(found, "aliases"),
        waiting=waiting,
        playing=DealReader(players).playing(found["playing"]) if "playing" in found else None,
    )


def _read_version(value: object) -> Copy:
    """Whatever is exported imports. The sums are checked only if the file is new input."""
    is_export = isinstance(value, dict) and "history" in value
    record = read_record(value, check_sums=not is_export)
    found = read_object(value, "games", KEYS)
    copy = Copy(
        record,
        _read_ids(found, "history"),
        tuple(read_facts(found)),
        deleted=bool(optional(found, "deleted", read_flag)),
    )
    known = copy.ids_by_name
    content = copy.content(known.get(name, name) for name in record.game.players)
    if is_export and not (copy.history and fits(content, copy.history[-1])):
        read_record(value)
    return copy


def _read_ids(found: Json, key: str) -> tuple[str, ...]:
    return tuple(read_id(each, key) for each in read_list(found.get(key, []), key))


def importable_parts(games: Iterable[Json], own_facts: Sequence[Fact]) -> Iterator[bytes]:
    """A table as the fewest files that keep within the limits of an import. Usually it is one."""
    head = {"format": FORMAT, "version": VERSION, "name": "", "timezone": None}
    empty = encode_for_people(head | write_facts(own_facts) | {"games": []}).encode()
    opening, _, closing = empty.rpartition(b"[]")

    def file(part: list[bytes]) -> bytes:
        return opening + b"[" + b",".join(part) + b"\n  ]" + closing

    part: list[bytes] = []
    size, containers = len(file([])), containers_in(empty)
    for game in games:
        text = f"\n    {encode_for_people(game, '    ')}".encode()
        if part and (
            len(part) == limits.IMPORT_GAMES
            or size + len(text) > limits.IMPORT_BYTES
            or containers + containers_in(text) > limits.IMPORT_CONTAINERS
        ):
            yield file(part)
            part, size, containers = [], len(file([])), containers_in(empty)
        part.append(text)
        size, containers = size + len(text) + len(b","), containers + containers_in(text)
    yield file(part)
