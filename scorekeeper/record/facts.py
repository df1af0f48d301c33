"""A table's own facts: name, time zone, people, stakes and habits. Of two, the later stands."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import StrEnum, auto
from itertools import count
from typing import NamedTuple

from scorekeeper import limits

from .content import digest
from .decoding import Json, encode
from .stakes import read_stake
from .text import person, read_name, read_text
from .values import optional, read_id, read_list, read_moment, read_object, read_zone, required

KEYS = ("name", "renamed", "timezone", "timezone_set", "people", "stakes", "habits")
HABITS = ("counting", "tools")

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Kind(StrEnum):
    NAME = auto()
    TIMEZONE = auto()
    PEOPLE = auto()
    STAKES = auto()
    # How the table enters a deal: who adds up the counts, and which tools for cards it uses.
    HABITS = auto()


class Fact(NamedTuple):
    kind: Kind
    # A person's id, or the evening from which a stake holds. It is empty for the others.
    subject: str
    value: Json
    # None for a first name or a default, which anything that a person sets outdates.
    at: datetime | None = None

    def outdates(self, other: "Fact") -> bool:
        """If both were set in the same instant, every copy still keeps the same one."""
        if self.at is None:
            return False
        return (self.at, encode(self.value)) > (other.at or _LONG_AGO, encode(other.value))


def person_ids(name: str) -> Iterable[str]:
    """The ids that a new person of this name may get. Copies agree on them without talking."""
    return (digest([name, counter], 8) for counter in count())


class People:
    """Who is called what. Someone who was merged points at another person, with `same_as`."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = {fact.subject: fact for fact in facts if fact.kind is Kind.PEOPLE}

    def chain(self, person_id: str) -> list[Fact]:
        """The person, the one that they were merged into, and so on."""
        found: list[Fact] = []
        while (fact := self.facts.get(person_id)) and fact not in found:
            found.append(fact)
            person_id = fact.value.get("same_as", "")
        return found

    def name_of(self, person_id: str) -> str:
        if not (chain := self.chain(person_id)):
            return person_id
        last = chain[-1]
        # Two copies may have merged two people into each other. They then go by one of the names.
        if (back := self.facts.get(last.value.get("same_as", ""))) is not None:
            last = min(chain[chain.index(back) :])
        return str(last.value["name"])

    def names_of(self, person_ids: Sequence[str]) -> tuple[str, ...]:
        """Copies may have given two players one name. The second then gets their seat's number."""
        names: list[str] = []
        for seat, name in enumerate(map(self.name_of, person_ids), 1):
            is_taken = person(name) in map(person, names)
            names.append(
                f"{name[: limits.NAME_LENGTH - 4].rstrip()} ({seat})" if is_taken else name
            )
        return tuple(names)

    def id_of(self, name: str) -> str | None:
        """Of the person who is called so now."""
        called_so = (each for each, fact in self.facts.items() if fact.value == {"name": name})
        return min(called_so, default=None)

    def seated(self, person_ids: Sequence[str]) -> list[Fact]:
        """A game's people in the order of play, and then those that they point at."""
        chains = [self.chain(each) for each in person_ids]
        found = [*(c[0] for c in chains if c), *(fact for c in chains for fact in c[1:])]
        return list({fact.subject: fact for fact in found}.values())


def write_facts(facts: Iterable[Fact]) -> Json:
    found: Json = {}
    for kind, subject, value, at in facts:
        match kind:
            case Kind.NAME:
                found |= value | _moment("renamed", at)
            case Kind.TIMEZONE:
                found |= value | _moment("timezone_set", at)
            case Kind.PEOPLE:
                found.setdefault(kind, []).append({"id": subject} | value | _moment("given", at))
            case Kind.STAKES:
                since = {"from": subject} if subject else {}
                found.setdefault(kind, []).append(since | value | _moment("set", at))
            case Kind.HABITS:
                found[kind] = value | _moment("set", at)
    return found


def _moment(key: str, at: datetime | None) -> Json:
    return {key: at.isoformat()} if at else {}


def read_facts(found: Json) -> list[Fact]:
    """From an object that may have any of `KEYS`."""
    facts = [_read_person(each) for each in read_list(found.get("people", []), "people")]
    for each in read_list(found.get("stakes", []), "stakes"):
        facts.append(Fact(Kind.STAKES, *read_stake(each)))
    name = read_text(found.get("name", ""), "name", limits.NAME_LENGTH)
    if (renamed := optional(found, "renamed", read_moment)) or name:
        facts.append(Fact(Kind.NAME, "", {"name": name}, renamed))
    if zone := optional(found, "timezone", read_zone):
        at = optional(found, "timezone_set", read_moment)
        facts.append(Fact(Kind.TIMEZONE, "", {"timezone": zone.key}, at))
    if habits := optional(found, "habits", _read_habits):
        facts.append(habits)
    return facts


def _read_habits(value: object, key: str) -> Fact:
    found = read_object(value, key, (*HABITS, "set"))
    habits = {each: read_text(found.get(each, ""), each, limits.NAME_LENGTH) for each in HABITS}
    return Fact(Kind.HABITS, "", habits, optional(found, "set", read_moment))


def _read_person(value: object) -> Fact:
    found = read_object(value, "people", ("id", "name", "same_as", "given"))
    known = {"name": read_name(required(found, "name"))}
    if same_as := optional(found, "same_as", read_id):
        known["same_as"] = same_as
    given = optional(found, "given", read_moment)
    return Fact(Kind.PEOPLE, read_id(required(found, "id")), known, given)
