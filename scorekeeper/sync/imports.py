"""Importing a file into a table: new games are added, and known ones are reconciled."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import compress, zip_longest
from operator import not_
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.faults import Unavailable
from scorekeeper.merge import Choice, merge
from scorekeeper.merge.lineage import digest, name_part, new_lineage, with_ids
from scorekeeper.record import Archive, Record, write_record
from scorekeeper.record.lineage import Lineage
from scorekeeper.record.reading import check_deal_count
from scorekeeper.rules.errors import Outage, Refusal
from scorekeeper.storage import games, listing, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.tables import Table
from scorekeeper.words.imports import import_summary

from . import matching, names, new_games, renames
from .copies import copy_of
from .matching import Peer
from .reconcile import Incoming, Result, Source, reconcile

_ID_LENGTH = 32


class Disputed(NamedTuple):
    number: int
    mine: Record
    theirs: Record
    # The game if the file had its way.
    wanted: Record
    parts: frozenset[str]
    # The id of the conflict that waits, if one was stored.
    choice: int | None


class Outcome(NamedTuple):
    table: Table
    added: int
    merged: int
    unchanged: int
    disputed: list[Disputed]
    # Added games whose number was taken, or is missing from a file of several.
    renumbered: int
    # Games that were deleted here, and that the file brought back.
    restored: int = 0


class _FileGame(NamedTuple):
    # With its id, and an id for each deal.
    record: Record
    number: int | None
    # It came without an id, so the file holds the game's very first state.
    born_here: bool


def import_archive(
    database: Database, archive: Archive, into: Table | None = None, *, ask: bool = False
) -> Outcome:
    """Without `into`, the games make a new table. With `ask`, conflicts are stored."""
    run = _Import(database, archive, ask=ask)
    try:
        table = run.add(run.merge_into(into) if into else run.games, into)
    except Outage as outage:
        if not (run.fates[Result.MERGED] or run.disputed or run.restored):
            raise
        full = outage.fault in (Unavailable.DISK_FULL, Unavailable.DISK_ERROR)
        fault = Unavailable.IMPORT_DISK_FULL if full else Unavailable.IMPORT_STOPPED
        raise Refusal(fault, found=run.fates.total(), expected=len(run.games)) from outage
    merged, unchanged = run.fates[Result.MERGED], run.fates[Result.UNCHANGED]
    table = tables.find(database, table.key)
    return Outcome(table, run.added, merged, unchanged, run.disputed, run.renumbered, run.restored)


def summary_of(done: Outcome) -> str:
    further = {"renumbered": done.renumbered, "restored": done.restored}
    counts = done.added, done.merged, done.unchanged
    return import_summary(*counts, waiting=len(done.disputed), **further)


class _Import:
    def __init__(self, database: Database, archive: Archive, *, ask: bool) -> None:
        self.database, self.archive, self.ask = database, archive, ask
        self.games = _games_in(archive)
        ids = {game.record.id or "" for game in self.games}
        stems = set(map(matching.stem_of, ids))
        self.peer = Peer(
            ids.__contains__, lambda uid: uid in ids or bool(matching.next_stems(uid) & stems)
        )
        self.fates, self.disputed = Counter[Result | None](), list[Disputed]()
        self.added = self.renumbered = self.restored = 0
        self.renamed = renames.Taken()

    def merge_into(self, table: Table) -> list[_FileGame]:
        """Returns the games that are new to the table."""
        with self.database.reading() as db:
            known = [bool(listing.number_of(db, table, game.record.id)) for game in self.games]
            for game in compress(self.games, known):
                _check_size(db, table, game.record)
        # Renames go first, since the players decide whether two new games are one.
        new = [self._reconciled(table, game) for game in compress(self.games, known)]
        if self.renamed or any(known):
            with self.database.writing() as db:
                renames.spread(db, table, self.renamed, self.peer)
                _take_name(db, table, self.archive)
        missed = {}
        if not all(known):
            with self.database.writing() as db:
                missed = renames.prepare_for_new(db, table, self.peer, self.archive.records)
        for game in compress(self.games, map(not_, known)):
            renamed = game._replace(record=names.applied(game.record, missed))
            new.append(self._reconciled(table, renamed))
        return [game for game in new if game]

    def _reconciled(self, table: Table, game: _FileGame) -> _FileGame | None:
        """In a short transaction of its own. Returns the game if the table does not have it."""
        with self.database.reading() as db:
            if game.born_here:
                found, theirs = games.by_uid(db, table, game.record.id), game.record
            else:
                found, theirs = matching.find(db, table, game.record, self.peer)
        if found is None:
            return game._replace(record=theirs)
        with self.database.writing() as db:
            stored = games.select(db, table, found.number, even_deleted=True)
            deleted = games.is_deleted(db, stored)
            theirs = copy_of(db, stored) if game.born_here else theirs
            if theirs.started == stored.record.started:
                # The same moment, perhaps written with another offset.
                theirs = replace(theirs, started=stored.record.started)
            incoming = Incoming(theirs, Source.FILE, deleted=False)
            done = reconcile(db, table, stored, incoming, ask=self.ask)
        self.restored += deleted
        self.fates[None if deleted and done.result is Result.UNCHANGED else done.result] += 1
        self.renamed |= renames.taken(stored, done.stored)
        if done.result is Result.CONFLICT:
            mine, parts = done.merge.record, done.merge.disputed
            wanted = merge(mine, theirs, Choice.THEIRS).record
            self.disputed.append(
                Disputed(stored.number, mine, theirs, wanted, parts, done.conflict)
            )
        return None

    def add(self, new: list[_FileGame], into: Table | None) -> Table:
        """All in one transaction."""
        archive = self.archive
        now = datetime.now((into or archive).zone or UTC).replace(microsecond=0)
        ready = {game.record.id: (game, _prepared(game, now)) for game in new}
        with self.database.writing() as db:
            table = into or tables.insert(db, archive.name, archive.zone, archive.renamed)
            # Another import may have added some of them meanwhile.
            uids = listing.numbers_by_uid(db, table)
            fresh = [
                (game, row)
                for uid, (game, row) in ready.items()
                if uid not in uids and not (game.born_here and listing.number_of(db, table, uid))
            ]
            numbers = new_games.add_all(db, table, [row for _, row in fresh])
            for game, row in fresh:
                listing.add_alias(db, table, row.uid, game.record.id if game.born_here else None)
        self.added = len(fresh)
        self.fates[Result.UNCHANGED] += len(new) - len(fresh)
        self.renumbered = sum(
            number != game.number
            for number, (game, _) in zip(numbers, fresh, strict=True)
            if game.number or (len(archive.records) > 1 and not game.born_here)
        )
        return table


def _prepared(game: _FileGame, now: datetime) -> new_games.NewGame:
    """The id that a game has from its content is only an alias, so two tables never share it."""
    record = replace(game.record, id=None) if game.born_here else game.record
    return new_games.prepare(record, now, game.number, complete=game.born_here)


def _check_size(db: Connection, table: Table, record: Record) -> None:
    """A file is refused before any of it is written."""
    stored = games.by_uid(db, table, record.id)
    if (
        stored
        and len(stored.game.players) == len(record.game.players)
        and len(stored.game.deals) + len(record.game.deals) > limits.DEALS_PER_GAME
    ):
        check_deal_count(len(merge(copy_of(db, stored), record).record.game.deals))


def _take_name(db: Connection, table: Table, archive: Archive) -> None:
    """The name that was given last stands. Version 2 did not note when a name was given."""
    own, theirs = tables.renamed_at(db, table), archive.renamed
    is_later = (own is None or theirs >= own) if theirs else not (own or table.name)
    if is_later and archive.name != table.name:
        tables.rename(db, table, archive.name, theirs)


def _other_id(*parts: object) -> str:
    return digest(parts, _ID_LENGTH)


def _games_in(archive: Archive) -> list[_FileGame]:
    """A game without an id is known by its content, and by how often the file repeats that."""
    seen, found = Counter[str](), []
    for record, number in zip_longest(archive.records, archive.numbers):
        uid = record.id or _other_id(write_record(record))
        own = replace(with_ids(record), id=_other_id(uid, seen[uid]) if seen[uid] else uid)
        seen[uid] += 1
        own = replace(own, lineage=_usable_lineage(own))
        found.append(_FileGame(own, number, born_here=record.id is None))
    return found


def _usable_lineage(record: Record) -> Lineage | None:
    lineage = record.lineage
    # If a player was added or removed by hand, the past is that of another game.
    if lineage is None or sorted(lineage.seats) != list(range(len(record.game.players))):
        return None
    if next(iter(lineage.versions), None) == name_part(0):
        return lineage
    # A tool has sorted the keys, whose order tells which deals an older copy has seen.
    order = (*new_lineage(record.game, complete=False).versions, *lineage.versions)
    return replace(
        lineage, versions={p: lineage.versions[p] for p in order if p in lineage.versions}
    )
