"""Taking in another copy's games, one to a transaction. Files, syncs and joins all come here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from zoneinfo import ZoneInfo

from scorekeeper.faults import Unavailable
from scorekeeper.record import Archive, Copy, write_record
from scorekeeper.record.content import Version, digest, fits, version_after
from scorekeeper.record.facts import Kind, People
from scorekeeper.rules.errors import Outage, Refusal
from scorekeeper.rules.game import replay
from scorekeeper.storage import facts, games, listing, versions
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.database import Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import new_games, people
from .ancestry import Ancestry
from .saving import Saved, Source, commit, receive, settle

# Above it, the games that follow could run out of numbers.
_HIGHEST_NUMBER = 1_000_000


class Fate(Enum):
    ADDED = auto()
    MERGED = auto()
    UNCHANGED = auto()
    LEFT_DELETED = auto()
    RESTORED = auto()
    WAITING = auto()


@dataclass
class Imported:
    table: Table
    fates: Counter[Fate] = field(default_factory=Counter)
    # Added games whose number was taken, or is missing from a file of several.
    renumbered: int = 0
    questions: list[int] = field(default_factory=list)


def as_new_table(database: Database, archive: Archive, zone: ZoneInfo | None = None) -> Imported:
    """`zone` is for a file that names none."""
    has_zone = any(fact.kind is Kind.TIMEZONE for fact in archive.facts)
    return into_table(new_games.new_table(database, None if has_zone else zone), archive)


def into_table(table: Table, archive: Archive) -> Imported:
    """If it is cut short, the same file can be imported again. Nothing is doubled."""
    copies = _with_ids(archive.games)
    own = listing.numbers(table)
    is_copy = not own or is_related(table, copies)
    if is_copy:
        facts.take(table, archive.facts)
    else:
        copies = [_as_strangers(table, each) for each in copies]
    done, table = Imported(table), table.reloaded()
    numbers = _numbers_for(copies, uids := ids_here(table, copies), own)
    try:
        for copy, uid, number in zip(copies, uids, numbers, strict=True):
            with table.writing():
                before = listing.by_uid(table, uid)
                saved = take(table, copy, uid, Source.FILE, number=number)
                if own and not (before or copy.record.started):
                    listing.set_rank(table, saved.stored.id, listing.bottom_rank(table))
            done.fates[_fate(before, saved)] += 1
            done.questions += [saved.question] if saved.question else []
            was_numbered = copy.number or (len(copies) > 1 and not copy.aliases)
            done.renumbered += bool(not before and was_numbered and number != copy.number)
    except Outage as outage:
        if not done.fates:
            raise
        full = outage.fault in (Unavailable.DISK_FULL, Unavailable.DISK_ERROR)
        fault = Unavailable.IMPORT_DISK_FULL if full else Unavailable.IMPORT_STOPPED
        raise Refusal(fault, found=done.fates.total(), expected=len(copies)) from outage
    return replace(done, table=table.reloaded())


def _fate(before: StoredGame | None, saved: Saved) -> Fate:
    if before is None or before.id != saved.stored.id:
        return Fate.ADDED
    if saved.question:
        return Fate.WAITING
    if before.content.deleted:
        return Fate.LEFT_DELETED if saved.stored.content.deleted else Fate.RESTORED
    return Fate.UNCHANGED if before.content == saved.stored.content else Fate.MERGED


def _with_ids(copies: Sequence[Copy]) -> list[Copy]:
    """A game without an id is known by its content, and by how often the file repeats that."""
    seen, found = Counter[str](), []
    for copy in copies:
        uid = copy.record.id or digest([write_record(copy.record)], 32)
        repeats, seen[uid] = seen[uid], seen[uid] + 1
        uid = digest([uid, repeats], 32) if repeats else uid
        if copy.record.id:
            found.append(replace(copy, record=replace(copy.record, id=uid)))
        else:
            # It gets an id of its own, or two tables begun from one file would share a game.
            found.append(replace(copy, aliases=(uid,), history=()))
    return found


def _numbers_for(copies: Sequence[Copy], uids: Sequence[str], own: Mapping[str, int]) -> list[int]:
    """A new game keeps its number if that is free."""
    numbers, taken = dict(own), set(own.values())
    for copy, uid in zip(copies, uids, strict=True):
        wanted = copy.number or 0
        if uid not in numbers and 0 < wanted <= _HIGHEST_NUMBER and wanted not in taken:
            numbers[uid] = wanted
            taken.add(wanted)
    further = (uid for uid in uids if uid not in numbers)
    numbers |= {uid: number for number, uid in enumerate(further, max(taken, default=0) + 1)}
    return [numbers[uid] for uid in uids]


def is_related(table: Table, copies: Sequence[Copy]) -> bool:
    """Whether the table has one of these games, or the one before."""
    known = listing.numbers(table).keys() | listing.aliases(table).keys()
    return any(known & {each.record.id, each.record.follows, *each.aliases} for each in copies)


def holds_any(table: Table, archive: Archive) -> bool:
    return is_related(table, _with_ids(archive.games))


def _as_strangers(table: Table, copy: Copy) -> Copy:
    """Another table's Anna has our Anna's id. If either was renamed, they go by their names."""
    ours, theirs = facts.people(table), People(copy.people)
    if all(ours.name_of(each) == theirs.name_of(each) for each in theirs.facts.keys() & ours.facts):
        return copy
    return replace(copy, people=(), waiting=tuple(replace(w, people=()) for w in copy.waiting))


def ids_here(table: Table, copies: Sequence[Copy]) -> list[str]:
    """For each copy, the id of the stored game that it is a copy of, or else an id that is free.

    A person may have said that two games under one id are two, and one then has its `own_id`.
    """
    own = {uid: uid for uid in listing.numbers(table)}
    aliases = listing.aliases(table)
    own_ids = [
        new_games.own_id(c.record.id or "", c.history[0] if c.history else "") for c in copies
    ]
    lookups = (
        [own.get(each) or aliases.get(each) for each in own_ids],
        [aliases.get(copy.record.id or "") for copy in copies],
        [own.get(copy.record.id or "") for copy in copies],
        [next(filter(None, map(aliases.get, copy.aliases)), None) for copy in copies],
    )
    found: dict[int, str] = {}
    claimed: set[str] = set()
    for lookup in lookups:
        for index, uid in enumerate(lookup):
            if uid and index not in found and uid not in claimed:
                found[index] = uid
                claimed.add(uid)
    for index, copy in enumerate(copies):
        uid = copy.record.id or new_id()
        found.setdefault(index, own_ids[index] if uid in own or uid in aliases else uid)
    return [found[index] for index in range(len(copies))]


def take(
    table: Table,
    copy: Copy,
    uid: str,
    source: Source,
    *,
    number: int | None = None,
    seen: str | None = None,
) -> Saved:
    """In the caller's transaction. `seen` is the head here as the other copy last saw it."""
    stored = listing.by_uid(table, uid)
    if stored and len(stored.people) != len(copy.record.game.players):
        return take(table, copy, digest([uid, len(copy.record.game.players)]), source)
    if stored and not copy.record.id:
        return Saved(stored)
    theirs, history = _version_of(table, copy, stored, uid)
    if stored is None:
        saved = Saved(_add(table, copy, uid, theirs, history, number))
    else:
        saved = _receive(table, stored, theirs, history, source, seen)
    # While a question is open, a person may still say that they are two games.
    for alias in filter(None, () if saved.question else (copy.record.id, *copy.aliases)):
        listing.add_alias(table, saved.stored.id, alias)
    for each in copy.waiting:
        version, history = _version_of(table, each, saved.stored, uid)
        split_off = listing.by_uid(
            table, new_games.own_id(copy.record.id or uid, (*history, version.id)[0])
        )
        if split_off is None or split_off.id == saved.stored.id:
            further = _receive(table, saved.stored, version, history, Source.PAGE, None)
            saved = Saved(further.stored, saved.question or further.question)
    is_as_in_the_file = source is Source.FILE and saved.stored.head.id == theirs.id
    if is_as_in_the_file and copy.playing and not saved.stored.playing:
        with_deal = replace(saved.stored, playing=copy.playing)
        return saved._replace(stored=games.update(table, with_deal))
    return saved


def _version_of(
    table: Table, copy: Copy, stored: StoredGame | None, uid: str
) -> tuple[Version, Sequence[str]]:
    """With the ids of those before it. An edited file is a version after its history's last."""
    facts.take(table, copy.people)
    known = _present_ids(table, stored) | copy.ids_by_name
    names = copy.record.game.players
    content = copy.content(known.get(name) or people.ids_for(table, [name])[0] for name in names)
    content = content.with_deals(new_games.with_ids(copy.record.score).deals)
    started = content.started or (stored.content.started if stored else table.now())
    content = replace(content, started=started)
    if copy.history and fits(content, copy.history[-1]):
        return Version(copy.history[-1], content), copy.history[:-1]
    return version_after(content, (uid, *copy.history)[-1]), copy.history


def _present_ids(table: Table, stored: StoredGame | None) -> dict[str, str]:
    """The game's people by their present names, for a file that does not tell their ids."""
    return dict(zip(stored.game.players, stored.people, strict=True)) if stored else {}


def _add(
    table: Table, copy: Copy, uid: str, head: Version, history: Sequence[str], number: int | None
) -> StoredGame:
    game = games.with_names(table, head.content.game)
    score = replay(game, copy.record.score, check_sums=False)
    record = replace(copy.record, score=score, id=uid, started=head.content.started)
    is_free = number and not listing.is_taken(table, number)
    return new_games.add(table, record, head, history, number if is_free else None)


def _receive(
    table: Table,
    stored: StoredGame,
    theirs: Version,
    history: Sequence[str],
    source: Source,
    seen: str | None,
) -> Saved:
    ancestry = Ancestry(table, stored.id)
    if theirs.id in ancestry.history(stored.head.id):
        return Saved(stored)
    versions.insert(table, stored.id, theirs, ancestry.nearest(history))
    change = Change(Action.IMPORT if source is Source.FILE else Action.MERGE)
    if seen == stored.head.id:
        # It need not come from that head: Undo of an import goes back to the version before.
        return Saved(settle(table, commit(table, stored, theirs, change)))
    return receive(table, stored, theirs, source, change)
