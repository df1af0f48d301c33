"""Bringing games into a table: new ones are added, and known ones are merged.

Every other table waits during a transaction, so the work is done beforehand.
"""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, zip_longest
from typing import Literal, NamedTuple

from scorekeeper import limits
from scorekeeper.merge import Choice, identified, merge, present, started_lineage
from scorekeeper.merge.parts import STARTED, digest, name_part
from scorekeeper.record import Archive, Record, encode, write_record
from scorekeeper.record.lineage import Lineage, write_lineage
from scorekeeper.record.reading import check_deal_count

from . import choices, copies, games, tables
from .database import Connection, Database
from .games import StoredGame
from .tables import Table

_ID_LENGTH = 32
# Above it, the games that follow could run out of numbers.
_HIGHEST_NUMBER = 1_000_000


class Imported(NamedTuple):
    table: Table
    added: int
    # Games that were here already: changed by the file's copy, or left as they are.
    continued: int
    kept: int


class Disputed(NamedTuple):
    number: int
    mine: Record
    theirs: Record
    # The game if the file had its way.
    wanted: Record
    parts: frozenset[str]
    # The id of the choice that waits, if one was stored.
    choice: int | None


class Outcome(NamedTuple):
    table: Table
    added: int
    merged: int
    unchanged: int
    disputed: list[Disputed]
    # Added games whose number was taken, or is missing from a file of several.
    renumbered: int


class _Incoming(NamedTuple):
    # With its id, and an id for each deal.
    record: Record
    number: int | None
    # It came without an id, so the file holds the game's very first state.
    born_here: bool


class _NewGame(NamedTuple):
    game: _Incoming
    started: datetime
    text: str
    lineage: str


def import_archive(database: Database, archive: Archive, into: Table | None = None) -> Imported:
    """Without `into`, the games make a new table. A disputed game is left as it is."""
    done = bring_in(database, archive, into, ask=False)
    return Imported(done.table, done.added, done.merged, done.unchanged + len(done.disputed))


def bring_in(database: Database, archive: Archive, into: Table | None, *, ask: bool) -> Outcome:
    """With `ask`, the file's copy of a disputed game is stored to wait for a choice."""
    now = datetime.now((into or archive).zone or UTC).replace(microsecond=0)
    new, known = [], []
    for game in _incoming(archive):
        with database.reading() as db:
            game, is_known = _matched(db, into, game) if into else (game, False)
        if is_known:
            known.append(game)
        else:
            new.append(_prepared(game, now))
    with database.writing() as db:
        table = into or tables.insert(db, archive.name, archive.zone)
        tables.touch(db, table)
        unique = {}
        # Another import may have been quicker.
        uids = games.numbers_by_uid(db, table)
        for each in new:
            if each.game.record.id in uids or each.game.record.id in unique:
                known.append(each.game)
            else:
                unique[each.game.record.id] = each
        new = list(unique.values())
        numbers = _add(db, table, new, set(uids.values()))
    fates = [_merge_in(database, table, game, ask=ask) for game in known]
    return Outcome(
        tables.find(database, table.key),
        len(new) + fates.count("added"),
        fates.count("merged"),
        fates.count("unchanged"),
        [fate for fate in fates if isinstance(fate, Disputed)],
        sum(
            number != each.game.number
            for number, each in zip(numbers, new, strict=True)
            if each.game.number or (len(archive.records) > 1 and not each.game.born_here)
        ),
    )


def _other_id(*parts: object) -> str:
    return digest(parts, _ID_LENGTH)


def _incoming(archive: Archive) -> list[_Incoming]:
    """A game without an id is known by its content, and by how often the file repeats that."""
    seen, found = Counter[str](), []
    for record, number in zip_longest(archive.records, archive.numbers):
        uid = record.id or _other_id(write_record(record))
        own = replace(identified(record), id=_other_id(uid, seen[uid]) if seen[uid] else uid)
        seen[uid] += 1
        own = replace(own, lineage=_usable_lineage(own))
        found.append(_Incoming(own, number, born_here=record.id is None))
    return found


def _usable_lineage(record: Record) -> Lineage | None:
    lineage = record.lineage
    # If a player was added or removed by hand, the past is that of another game.
    if lineage is None or sorted(lineage.seats) != list(range(len(record.game.players))):
        return None
    if next(iter(lineage.versions), None) == name_part(0):
        return lineage
    # A tool has sorted the keys, whose order tells which deals an older copy has seen.
    order = (*started_lineage(record.game, whole=False).versions, *lineage.versions)
    return replace(
        lineage, versions={p: lineage.versions[p] for p in order if p in lineage.versions}
    )


def _matched(db: Connection, table: Table, game: _Incoming) -> tuple[_Incoming, bool]:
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
        merged = merge(copies.copy_of(db, stored), record).record
        check_deal_count(len(merged.game.deals))
    return game, True


def _once_dated(db: Connection, stored: StoredGame, record: Record) -> bool:
    lineage = copies.copy_of(db, stored).lineage
    dates = {version.digest for version in lineage.versions.get(STARTED, ())} if lineage else ()
    return record.started is not None and digest(record.started.isoformat()) in dates


def _prepared(game: _Incoming, now: datetime) -> _NewGame:
    started = game.record.started or now
    record = replace(game.record, started=started, lineage=None)
    # A game without deals, such as the start page's, has no past to miss.
    whole = game.born_here or not record.game.deals
    lineage = present(game.record.lineage or started_lineage(record.game, whole=whole), record)
    return _NewGame(game, started, encode(write_record(record)), encode(write_lineage(lineage)))


def _add(db: Connection, table: Table, new: list[_NewGame], taken: set[int]) -> list[int]:
    """Returns the numbers that the games got."""
    kept = {}
    for each in new:
        if (number := each.game.number) and number <= _HIGHEST_NUMBER and number not in taken:
            kept[each.game.record.id] = number
            taken.add(number)
    further = count(max(taken, default=0) + 1)
    numbers = [kept.get(each.game.record.id) or next(further) for each in new]
    ranks = _ranks(db, table, new)
    games.insert_rows(
        db,
        table,
        (
            games.Row(number, ranks[each.game.record.id], each.game.record.id, *each[2:])
            for number, each in zip(numbers, new, strict=True)
        ),
    )
    return numbers


def _ranks(db: Connection, table: Table, new: list[_NewGame]) -> dict[str | None, int]:
    """Games that the file dates later than the current one go above all, and others below."""
    if not new:
        return {}
    current = tables.select(db, table.key).latest_game
    since = games.select(db, table, current).record.started if current else None
    lowest, highest = games.rank_range(db, table)
    below, above = count(lowest - len(new)), count(highest + 1)
    ranks = {}
    for each in sorted(new, key=lambda each: each.started):
        dated = each.game.record.started
        is_later = since is None or (dated is not None and dated > since)
        ranks[each.game.record.id] = next(above if is_later else below)
    return ranks


def _merge_in(
    database: Database, table: Table, game: _Incoming, *, ask: bool
) -> Literal["added", "merged", "unchanged"] | Disputed:
    """Each game has a short transaction of its own. A deleted one comes back."""
    while True:
        with database.reading() as db, db.atomic():
            stored = games.by_uid(db, table, game.record.id)
            if stored is None:
                # The table was deleted meanwhile.
                return "unchanged"
            mine, deleted = copies.copy_of(db, stored), games.is_deleted(db, stored)
        theirs = mine if game.born_here else game.record
        if theirs.started == mine.started:
            # The same moment, perhaps written with another offset.
            theirs = replace(theirs, started=mine.started)
        merged = merge(mine, theirs)
        choice, written = None, stored
        news = write_record(merged.record) != write_record(mine)
        if deleted or (ask if merged.disputed else news):
            with database.writing() as db:
                if games.select(db, table, stored.number, even_deleted=True).stamp != stored.stamp:
                    continue
                tables.touch(db, table)
                db.execute("UPDATE games SET deleted = 0 WHERE id = ?", (stored.id,))
                if not merged.disputed:
                    written = copies.write_merge(db, table, stored, merged.record)
                elif ask:
                    choice = choices.put(db, table, stored, theirs)
        if merged.disputed:
            wanted = merge(mine, theirs, Choice.THEIRS).record
            return Disputed(stored.number, mine, theirs, wanted, merged.disputed, choice)
        if written.stamp != stored.stamp:
            return "merged"
        return "added" if deleted else "unchanged"
