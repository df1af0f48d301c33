"""Deals typed on a phone, which may not have seen all that others have written.

A phone that is up to date has its deals written at once. For any other, its copy of the game is
worked out here, and reconciled with the stored one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from scorekeeper.faults import Stale
from scorekeeper.merge.added import Written, dealt_on
from scorekeeper.merge.lineage import after_change, content_of, digest
from scorekeeper.record import Record
from scorekeeper.rules.deal import Adjustment, Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Line, replay
from scorekeeper.rules.reseating import reseat_deal
from scorekeeper.rules.seating import Seating
from scorekeeper.storage import changes, games, lineages
from scorekeeper.storage.changes import Action
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import conflicts, corrections
from .conflicts import Conflict
from .copies import copy_of, lineage_of
from .reconcile import Incoming, Source, reconcile

_NO_WAIT = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class QueuedDeal:
    # With its id and its dealer.
    deal: Deal
    entered: datetime
    # It was corrected on the phone, and an earlier version may have been sent already.
    mends: bool = False


def rivals(
    database: Database, stored: StoredGame, revision: int, follows: str | None
) -> tuple[Line, ...]:
    """The deals at the end that are new to a phone which saw `revision` and then sent `follows`."""
    with database.reading() as db:
        return _rivals(db, stored, revision, follows)


def _rivals(
    db: Connection, stored: StoredGame, revision: int, follows: str | None
) -> tuple[Line, ...]:
    if revision >= stored.revision:
        return ()
    is_new: dict[str | None, bool] = {_standing_id(db, stored, follows): False}
    for change in changes.since(db, stored.id, revision):
        for game, new in ((change.before, False), (change.after, True)):
            for deal in game.deals:
                is_new.setdefault(deal.id, new)
    tail = takewhile(lambda line: is_new.get(line.outcome.deal.id), reversed(stored.score.lines))
    return tuple(line for line in tail if not _is_penalty(line.outcome.deal))[::-1]


def _is_penalty(deal: Deal) -> bool:
    """No other phone would enter it as its deal. But a deal may belong before the game's end."""
    return isinstance(deal, Adjustment) and not deal.ends


def _standing_id(db: Connection, stored: StoredGame, deal_id: str | None) -> str | None:
    """The deal's id on the sheet, which is its twin's if another phone wrote it too."""
    lineage, _ = lineages.load(db, stored.id)
    return lineage.twins.get(deal_id or "", deal_id) if lineage else deal_id


def _is_known(db: Connection, stored: StoredGame, deal_id: str | None) -> bool:
    if stored.score.line_of(deal_id) or changes.first_of_deal(db, stored.id, deal_id):
        return True
    return lineages.mentions(db, stored.id, deal_id)


def is_known(database: Database, stored: StoredGame, deal_id: str) -> bool:
    with database.reading() as db:
        return _is_known(db, stored, deal_id)


def twin_written(
    database: Database, stored: StoredGame, line: Line, deal: Deal, since: datetime
) -> Line | None:
    """The `line`, if the deal is the same again and that was written since then."""
    last = Written.of(line.outcome, range(len(stored.game.players)))
    if (again := Written.scored(deal, line.outcome.seating, stored.game)) and last.same_as(again):
        with database.reading() as db:
            added = changes.first_of_deal(db, stored.id, last.id)
        return line if added and added.action is Action.ADD and added.at >= since else None
    return None


def deliver(
    database: Database,
    table: Table,
    read_against: StoredGame,
    revision: int,
    follows: str | None,
    queue: Sequence[QueuedDeal],
) -> int | None:
    """Afterwards the server has them all. Returns the id of the conflict, if some wait in one."""
    with database.writing() as db:
        stored = games.select(db, table, read_against.number, even_deleted=True)
        if stored.game.players != read_against.game.players:
            raise Refusal(Stale.PLAYERS)
        return apply(db, table, stored, revision, follows, queue)


def apply(
    db: Connection,
    table: Table,
    stored: StoredGame,
    revision: int,
    follows: str | None,
    queue: Sequence[QueuedDeal],
) -> int | None:
    new: list[QueuedDeal] = []
    conflict = None
    for queued in queue:
        deal = queued.deal
        if not _is_known(db, stored, deal.id):
            new.append(queued)
        elif queued.mends:
            late = replace(deal, id=_standing_id(db, stored, deal.id))
            outcome = corrections.apply_late(db, table, stored, late, queued.entered)
            stored, follows, conflict = outcome.stored, deal.id, outcome.conflict or conflict
        elif _is_retry(db, stored, deal):
            follows = deal.id
        else:
            # An old form, sent again with other numbers.
            other = replace(deal, id=digest([deal.id, content_of(deal)], 16))
            new += [] if _is_known(db, stored, other.id) else [replace(queued, deal=other)]
    return (_add(db, table, stored, revision, follows, new) if new else None) or conflict


def _add(
    db: Connection,
    table: Table,
    stored: StoredGame,
    revision: int,
    follows: str | None,
    new: list[QueuedDeal],
) -> int | None:
    if conflict := _own_conflict(db, table, stored, {follows, *(queued.deal.id for queued in new)}):
        theirs = _extended(conflict, new)
    else:
        unseen = _rivals(db, stored, revision, follows)
        is_open = not unseen and not games.is_deleted(db, stored)
        written = []
        while new and is_open and stored.score.winner is None:
            written.append(new.pop(0))
            game = replace(stored.game, deals=(*stored.game.deals, written[-1].deal))
            stored = games.commit(db, table, stored, game, Action.ADD, written[-1].deal.id)
        _note_times(db, stored, written)
        if not new:
            return None
        theirs = _phones_copy(copy_of(db, stored), unseen, new)
    return reconcile(db, table, stored, Incoming(theirs, Source.OUTBOX)).conflict


def _note_times(db: Connection, stored: StoredGame, written: Sequence[QueuedDeal]) -> None:
    """The history says when a deal arrived, but a merge orders deals by when they were typed."""
    recent = datetime.now(UTC) - _NO_WAIT
    if times := {each.deal.id or "": each.entered for each in written if each.entered < recent}:
        lineage = lineage_of(copy_of(db, stored))
        lineage = replace(lineage, written={**lineage.written, **times})
        lineages.save(db, stored.id, stored.revision, lineage)


def _own_conflict(
    db: Connection, table: Table, stored: StoredGame, ids: set[str | None]
) -> Conflict | None:
    """The open conflict in which one of these deals waits."""
    found = conflicts.of_game(db, table, stored)
    return next((c for c in found if any(deal.id in ids for deal in c.merged().offered)), None)


def _is_retry(db: Connection, stored: StoredGame, deal: Deal) -> bool:
    added = changes.first_of_deal(db, stored.id, deal.id)
    if added is None or added.action is not Action.ADD:
        return True
    line, first = stored.score.line_of(deal.id), added.after.deals[0]
    versions = (first, line.outcome.deal) if line else (first,)
    return any(replace(deal, dealer=version.dealer) == version for version in versions)


def _with_queued(copy: Record, deals: Sequence[Deal], queue: Sequence[QueuedDeal]) -> Record:
    game, lineage = replace(copy.game, deals=tuple(deals)), copy.lineage
    for queued in queue:
        lineage = lineage and after_change(
            lineage, replace(game, deals=(queued.deal,)), at=queued.entered
        )
    return replace(copy, score=replay(game, check_sums=False), lineage=lineage)


def _phones_copy(mine: Record, unseen: Sequence[Line], queue: Sequence[QueuedDeal]) -> Record:
    """The game as it is here, with the phone's deals in the place of those that it has not seen."""
    deals, lineage = list(mine.game.deals), mine.lineage
    place = slice(unseen[0].number - 1, unseen[-1].number) if unseen else slice(len(deals), None)
    if lineage:
        unknown = {deal.id for deal in deals[place]}
        known = {part: past for part, past in lineage.versions.items() if part not in unknown}
        twins = {lost: kept for lost, kept in lineage.twins.items() if kept not in unknown}
        lineage = replace(lineage, versions=known, twins=twins)
    deals[place] = [queued.deal for queued in queue]
    return _with_queued(replace(mine, lineage=lineage), deals, queue)


def _extended(conflict: Conflict, queue: Sequence[QueuedDeal]) -> Record:
    """The phone's copy that is waiting, with further deals or new versions of its own."""
    mine, theirs = conflict.mine.lineage, conflict.theirs.lineage
    # Unless the phone named a dealer, it got the one whose turn it is without the waiting deals.
    unnamed = queue[0].deal.dealer == conflict.merged().offered[0].dealer
    if mine and theirs:
        order = [mine.seats.index(first) for first in theirs.seats]
        queue = [replace(each, deal=reseat_deal(each.deal, order)) for each in queue]
    deals = {deal.id: deal for deal in conflict.theirs.game.deals}
    further = [queued.deal for queued in queue if queued.deal.id not in deals]
    deals |= {queued.deal.id: queued.deal for queued in queue}
    if unnamed:
        deals |= {deal.id: deal for deal in _in_turn(further, conflict.theirs)}
    return _with_queued(conflict.theirs, list(deals.values()), queue)


def _in_turn(deals: Sequence[Deal], after: Record) -> list[Deal]:
    players = len(after.game.players)
    scored = (Written.scored(d, Seating(players, d.dealer or 0), after.game) for d in deals)
    moved = dealt_on([each for each in scored if each], after.score.next_seating, after.game)
    return [each.deal for each in moved]
