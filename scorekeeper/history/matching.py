"""Which of a table's games another copy's games are, and whether its people are ours."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.record import Copy, write_record
from scorekeeper.record.content import digest
from scorekeeper.record.facts import People, person_ids
from scorekeeper.storage import facts, listing, versions
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from .new_games import own_id
from .people import ids_for


def with_ids(copies: Sequence[Copy]) -> list[Copy]:
    """A game without an id is known by its content, and by how often the file repeats that."""
    seen, found = Counter[str](), []
    for copy in copies:
        first_uid = copy.record.id or digest([write_record(copy.record)], 32)
        uid = digest([first_uid, seen[first_uid]], 32) if seen[first_uid] else first_uid
        seen[first_uid] += 1
        if copy.record.id:
            found.append(replace(copy, record=replace(copy.record, id=uid)))
        else:
            # Only an alias, or two tables that were begun from one file would share a game.
            found.append(replace(copy, aliases=(uid,), history=()))
    return found


def ids_here(table: Table, copies: Sequence[Copy]) -> list[str]:
    """For each copy, the id of the stored game that it is a copy of, or else an id that is free.

    No stored game is matched twice. Where a person has said that two games under one id are two,
    one of them has its `own_id`, so that is looked for first.
    """
    own, aliases = listing.numbers(table), listing.aliases(table)
    known = {uid: uid for uid in own} | aliases
    # Each list has a candidate for every copy.
    by_own_id = [known.get(_own_id(copy)) for copy in copies]
    by_alias_here = [aliases.get(copy.record.id or "") for copy in copies]
    by_id = [known.get(copy.record.id or "") for copy in copies]
    by_shared_alias = [next(filter(None, map(aliases.get, copy.aliases)), None) for copy in copies]
    found, matched = dict[int, str](), set[str]()
    for candidates in (by_own_id, by_alias_here, by_id, by_shared_alias):
        for index, uid in enumerate(candidates):
            if uid and index not in found and uid not in matched:
                found[index] = uid
                matched.add(uid)
    for index, copy in enumerate(copies):
        if index not in found:
            is_taken = copy.record.id in known
            found[index] = _own_id(copy) if is_taken else copy.record.id or new_id()
    return [found[index] for index in range(len(copies))]


def _own_id(copy: Copy) -> str:
    return own_id(copy.record.id or "", copy.history[0] if copy.history else "")


def holds_any(table: Table, copies: Sequence[Copy]) -> bool:
    """Whether the table has one of these games, or a game that one of them follows."""
    known = listing.numbers(table).keys() | listing.aliases(table).keys()
    return any(known & {each.record.id, each.record.follows, *each.aliases} for each in copies)


def are_this_tables(table: Table, copies: Sequence[Copy]) -> bool:
    """Whether they come from a copy of this table, and so their people's ids are ours.

    A game that the table holds with other people in its seats was taken in `by_names` before.
    """
    numbers, companies = listing.numbers(table), listing.companies(table)
    people = facts.people(table)
    for copy in copies:
        seated = companies.get(numbers.get(copy.record.id or "", 0), [])
        their_ids = copy.ids_by_name
        if any(their_ids.get(people.name_of(each), each) not in seated for each in seated):
            return False
    return not numbers or holds_any(table, copies)


def by_names(table: Table, copy: Copy) -> Copy:
    """Another table's Anna has our Anna's id. If either was renamed, the ids are left out."""
    ours, theirs = facts.people(table), People(copy.people)
    shared = ours.facts.keys() & theirs.facts.keys()
    if all(ours.name_of(each) == theirs.name_of(each) for each in shared):
        return copy
    waiting = tuple(replace(each, people=()) for each in copy.waiting)
    return replace(copy, people=(), waiting=waiting)


def people_of(table: Table, copy: Copy, stored: StoredGame | None) -> list[str]:
    """Each seat's person. A name is looked up in the file, in the game here, and at the table."""
    names = copy.record.game.players
    known = (_seated(table, stored, names) if stored else {}) | copy.ids_by_name
    return [known.get(name) or ids_for(table, [name])[0] for name in names]


def _seated(table: Table, stored: StoredGame, names: Sequence[str]) -> dict[str, str]:
    """The game's people by those names. A file from before a rename has someone's first name."""
    now = dict(zip(stored.game.players, stored.people, strict=True))
    found = {name: now[name] for name in names if name in now}
    others = versions.people(table, stored.id) - set(found.values())
    first_ids = {name: next(iter(person_ids(name))) for name in names}
    return {name: each for name, each in first_ids.items() if each in others} | found
