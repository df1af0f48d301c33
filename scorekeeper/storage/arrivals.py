"""New deals from a phone, which may not have seen all that others have written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from scorekeeper.faults import Stale
from scorekeeper.merge import merge, noted
from scorekeeper.merge.added import Written, dealt_on
from scorekeeper.merge.parts import content_of, digest
from scorekeeper.record import Record
from scorekeeper.rules.deal import Adjustment, Deal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Line, replay
from scorekeeper.rules.mending import reseat_deal
from scorekeeper.rules.seating import Seating

from . import changes, choices, copies, games
from .changes import Action
from .choices import Waiting
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


@dataclass(frozen=True, slots=True)
class Arrival:
    # With its id and its dealer.
    deal: Deal
    entered: datetime
    # It was corrected on the phone, where an earlier version may have slipped out already.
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
    # A penalty is no rival: no other phone would enter it as its deal.
    return tuple(line for line in tail if not isinstance(line.outcome.deal, Adjustment))[::-1]


def _standing_id(db: Connection, stored: StoredGame, deal_id: str | None) -> str | None:
    lineage, _ = copies.kept_lineage(db, stored.id)
    return lineage.twins.get(deal_id or "", deal_id) if lineage else deal_id


def _is_known(db: Connection, stored: StoredGame, deal_id: str | None) -> bool:
    if stored.score.line_of(deal_id) or changes.first_of_deal(db, stored.id, deal_id):
        return True
    lineage, _ = copies.kept_lineage(db, stored.id)
    return lineage is not None and (deal_id in lineage.versions or deal_id in lineage.twins)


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


def take_in(
    database: Database,
    table: Table,
    read_against: StoredGame,
    revision: int,
    follows: str | None,
    arrivals: Sequence[Arrival],
) -> int | None:
    """Afterwards the server has them all. Returns the id of the choice, if some wait for one."""
    with database.writing() as db:
        stored = games.select(db, table, read_against.number, even_deleted=True)
        if stored.game.players != read_against.game.players:
            raise Refusal(Stale.PLAYERS)
        return arrive(db, table, stored, revision, follows, arrivals)


def arrive(
    db: Connection,
    table: Table,
    stored: StoredGame,
    revision: int,
    follows: str | None,
    arrivals: Sequence[Arrival],
) -> int | None:
    new: list[Arrival] = []
    for arrival in arrivals:
        deal = arrival.deal
        if not _is_known(db, stored, deal.id):
            new.append(arrival)
        elif arrival.mends:
            stored, follows = _mended(db, table, stored, deal), deal.id
        elif _is_retry(db, stored, deal):
            follows = deal.id
        else:
            # An old form, sent again with other numbers.
            other = replace(deal, id=digest([deal.id, content_of(deal)], 16))
            new += [] if _is_known(db, stored, other.id) else [replace(arrival, deal=other)]
    if not new:
        return None
    own = {follows, *(arrival.deal.id for arrival in new)}
    for waiting in choices.of_game(db, stored):
        if any(deal.id in own for deal in waiting.merged().offered):
            return _merge_in(db, table, stored, _extended(waiting, new), waiting)
    unseen = _rivals(db, stored, revision, follows)
    while new and not unseen and stored.score.winner is None and not games.is_deleted(db, stored):
        deal = new.pop(0).deal
        game = replace(stored.game, deals=(*stored.game.deals, deal))
        stored = games.commit(db, table, stored, game, Action.ADD, deal.id)
    if not new:
        return None
    return _merge_in(db, table, stored, _phones_copy(copies.copy_of(db, stored), unseen, new), None)


def _is_retry(db: Connection, stored: StoredGame, deal: Deal) -> bool:
    added = changes.first_of_deal(db, stored.id, deal.id)
    if added is None or added.action is not Action.ADD:
        return True
    line, first = stored.score.line_of(deal.id), added.after.deals[0]
    versions = (first, line.outcome.deal) if line else (first,)
    return any(replace(deal, dealer=version.dealer) == version for version in versions)


def _mended(db: Connection, table: Table, stored: StoredGame, deal: Deal) -> StoredGame:
    deal_id = _standing_id(db, stored, deal.id)
    deals = tuple(replace(deal, id=deal_id) if d.id == deal_id else d for d in stored.game.deals)
    if deals == stored.game.deals:
        return stored
    return games.commit(
        db, table, stored, replace(stored.game, deals=deals), Action.CORRECT, deal_id
    )


def _with_arrivals(copy: Record, deals: Sequence[Deal], arrivals: Sequence[Arrival]) -> Record:
    game, lineage = replace(copy.game, deals=tuple(deals)), copy.lineage
    for arrival in arrivals:
        lineage = lineage and noted(
            lineage, replace(game, deals=(arrival.deal,)), at=arrival.entered
        )
    return replace(copy, score=replay(game, check_sums=False), lineage=lineage)


def _phones_copy(mine: Record, unseen: Sequence[Line], arrivals: Sequence[Arrival]) -> Record:
    """The game as it is here, with the phone's deals in the place of those that it has not seen."""
    deals, lineage = list(mine.game.deals), mine.lineage
    place = slice(unseen[0].number - 1, unseen[-1].number) if unseen else slice(len(deals), None)
    if lineage:
        unknown = {deal.id for deal in deals[place]}
        known = {part: past for part, past in lineage.versions.items() if part not in unknown}
        twins = {lost: kept for lost, kept in lineage.twins.items() if kept not in unknown}
        lineage = replace(lineage, versions=known, twins=twins)
    deals[place] = [arrival.deal for arrival in arrivals]
    return _with_arrivals(replace(mine, lineage=lineage), deals, arrivals)


def _extended(waiting: Waiting, arrivals: Sequence[Arrival]) -> Record:
    """The phone's copy that is waiting, with further deals or new versions of its own."""
    mine, theirs = waiting.mine.lineage, waiting.theirs.lineage
    # Unless the phone named a dealer, it got the one whose turn it is without the waiting deals.
    unnamed = arrivals[0].deal.dealer == waiting.merged().offered[0].dealer
    if mine and theirs:
        order = [mine.seats.index(first) for first in theirs.seats]
        arrivals = [replace(each, deal=reseat_deal(each.deal, order)) for each in arrivals]
    deals = {deal.id: deal for deal in waiting.theirs.game.deals}
    further = [arrival.deal for arrival in arrivals if arrival.deal.id not in deals]
    deals |= {arrival.deal.id: arrival.deal for arrival in arrivals}
    if unnamed:
        deals |= {deal.id: deal for deal in _in_turn(further, waiting.theirs)}
    return _with_arrivals(waiting.theirs, list(deals.values()), arrivals)


def _in_turn(deals: Sequence[Deal], after: Record) -> list[Deal]:
    players = len(after.game.players)
    scored = (Written.scored(d, Seating(players, d.dealer or 0), after.game) for d in deals)
    moved = dealt_on([each for each in scored if each], after.score.next_seating, after.game)
    return [each.deal for each in moved]


def _merge_in(
    db: Connection, table: Table, stored: StoredGame, theirs: Record, waiting: Waiting | None
) -> int | None:
    """What is disputed, or comes after the end of the game, waits for a person."""
    mine = copies.copy_of(db, stored)
    merged = merge(mine, theirs)
    if not merged.disputed and not games.is_deleted(db, stored):
        uncounted = {ln.outcome.deal.id for ln in merged.record.score.lines if not ln.counted}
        late = uncounted & {deal.id for deal in merged.offered}
        in_time = merge(mine, _without(theirs, late)) if late else merged
        if not in_time.disputed:
            stored = copies.write_merge(db, table, stored, in_time.record)
        if not late:
            if waiting:
                choices.remove(db, table, waiting)
            return None
    if waiting:
        return choices.renew(db, table, waiting, theirs)
    return choices.put(db, table, stored, theirs)


def _without(copy: Record, ids: set[str | None]) -> Record:
    """As it was before those deals were entered."""
    game = replace(copy.game, deals=tuple(deal for deal in copy.game.deals if deal.id not in ids))
    lineage = copy.lineage and replace(
        copy.lineage, versions={p: v for p, v in copy.lineage.versions.items() if p not in ids}
    )
    return replace(copy, score=replay(game, check_sums=False), lineage=lineage)
