"""A table's people. Games hold their ids, so renaming or merging them touches no game."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from scorekeeper.faults import BadInput, NotFound
from scorekeeper.record import BadRecord
from scorekeeper.record.facts import Fact, Kind, person_ids
from scorekeeper.record.text import person
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import facts, listing
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.words.collation import name_key

from .saving import Saved, save


def ids_for(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    """A name that nobody at the table has is a new person's."""
    ids = []
    for name in names:
        people = facts.people(table)
        if (person_id := people.id_of(name)) is None:
            person_id = next(each for each in person_ids(name) if each not in people.facts)
            facts.take(table, [Fact(Kind.PEOPLE, person_id, {"name": name})])
        ids.append(person_id)
    return tuple(ids)


def companies(table: Table) -> list[tuple[str, ...]]:
    """The players of each game, the latest first."""
    names_of = cache(facts.people(table).names_of)
    return [names_of(tuple(ids)) for ids in reversed(listing.companies(table).values())]


def names(table: Table) -> list[str]:
    """Each player once, as spelled in their latest game, in alphabetical order."""
    latest = {person(name): name for company in companies(table)[::-1] for name in company}
    return sorted(latest.values(), key=name_key)


def known_names(table: Table) -> dict[str, str]:
    """The name that a player goes by, for each name that leads to them."""
    return {own: present for _id, own, present in merged(table)} | {n: n for n in names(table)}


def _called(table: Table, name: str) -> list[str]:
    """Usually one person. Copies may have made several, and letter case tells nobody apart."""
    people = facts.people(table)
    if called_so := [
        each
        for each, fact in people.facts.items()
        if "same_as" not in fact.value and person(fact.value["name"]) == person(name)
    ]:
        return called_so
    # Beside a namesake, a player is shown with their seat's number.
    for ids in listing.companies(table).values():
        for person_id, shown in zip(ids, people.names_of(ids), strict=True):
            if person(shown) == person(name):
                return [person_id]
    raise Refusal(NotFound.PLAYER, found=name)


def would_merge(table: Table, old: str, new: str) -> bool:
    return person(old) != person(new) and person(new) in map(person, names(table))


def rename(table: Table, old: str, new: str) -> None:
    """If another player is called `new`, the two are merged."""
    with table.writing():
        renamed = _called(table, old)
        if not would_merge(table, old, new):
            for person_id in renamed:
                facts.set_now(table, Kind.PEOPLE, person_id, {"name": new})
            return
        check_never_met(table, old, new)
        known, same_as = facts.people(table).facts, {"same_as": _called(table, new)[0]}
        for person_id in renamed:
            facts.set_now(table, Kind.PEOPLE, person_id, known[person_id].value | same_as)


def check_never_met(table: Table, one: str, other: str) -> None:
    people = facts.people(table)
    for number, ids in listing.companies(table).items():
        if {person(one), person(other)} <= {person(people.name_of(each)) for each in ids}:
            raise Refusal(BadInput.BOTH_PLAY, found=one, expected=other, game=number)


def merged(table: Table) -> list[tuple[str, str, str]]:
    """For each player who was merged: their id, their own name and the one that they go by."""
    people = facts.people(table)
    seated = {each for ids in listing.companies(table).values() for each in ids}
    involved = {fact.subject: fact for each in sorted(seated) for fact in people.chain(each)}
    return [
        (person_id, fact.value["name"], people.name_of(person_id))
        for person_id, fact in involved.items()
        if "same_as" in fact.value
    ]


def separate(table: Table, person_id: str) -> None:
    if (fact := facts.people(table).facts.get(person_id)) is None:
        raise Refusal(NotFound.PLAYER, found="?")
    facts.set_now(table, Kind.PEOPLE, person_id, {"name": fact.value["name"]})


def substitute(table: Table, seen: StoredGame, old: str, new: str) -> Saved:
    """Another person had that seat, in this game only. The sheet where it began passes that on."""
    if old not in seen.game.players:
        raise Refusal(NotFound.PLAYER, found=old)
    with table.writing():
        earlier = reversed(listing.sheets_up_to(table, seen))
        *_, first = takewhile(lambda sheet: old in sheet.game.players, earlier)
        # On the sheets before and after too, since nobody both leaves and joins at one change.
        onward = listing.sheets_from(table, first)
        seated = [sheet.uid for sheet in onward if old in sheet.game.players]
        near = [each for each in onward if each.uid in seated or each.record.continues in seated]
        for sheet in (listing.sheet_before(table, first), *near):
            if sheet and person(new) in map(person, sheet.game.players):
                raise Refusal(BadRecord.SAME_NAME, found=new)
        leaving = first.people[first.game.players.index(old)]
        content = first.content_with_others({leaving: ids_for(table, [new])[0]})
        return save(table, first, content, Change(Action.PLAYER))._replace(stored=seen)


def id_in_both(one: Table, other: Table, name: str) -> str:
    """An id that stands for this name at both tables, and for nobody else at either."""
    known = facts.people(one), facts.people(other)
    person_id = next(
        each
        for each in person_ids(name)
        if all(each not in people.facts or people.name_of(each) == name for people in known)
    )
    facts.take(one, [Fact(Kind.PEOPLE, person_id, {"name": name})])
    return person_id
