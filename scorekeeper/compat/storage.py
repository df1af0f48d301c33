"""Functions that `scorekeeper.storage` had in a release, with the arguments that they had."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.faults import Stale
from scorekeeper.merge import Choice, declining
from scorekeeper.record import Archive, Record
from scorekeeper.record.decoding import Json
from scorekeeper.record.text import person
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import changes, games, people, tables
from scorekeeper.storage import conflicts as rows
from scorekeeper.storage.changes import About, Action, Change, Role
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id
from scorekeeper.sync import (
    conflicts,
    copies,
    imports,
    leftovers,
    matching,
    new_games,
    outbox,
    server,
)
from scorekeeper.sync.conflicts import Conflict
from scorekeeper.sync.outbox import QueuedDeal


def take_in(
    database: Database,
    table: Table,
    read_against: StoredGame,
    revision: int,
    follows: str | None,
    arrivals: Sequence[QueuedDeal],
) -> int | None:
    return outbox.deliver(database, table, read_against, revision, follows, arrivals)


def arrive(
    db: Connection,
    table: Table,
    stored: StoredGame,
    revision: int,
    follows: str | None,
    arrivals: Sequence[QueuedDeal],
) -> int | None:
    return outbox.apply(db, table, stored, revision, follows, arrivals)


def asks_again(db: Connection, stored: StoredGame) -> bool:
    return rows.has_undone_answer(db, stored.id)


def close_if_agreed(db: Connection, table: Table, waiting: Conflict) -> bool:
    return conflicts.close_if_agreed(db, table, waiting)


def of_game(db: Connection, stored: StoredGame) -> list[Conflict]:
    query = "SELECT key FROM tables WHERE id = (SELECT table_id FROM games WHERE id = ?)"
    table = tables.select(db, db.execute(query, (stored.id,)).fetchone()[0])
    return conflicts.of_game(db, table, stored)


def remove(db: Connection, table: Table, waiting: Conflict) -> None:
    rows.delete(db, table, waiting.id)


def renew(db: Connection, table: Table, waiting: Conflict, theirs: Record) -> int:
    rows.update(db, table, waiting.id, rows.Waiting(theirs))
    return waiting.id


def select(db: Connection, table: Table, choice_id: int) -> Conflict:
    return conflicts.select(db, table, choice_id)


def settle(db: Connection, table: Table, waiting: Conflict, choice: Choice | None) -> StoredGame:
    merged = waiting.merged(choice).record if choice else declining(waiting.mine, waiting.theirs)
    return conflicts.close(db, table, waiting, merged)


def successor(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    return matching.last_successor(db, table, stored)


def can_move(db: Connection, table: Table, waiting: Conflict) -> bool:
    stored = waiting.stored
    if not waiting.merged().offered:
        return False
    if later := successor(db, table, stored):
        return set(later.game.players) == set(stored.game.players)
    return stored.score.winner is not None or games.is_deleted(db, stored)


def move(db: Connection, table: Table, waiting: Conflict) -> tuple[int, int | None]:
    if not can_move(db, table, waiting):
        raise Refusal(Stale.REVISION)
    merged, stored = waiting.merged(Choice.THEIRS), settle(db, table, waiting, None)
    return leftovers.move(db, table, stored, merged.record, {d.id or "" for d in merged.offered})


def take(database: Database, table: Table, sent: server.Sent) -> None:
    client = server.Client({sent.record.id or "": None})
    for refusal in server.apply_all(database, table, {0: sent}, client).refused.values():
        if refusal.fault is not Stale.PLAYER_COUNT:
            raise refusal


def table_for_phone(database: Database, table: Table, known: Json) -> Json:
    return server.answer(database, table, server.Client(known))


def describe(db: Connection, table: Table, stored: StoredGame, record: Record) -> StoredGame:
    about = About(record.started, record.note)
    return games.commit(db, table, stored, stored.game, Action.ABOUT, about=about)


def write_merge(
    db: Connection,
    table: Table,
    stored: StoredGame,
    merged: Record,
    *,
    always: bool = False,
    live: bool = False,
) -> StoredGame:
    return copies.write_merge(db, table, stored, merged, always=always, synced=live)


def insert(db: Connection, table: Table, record: Record) -> int:
    return new_games.add(db, table, record, current=True).number


def unseen(database: Database, stored: StoredGame, revision: int, own: str | None) -> list[Change]:
    """What a writer has not seen, who saw `revision` and since then sent the deal `own`."""
    with database.reading() as db:
        if sent := own and changes.first_of_deal(db, stored.id, own):
            revision = max(revision, sent.revision)
        found = changes.since(db, stored.id, revision)
    return [change for change in found if change.revision <= stored.revision]


class Imported(NamedTuple):
    table: Table
    added: int
    # Games that were here already: changed by the file's copy, or left as they are.
    continued: int
    kept: int


def import_archive(database: Database, archive: Archive, into: Table | None = None) -> Imported:
    done = imports.import_archive(database, archive, into)
    return Imported(
        done.table, done.added + done.restored, done.merged, done.unchanged + len(done.disputed)
    )


def playing_in(db: Connection, table: Table, numbers: Iterable[int], name: str) -> list[StoredGame]:
    each = (games.select(db, table, number, even_deleted=True) for number in numbers)
    return [stored for stored in each if person(name) in map(person, stored.game.players)]


def rename_in(
    db: Connection, table: Table, found: list[StoredGame], old: str, new: str, *also: int
) -> None:
    """`also` are games that the caller renames itself, and they are left alone."""
    chosen = (people.Company(s.id, s.number, s.game.players) for s in found if s.number not in also)
    people.apply_rename(db, table, dict.fromkeys(chosen, Role.DO), {old: new}, new_id())


def up_to(database: Database, table: Table, stored: StoredGame, most: int) -> Iterator[StoredGame]:
    """The game and those played before it, the latest first, read one at a time."""
    query = (
        "SELECT number FROM games WHERE table_id = ? AND NOT deleted"
        " AND rank <= (SELECT rank FROM games WHERE id = ?) ORDER BY rank DESC LIMIT ?"
    )
    with database.reading() as db:
        numbers = db.execute(query, (table.id, stored.id, most)).fetchall()
    return (games.find(database, table, number) for (number,) in numbers)
