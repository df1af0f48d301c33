"""Taking in another copy's games, one to a transaction. Files, syncs and joins all come here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.faults import Unavailable
from scorekeeper.record import Archive, Copy, Record
from scorekeeper.record.content import Version, digest, fits, version_after
from scorekeeper.record.facts import Kind
from scorekeeper.rules.errors import Outage, Refusal
from scorekeeper.rules.game import replay
from scorekeeper.storage import facts, games, listing, stakes, versions
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.database import Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import matching, new_games
from .ancestry import Ancestry
from .saving import Saved, Source, commit, joined, pass_on, receive, settle, with_our_totals

# Above it, the games that follow could run out of numbers.
_HIGHEST_NUMBER = 1_000_000


class Fate(Enum):
    ADDED = auto()
    MERGED = auto()
    UNCHANGED = auto()
    LEFT_DELETED = auto()
    RESTORED = auto()
    WAITING = auto()


class Taken(NamedTuple):
    # None for a game that is new here.
    before: StoredGame | None
    stored: StoredGame
    question: int | None = None

    @property
    def fate(self) -> Fate:
        if self.before is None:
            return Fate.ADDED
        if self.question:
            return Fate.WAITING
        if self.before.content.deleted:
            return Fate.LEFT_DELETED if self.stored.content.deleted else Fate.RESTORED
        return Fate.UNCHANGED if self.before.content == self.stored.content else Fate.MERGED


@dataclass
class Imported:
    table: Table
    fates: Counter[Fate] = field(default_factory=Counter)
    # Added games whose number was taken, or is missing from a file of several.
    renumbered: int = 0
    questions: list[int] = field(default_factory=list)


class _Incoming(NamedTuple):
    version: Version
    # The ids of the versions before it.
    history: Sequence[str]


def holds_any(table: Table, archive: Archive) -> bool:
    return matching.holds_any(table, matching.with_ids(archive.games))


def as_new_table(database: Database, archive: Archive, zone: ZoneInfo | None = None) -> Imported:
    """`zone` is for a file that names none."""
    has_zone = any(fact.kind is Kind.TIMEZONE for fact in archive.facts)
    return into_table(new_games.new_table(database, None if has_zone else zone), archive)


def into_table(table: Table, archive: Archive) -> Imported:
    """If it is cut short, the same file can be imported again. Nothing is doubled."""
    copies = matching.with_ids(archive.games)
    if matching.are_this_tables(table, copies):
        facts.take(table, archive.facts)
    else:
        copies = [matching.by_names(table, each) for each in copies]
        if any(fact.kind is Kind.STAKES for fact in archive.facts):
            begun = [each.record.started for each in copies if each.record.started]
            stakes.keep_for(table, archive.facts, begun)
    done = Imported(table.reloaded())
    try:
        _take_each(copies, done)
    except Outage as outage:
        if not done.fates:
            raise
        is_full = outage.fault in (Unavailable.DISK_FULL, Unavailable.DISK_ERROR)
        fault = Unavailable.IMPORT_DISK_FULL if is_full else Unavailable.IMPORT_STOPPED
        raise Refusal(fault, found=done.fates.total(), expected=len(copies)) from outage
    return replace(done, table=table.reloaded())


def _take_each(copies: Sequence[Copy], done: Imported) -> None:
    table = done.table
    own, uids = listing.numbers(table), matching.ids_here(table, copies)
    numbers = _with_new_numbers(own, dict(zip(uids, copies, strict=True)))
    records = {copy.record.id: copy.record for copy in copies if copy.record.id}
    for copy, uid in zip(copies, uids, strict=True):
        with table.writing():
            taken = take(table, replace(copy, number=numbers[uid]), uid, Source.FILE)
            if own and taken.fate is Fate.ADDED and not copy.record.started:
                # A game without a date must not push aside the one that is being played.
                listing.set_rank(table, taken.stored.id, listing.bottom_rank(table))
            if own and taken.fate is Fate.ADDED and copy.record.continues in records:
                follow_earlier_sheet(table, records[copy.record.continues])
        done.fates[taken.fate] += 1
        if taken.question:
            done.questions.append(taken.question)
        # Earlier releases exported a table's games with their ids, but without their numbers.
        had_number = copy.number or (len(copies) > 1 and copy.record.id)
        if taken.fate is Fate.ADDED and had_number and taken.stored.number != copy.number:
            done.renumbered += 1


def follow_earlier_sheet(table: Table, as_seen: Record) -> None:
    """For a new further sheet. Its totals are from the earlier one as another copy has it."""
    if earlier := listing.by_uid(table, as_seen.id):
        pass_on(table, as_seen, earlier)


def _with_new_numbers(own: Mapping[str, int], copies: Mapping[str, Copy]) -> dict[str, int]:
    """By the games' ids. A new game keeps its number if that is free, and the others come last."""
    numbers, taken = dict(own), set(own.values())
    for uid, copy in copies.items():
        number = copy.number
        if uid not in numbers and number and number not in taken and number <= _HIGHEST_NUMBER:
            numbers[uid] = number
            taken.add(number)
    further = (uid for uid in copies if uid not in numbers)
    return numbers | {uid: number for number, uid in enumerate(further, max(taken, default=0) + 1)}


def take(table: Table, copy: Copy, uid: str, source: Source, seen: str | None = None) -> Taken:
    """In the caller's transaction. `seen` is the head here as the other copy last saw it."""
    before, seats = listing.by_uid(table, uid), len(copy.record.game.players)
    if before and len(before.people) != seats:
        # With another number of players it is another game, under an id of its own.
        return take(table, copy, digest([uid, seats]), source)
    if before and not copy.record.id:
        # It was recognised by its content, so it has been imported before.
        return Taken(before, before)
    theirs = _incoming(table, copy, before, uid)
    if before:
        before = _split_off(table, copy, theirs) or before
        stored, question = _receive(table, before, theirs, source, seen)
    else:
        stored, question = _add(table, copy, uid, theirs), None
    # While a question is open, a person may still say that they are two games.
    if not question:
        for alias in filter(None, (copy.record.id, *copy.aliases)):
            listing.add_alias(table, stored.id, alias)
    stored, their_question = _take_waiting(table, copy, stored)
    is_as_in_the_file = source is Source.FILE and stored.head.id == theirs.version.id
    if is_as_in_the_file and copy.playing and not stored.playing:
        stored = games.update(table, replace(stored, playing=copy.playing))
    return Taken(before, stored, question or their_question)


def _take_waiting(table: Table, copy: Copy, stored: StoredGame) -> Saved:
    """What waits in the other copy waits here too, unless it has become a game of its own here."""
    question = None
    for each in copy.waiting:
        theirs = _incoming(table, each, stored, stored.uid)
        if (_split_off(table, copy, theirs) or stored).id == stored.id:
            stored, asked = _receive(table, stored, theirs, Source.PAGE)
            question = question or asked
    return Saved(stored, question)


def _split_off(table: Table, copy: Copy, theirs: _Incoming) -> StoredGame | None:
    """The game that this version became when a person said that they are two games."""
    first_version = (*theirs.history, theirs.version.id)[0]
    return listing.by_uid(table, new_games.own_id(copy.record.id or "", first_version))


def _incoming(table: Table, copy: Copy, stored: StoredGame | None, uid: str) -> _Incoming:
    """A file that was edited, or that has no history, is a new version."""
    facts.take(table, copy.people)
    content = copy.content(matching.people_of(table, copy, stored))
    content = content.with_deals(new_games.with_ids(copy.record.score).deals)
    if content.started is None:
        content = replace(content, started=stored.content.started if stored else table.now())
    if copy.history and fits(content, copy.history[-1]):
        return _Incoming(Version(copy.history[-1], content), copy.history[:-1])
    parent = copy.history[-1] if copy.history else uid
    return _Incoming(version_after(content, parent), copy.history)


def _add(table: Table, copy: Copy, uid: str, theirs: _Incoming) -> StoredGame:
    content = theirs.version.content
    score = replay(games.with_names(table, content.game), copy.record.score, check_sums=False)
    record = replace(copy.record, score=score, id=uid, started=content.started)
    number = copy.number if copy.number and not listing.is_taken(table, copy.number) else None
    return new_games.add(table, record, theirs.version, theirs.history, number)


def _receive(
    table: Table, stored: StoredGame, theirs: _Incoming, source: Source, seen: str | None = None
) -> Saved:
    """Only a sync gives `seen`. With it, an Undo of an import is told from an older copy."""
    ancestry, version = Ancestry(table, stored.id), theirs.version
    is_in_history = ancestry.leads_to(version.id, stored.head.id)
    # One that was known here only by its id can now serve as a base.
    if not (is_in_history and ancestry.holds(version.id)):
        versions.insert(table, stored.id, version, ancestry.nearest(theirs.history))
    if is_in_history or version.id == seen:
        return Saved(stored)
    change = Change(Action.IMPORT if source is Source.FILE else Action.MERGE)
    if seen == stored.head.id:
        # It need not come from that head: Undo of an import goes back to the version before.
        return Saved(settle(table, commit(table, stored, version, change)))
    if seen and Ancestry(table, stored.id).only_one_has(seen, stored.head.id, version.id):
        # One end has undone an import, and the other has gone on from it.
        ours = _without_base(table, stored, stored.head, seen)
        version = _without_base(table, stored, version, seen)
        if ours.id != stored.head.id:
            stored = commit(table, stored, ours, change)
    if source is Source.FILE:
        version = with_our_totals(table, stored, version)
    return receive(table, stored, version, source, change)


def _without_base(table: Table, stored: StoredGame, version: Version, seen: str) -> Version:
    """Two versions with a parent that nobody holds have no base, so a person says what stays."""
    unknown = digest(seen)
    if Ancestry(table, stored.id).leads_to(unknown, version.id):
        return version
    return joined(table, stored, version.content, [version.id, unknown])
