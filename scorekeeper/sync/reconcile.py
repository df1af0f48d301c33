"""The one policy for a stored game and an incoming copy of it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper.merge import Merge, merge
from scorekeeper.merge.records import with_new_names
from scorekeeper.record import Record
from scorekeeper.rules.game import replay
from scorekeeper.storage import games, listing, people
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import conflicts, matching, names
from .copies import copy_of, write_merge


class Source(StrEnum):
    # Deals that were typed on a phone.
    OUTBOX = auto()
    FILE = auto()
    # The two ends of a kept table.
    CLIENT = auto()
    SERVER = auto()


class Result(StrEnum):
    UNCHANGED = auto()
    MERGED = auto()
    CONFLICT = auto()


@dataclass(frozen=True, slots=True)
class Incoming:
    record: Record
    source: Source
    # Whether the game is deleted in that copy. None if the copy does not say.
    deleted: bool | None = None
    # The history's name for the change, if it is a known one and not just a merge.
    change: tuple[Action, str | None] | None = None


class Outcome(NamedTuple):
    result: Result
    # The game as it is afterwards.
    stored: StoredGame
    merge: Merge
    # The id of the conflict that waits for a person, if one was stored.
    conflict: int | None = None


def reconcile(
    db: Connection, table: Table, stored: StoredGame, incoming: Incoming, *, ask: bool = True
) -> Outcome:
    """Merges the copy into the stored game, or finds a conflict and leaves the game as it is.

    With `ask`, the conflicting copy is stored until a person resolves the conflict. Only its new
    names do not wait, as a player would have two names while the table's other games take them.
    """
    mine, theirs = copy_of(db, stored), incoming.record
    merged = merge(mine, renamed := names.caught_up(db, table, mine, theirs))
    synced = incoming.source in (Source.CLIENT, Source.SERVER)
    if synced and conflicts.would_answer_again(db, stored, theirs, merged):
        return Outcome(Result.CONFLICT, stored, merged)
    listing.add_alias(db, table, mine.id, theirs.id)
    if incoming.deleted is False:
        games.mark_deleted(db, table, stored, deleted=False)
    late = _too_late(db, stored, merged) if incoming.source is Source.OUTBOX else set()
    in_time = merge(mine, _without(theirs, late)) if late else merged
    written = stored
    if not (merged.disputed or in_time.disputed):
        written = write_merge(db, table, stored, in_time.record, incoming.change, synced=synced)
        _follow_deletion(db, table, stored, written, incoming)
    elif ask:
        written = write_merge(db, table, stored, _named(db, table, mine, renamed), synced=synced)
    if merged.disputed or late:
        deals = (
            sum(bool(each.theirs) for each in merged.questions) if merged.disputed else len(late)
        )
        conflict = (
            conflicts.put(db, table, written, theirs, incoming.source, deals) if ask else None
        )
        if conflict and incoming.source is Source.OUTBOX:
            # A phone that keeps the table then sends the game, and the question with it.
            written = replace(written, stamp=listing.restamp(db, written.id))
        return Outcome(Result.CONFLICT, written, merged, conflict)
    before = mine.lineage if written.revision != stored.revision else None
    for each in conflicts.of_game(db, table, written):
        conflicts.close_if_agreed(db, table, each, before)
    return Outcome(Result.UNCHANGED if written is stored else Result.MERGED, written, merged)


def _named(db: Connection, table: Table, mine: Record, theirs: Record) -> Record:
    """What may turn out to be another game gives only renames that the table has had already."""
    named = with_new_names(mine, theirs)
    new = {(a, b) for a, b in zip(mine.game.players, named.game.players, strict=True) if a != b}
    if new and matching.may_be_two(mine, theirs):
        new -= {(old, name) for _, old, name in people.renames(db, table)}
        return mine if new else named
    return named


def _too_late(db: Connection, stored: StoredGame, merged: Merge) -> set[str | None]:
    """New deals that would not count, because the game is over or deleted. A person is asked."""
    new = {deal.id for deal in merged.offered}
    if games.is_deleted(db, stored):
        return new
    return new & {line.outcome.deal.id for line in merged.record.score.lines if not line.counted}


def _without(copy: Record, ids: set[str | None]) -> Record:
    """The copy as it was before those deals were entered."""
    game = replace(copy.game, deals=tuple(deal for deal in copy.game.deals if deal.id not in ids))
    lineage = copy.lineage and replace(
        copy.lineage, versions={p: v for p, v in copy.lineage.versions.items() if p not in ids}
    )
    return replace(copy, score=replay(game, check_sums=False), lineage=lineage)


def _follow_deletion(
    db: Connection, table: Table, before: StoredGame, after: StoredGame, incoming: Incoming
) -> None:
    """A game stays deleted only if whoever deleted it had seen all of it."""
    if incoming.deleted and after.game == incoming.record.game:
        games.mark_deleted(db, table, after, deleted=True)
    elif after.revision != before.revision:
        games.mark_deleted(db, table, after, deleted=False)
