"""Adding games to a table, whether they begin here or come from another copy."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import NamedTuple

from scorekeeper.merge.lineage import continued, new_lineage, up_to_date, with_ids
from scorekeeper.record import Record, encode, write_record
from scorekeeper.rules.game import Game, rematch, replay
from scorekeeper.storage import conflicts, games, lineages, listing, sync_state, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import matching
from .copies import copy_of, lineage_of

# Above it, the games that follow could run out of numbers.
_HIGHEST_NUMBER = 1_000_000


class NewGame(NamedTuple):
    """Ready to be stored. Other tables wait during a transaction, so the work is done before."""

    uid: str
    # The number that it would like to keep.
    number: int | None
    # None if its copy gave no date.
    started: datetime | None
    # Both as JSON.
    record: str
    lineage: str | None


def prepare(
    record: Record, now: datetime, number: int | None = None, *, complete: bool = False
) -> NewGame:
    """`complete` says that the record is the game's very first state."""
    uid = record.id or new_id()
    own = replace(with_ids(record), id=uid, started=record.started or now, lineage=None)
    # A game without deals has no past that its lineage could miss.
    lineage = record.lineage or new_lineage(own.game, complete=complete or not own.game.deals)
    text = lineages.to_text(up_to_date(lineage, own))
    return NewGame(uid, number, record.started, encode(write_record(own)), text)


def add_all(
    db: Connection, table: Table, new: Sequence[NewGame], *, current: bool = False
) -> list[int]:
    """Returns their numbers. Unless made `current`, a game older than the current one is not."""
    taken, wanted = set(listing.numbers_by_uid(db, table).values()), {}
    for each in new:
        _release(db, table, each.uid)
        if each.number and each.number <= _HIGHEST_NUMBER and each.number not in taken:
            wanted[each.uid] = each.number
            taken.add(each.number)
    further = count(max(taken, default=0) + 1)
    numbers = [wanted.get(each.uid) or next(further) for each in new]
    ranks = _ranks(db, table, new, None if current else _current_since(db, table))
    rows = (
        listing.Row(number, ranks[each.uid], each.uid, each.record, each.lineage)
        for number, each in zip(numbers, new, strict=True)
    )
    listing.insert_rows(db, table, rows)
    tables.touch(db, table)
    return numbers


def add(db: Connection, table: Table, record: Record, *, current: bool = False) -> StoredGame:
    (number,) = add_all(db, table, [prepare(record, table.now())], current=current)
    return games.select(db, table, number)


def _release(db: Connection, table: Table, uid: str) -> None:
    """The id may have been taken for another game's, and has now turned out to be its own."""
    if game_id := listing.drop_alias(db, table, uid):
        sync_state.forget_server_id(db, game_id)
        for conflict_id, waiting in conflicts.open_of_game(db, game_id).items():
            if waiting.theirs.id == uid:
                conflicts.delete(db, table, conflict_id)


def _current_since(db: Connection, table: Table) -> datetime | None:
    current = tables.select(db, table.key).latest_game
    return games.select(db, table, current).record.started if current else None


def _ranks(
    db: Connection, table: Table, new: Sequence[NewGame], since: datetime | None
) -> dict[str, int]:
    """Games dated `since` or later go above all others, and the rest below."""
    lowest, highest = listing.rank_range(db, table)
    below, above, now = count(lowest - len(new)), count(highest + 1), table.now()
    ranks = {}
    for each in sorted(new, key=lambda each: each.started or now):
        is_later = since is None or (each.started is not None and each.started >= since)
        ranks[each.uid] = next(above if is_later else below)
    return ranks


def start(database: Database, table: Table, game: Game, *, after: int | None = None) -> int:
    """Returns the game's number. If game `after` has been continued already, that game's."""
    with database.writing() as db:
        number = after or tables.select(db, table.key).latest_game
        earlier = games.select(db, table, number, even_deleted=True) if number else None
        if after and earlier and (later := matching.last_successor(db, table, earlier)):
            return later.number
        return add_next(db, table, game, earlier)


def add_next(db: Connection, table: Table, game: Game, after: StoredGame | None) -> int:
    record = Record(replay(game), matching.id_after(after))
    if after and set(after.game.players) == set(game.players):
        record = replace(record, lineage=continued(lineage_of(copy_of(db, after)), game))
    return add(db, table, record, current=True).number


def rematch_of(db: Connection, table: Table, stored: StoredGame) -> Game:
    """After a game that had only the deals left over from another, the agreed number is back."""
    game, first = rematch(stored.score), stored
    while (earlier := matching.gone_on_from(db, table, first)) and earlier.id < first.id:
        if earlier.score.deals_left != first.game.rules.most_deals:
            break
        first = earlier
    return replace(game, rules=replace(game.rules, most_deals=first.game.rules.most_deals))


def next_game(database: Database, table: Table, number: int) -> Game:
    with database.reading() as db:
        return rematch_of(db, table, games.select(db, table, number))


def go_on(database: Database, table: Table, number: int, revision: int, game: Game) -> StoredGame:
    """`game` has the totals of that revision. If another has continued it already, that one."""
    with database.writing() as db:
        earlier = games.select(db, table, number)
        if later := matching.gone_on_in(db, table, earlier):
            return later
        earlier.check_revision(revision)
        return games.select(db, table, add_next(db, table, game, earlier))
