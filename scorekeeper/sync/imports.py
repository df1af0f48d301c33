"""Importing a file into a table: new games are added, and known ones are reconciled."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Literal, NamedTuple

from scorekeeper import limits
from scorekeeper.merge import Choice, merge
from scorekeeper.merge.lineage import STARTED, digest, name_part, new_lineage, with_ids
from scorekeeper.record import Archive, Record, write_record
from scorekeeper.record.lineage import Lineage
from scorekeeper.record.reading import check_deal_count
from scorekeeper.storage import games, listing, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import new_games
from .copies import copy_of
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
    now = datetime.now((into or archive).zone or UTC).replace(microsecond=0)
    new, known = [], []
    for game in _games_in(archive):
        with database.reading() as db:
            game, is_known = _matched(db, into, game) if into else (game, False)
        if is_known:
            known.append(game)
        else:
            ready = new_games.prepare(game.record, now, game.number, complete=game.born_here)
            new.append((game, ready))
    with database.writing() as db:
        table = into or tables.insert(db, archive.name, archive.zone)
        # Another import may have added some of them meanwhile.
        uids, unique = listing.numbers_by_uid(db, table), {}
        for game, ready in new:
            if ready.uid in uids or ready.uid in unique:
                known.append(game)
            else:
                unique[ready.uid] = game, ready
        numbers = new_games.add_all(db, table, [ready for _, ready in unique.values()])
    fates = [_reconciled(database, table, game, ask=ask) for game in known]
    return Outcome(
        tables.find(database, table.key),
        len(unique) + fates.count("added"),
        fates.count(Result.MERGED),
        fates.count(Result.UNCHANGED),
        [fate for fate in fates if isinstance(fate, Disputed)],
        sum(
            number != game.number
            for number, (game, _) in zip(numbers, unique.values(), strict=True)
            if game.number or (len(archive.records) > 1 and not game.born_here)
        ),
    )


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


def _matched(db: Connection, table: Table, game: _FileGame) -> tuple[_FileGame, bool]:
    """Under the id that it has in this table, and whether it is here already."""
    record = game.record
    if (stored := games.by_uid(db, table, record.id)) is None:
        return game, False
    players, other = len(record.game.players), None
    if players != len(stored.game.players):
        other = _other_id(record.id, players)
    elif record.started not in (None, stored.record.started):
        # Begun from the same file at another time. Once told apart, the two stay apart.
        apart = _other_id(record.id, str(record.started))
        if games.by_uid(db, table, apart) or not (
            record.lineage or _once_dated(db, stored, record)
        ):
            other = apart
    if other:
        return _matched(db, table, game._replace(record=replace(record, id=other)))
    if len(record.game.deals) + len(stored.game.deals) > limits.DEALS_PER_GAME:
        # A file is refused before any of it is written.
        merged = merge(copy_of(db, stored), record).record
        check_deal_count(len(merged.game.deals))
    return game, True


def _once_dated(db: Connection, stored: StoredGame, record: Record) -> bool:
    lineage = copy_of(db, stored).lineage
    dates = {version.digest for version in lineage.versions.get(STARTED, ())} if lineage else ()
    return record.started is not None and digest(record.started.isoformat()) in dates


def _reconciled(
    database: Database, table: Table, game: _FileGame, *, ask: bool
) -> Literal["added"] | Result | Disputed:
    """Each game has a short transaction of its own. A deleted one comes back."""
    with database.writing() as db:
        stored = games.by_uid(db, table, game.record.id)
        if stored is None:
            # The table was deleted meanwhile.
            return Result.UNCHANGED
        deleted = games.is_deleted(db, stored)
        theirs = copy_of(db, stored) if game.born_here else game.record
        if theirs.started == stored.record.started:
            # The same moment, perhaps written with another offset.
            theirs = replace(theirs, started=stored.record.started)
        done = reconcile(db, table, stored, Incoming(theirs, Source.FILE, deleted=False), ask=ask)
    if done.result is Result.CONFLICT:
        mine, parts = done.merge.record, done.merge.disputed
        wanted = merge(mine, theirs, Choice.THEIRS).record
        return Disputed(stored.number, mine, theirs, wanted, parts, done.conflict)
    return "added" if deleted and done.result is Result.UNCHANGED else done.result
