"""Making one table of two. A game that both hold is reconciled, and the others only move."""

from collections.abc import Sequence

from scorekeeper.faults import BadInput
from scorekeeper.record import Record
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import games, joins, listing, playing, stakes, sync_state, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.joins import GameRow
from scorekeeper.storage.tables import Table, new_id

from . import matching
from .copies import copy_of
from .matching import Peer
from .reconcile import Incoming, Source, reconcile


def join(database: Database, one: Table, other: Table) -> Table:
    """Returns the table that is left. It is the one with more games, so most numbers stay."""
    with database.writing() as db:
        for table in (one, other):
            tables.touch(db, table)
            if sync_state.of_table(db, table)["server_reach"]:
                raise Refusal(BadInput.JOIN_KEPT)
        if one.id == other.id:
            raise Refusal(BadInput.JOIN_ITSELF)
        into, source = sorted((one, other), key=lambda t: -len(listing.numbers_by_uid(db, t)))
        if source.name and not into.name:
            tables.rename(db, into, source.name, tables.renamed_at(db, source))
        stakes.take_if_later(db, into, stakes.select(db, source))
        rows = joins.rows_of(db, source)
        joins.note_links(db, source, into, rows)
        if _share_a_game(db, source, into, rows):
            _merge_copies(db, source, into, rows)
        joins.move_all(db, source, into)
        joins.renumber_old_renames(db, source, rows)
        return tables.select(db, into.key)


def _share_a_game(db: Connection, source: Table, into: Table, rows: Sequence[GameRow]) -> bool:
    """If not, neither is a copy of the other, and no game needs to be read."""
    return any(listing.number_of(db, into, uid) for uid in _ids(db, source, rows))


def _ids(db: Connection, table: Table, rows: Sequence[GameRow]) -> set[str]:
    uids = {row.uid for row in rows}
    return uids.union(*listing.aliases(db, table, uids).values())


def _merge_copies(db: Connection, source: Table, into: Table, rows: Sequence[GameRow]) -> None:
    own = {row.uid: row for row in joins.rows_of(db, into)}
    peer = Peer(has=_ids(db, source, rows).__contains__)
    for row in rows:
        if (number := _number_of_copy(db, source, into, row, own.get(row.uid), peer)) is None:
            continue
        twin = own.get(row.uid)
        if twin and twin.number == number and row.revision > twin.revision:
            # A game has one history, so the longer one is kept.
            joins.swap(db, twin.id, row.id)
        kept = games.select(db, into, number, even_deleted=True)
        _merge(db, into, kept, games.select(db, source, row.number, even_deleted=True))


def _number_of_copy(
    db: Connection, source: Table, into: Table, row: GameRow, same_id: GameRow | None, peer: Peer
) -> int | None:
    if same_id and joins.same_record(db, row.id, same_id.id):
        return same_id.number
    record = copy_of(db, games.select(db, source, row.number, even_deleted=True))
    found = matching.find(db, into, record, peer)[0] or _by_alias(db, source, into, record)
    if found and len(found.game.players) == len(record.game.players):
        return found.number
    if same_id:
        joins.set_uid(db, row.id, f"{matching.stem_of(row.uid)}-{new_id()[:8]}")
    return None


def _by_alias(db: Connection, source: Table, into: Table, record: Record) -> StoredGame | None:
    """Two games that began from the same file without an id have the same alias, even if empty."""
    for aliases in listing.aliases(db, source, [record.id or ""]).values():
        for alias in aliases:
            found = games.by_uid(db, into, alias)
            if found and (found.record.id == alias or matching.share_a_deal(found.record, record)):
                return found
    return None


def _merge(db: Connection, into: Table, kept: StoredGame, dropped: StoredGame) -> None:
    if not games.is_deleted(db, dropped):
        games.mark_deleted(db, into, kept, deleted=False)
    if kept.text != dropped.text:
        kept = reconcile(db, into, kept, Incoming(copy_of(db, dropped), Source.FILE)).stored
    if dropped.playing and not kept.playing and kept.game == dropped.game:
        playing.write(db, into, kept, dropped.playing)
    joins.fold(db, dropped.id, kept.id)
