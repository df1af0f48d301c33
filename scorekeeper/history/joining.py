"""Making one table of two. A game that both hold is merged, and the others only move."""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import datetime

from scorekeeper.faults import BadInput
from scorekeeper.record.archive import read_copy
from scorekeeper.record.facts import Kind
from scorekeeper.record.text import fold
from scorekeeper.record.values import evening_of, in_zone
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.summary import GameSummary
from scorekeeper.storage import facts, games, joins, kept, listing, stakes, summaries, tables
from scorekeeper.storage.changes import Action, Change
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.listing import Row
from scorekeeper.storage.tables import Table

from . import exports, imports, new_games, people
from .saving import Source, save


def join(one: Table, other: Table) -> Table:
    """Returns the table that is left. It is the one with more games, so most numbers stay."""
    if one.id == other.id:
        raise Refusal(BadInput.JOIN_ITSELF)
    if kept.contact(one).server_reach or kept.contact(other).server_reach:
        raise Refusal(BadInput.JOIN_KEPT)
    into, source = sorted((one, other), key=_size, reverse=True)
    # Until the last step both tables are whole, so an outage or a deal at either does no harm.
    rows = listing.rows(source)
    copies = {row: uid for row in rows if (uid := _id_of_copy(source, into, row))}
    if not copies:
        _part_namesakes(source, into)
    shared = {row: _merge(source, into, row, uid) for row, uid in copies.items()}
    merged = {row.uid for row in shared} | {stored.uid for stored in shared.values()}
    doubles = _double_results(source, into, merged)
    with source.writing(), into.writing():
        source = _move_the_rest(source, into, shared)
    continued = {row.continues for row in rows if row not in shared}
    for row in shared:
        if row.uid in continued:
            theirs = games.find(source, row.number, even_deleted=True)
            imports.follow_earlier_sheet(into, theirs.record)
        games.remove(source, row.id)
    tables.remove(source)
    for uid in doubles:
        if number := listing.number_of(into, uid):
            new_games.delete(into, number)
    return into.reloaded()


def _size(table: Table) -> tuple[int, int]:
    """Of two copies of one table, the one with the longer History stays."""
    rows = listing.rows(table)
    return len(rows), sum(row.revision for row in rows)


def _id_of_copy(source: Table, into: Table, row: Row) -> str | None:
    if copy := listing.by_uid(into, row.uid):
        return copy.uid
    for alias in listing.aliases_of(source, row.id):
        copy = listing.by_uid(into, alias)
        # Two games that began from one file are one only if that file had deals.
        if copy and (row.follows or _share_a_deal(source, row, copy)):
            return copy.uid
    return None


def _share_a_deal(source: Table, row: Row, copy: StoredGame) -> bool:
    own = games.find(source, row.number, even_deleted=True)
    return bool({deal.id for deal in own.game.deals} & {deal.id for deal in copy.game.deals})


def _double_results(source: Table, into: Table, merged: set[str]) -> list[str | None]:
    """The ids of results without deals, whose evening, totals and winner the other table has."""

    def finished(table: Table) -> list[GameSummary]:
        sheets = summaries.of_table(table)
        return [each for each in sheets if each.winner is not None and each.id not in merged]

    ours, doubles = defaultdict(list), []
    for sheet in finished(into):
        ours[_result(sheet, into)].append(sheet)
    for sheet in finished(source):
        if same := ours[_result(sheet, into)]:
            # At most one of the two goes.
            bare = [each for each in (sheet, same.pop()) if not (each.dealt or each.continues)]
            doubles += [bare[0].id] if bare else []
    return doubles


def _result(sheet: GameSummary, table: Table) -> Hashable:
    """Two tables often exist only because a name was once typed without its accents."""
    names = [fold(name) for name in sheet.players]
    evening = evening_of(sheet.started and in_zone(sheet.started, table.zone))
    return evening, frozenset(zip(names, sheet.totals, strict=True)), names[sheet.winner or 0]


def _part_namesakes(source: Table, into: Table) -> None:
    """Two tables' Annas have one id. If either was renamed, they go by their present names."""
    ours, theirs = facts.people(into), facts.people(source)
    shared = ours.facts.keys() & theirs.facts.keys()
    if not (parted := {each for each in shared if ours.name_of(each) != theirs.name_of(each)}):
        return
    for row in listing.rows(source):
        with source.writing(), into.writing():
            stored = games.find(source, row.number, even_deleted=True)
            others = {
                each: people.id_in_both(source, into, theirs.name_of(each))
                for each in stored.people
                if any(fact.subject in parted for fact in theirs.chain(each))
            }
            if others:
                save(source, stored, stored.content_with_others(others), Change(Action.PLAYER))
    facts.forget(source, Kind.PEOPLE, parted)


def _merge(source: Table, into: Table, row: Row, uid: str) -> StoredGame:
    """Returns the game that holds both."""
    copy = read_copy(exports.of_game(source, row.id))
    with into.writing():
        return imports.take(into, copy, uid, Source.FILE).stored


def _move_the_rest(source: Table, into: Table, shared: Mapping[Row, StoredGame]) -> Table:
    """The games get the next free numbers, and take their places by date."""
    their_facts = facts.of_table(source)
    facts.take(into, (fact for fact in their_facts if fact.kind is not Kind.STAKES))
    begun = [sheet.started for sheet in summaries.of_table(source) if sheet.started]
    stakes.keep_for(into.reloaded(), their_facts, begun)
    merged = {row.id: stored for row, stored in shared.items()}
    rows, staying = listing.rows(source), listing.rows(into)
    for row in rows:
        if row.id in merged and row not in shared:
            # It has changed since it was merged.
            merged[row.id] = _merge(source, into, row, merged[row.id].uid)
    coming = [row for row in rows if row.id not in merged]
    for number, row in enumerate(coming, listing.highest_number(into) + 1):
        joins.move(source, into, row, number)
    if coming:
        _rank_by_date(into, staying, coming)
    now_in = {row: merged.get(row.id, row).id for row in rows}
    return joins.hand_over_links(source, into, now_in)


def _rank_by_date(table: Table, *lists: list[Row]) -> None:
    """Each list keeps its own order."""

    def moment(row: Row) -> float:
        return datetime.fromisoformat(row.started).timestamp() if row.started else 0

    by_rank = (sorted(rows, key=lambda row: row.rank) for rows in lists)
    for rank, row in enumerate(heapq.merge(*by_rank, key=moment), 1):
        listing.set_rank(table, row.id, rank)
