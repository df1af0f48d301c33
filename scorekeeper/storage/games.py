"""Stored games. A row holds the game's record; everything else is replayed from it."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import cast

from cachetools import LRUCache

from scorekeeper.faults import NotFound, Stale, Unavailable
from scorekeeper.record import Record, encode, read_record, write_deal, write_record
from scorekeeper.record.deals import DealReader
from scorekeeper.record.reading import check_deal_count
from scorekeeper.record.text import read_players
from scorekeeper.rules.deal import Played, Redeal
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score, replay
from scorekeeper.rules.playing import carried_over
from scorekeeper.rules.reseating import order_by_name, reorder, reseat_deal

from . import changes, listing, tables
from .changes import About, Action, Change, Role
from .database import FILE_NAME, Connection, Database
from .tables import Table, new_id

# Scored games by their stamps, weighed by the length of their records. Without them, the load
# benchmark overloads the server.
_scored: LRUCache[str, "StoredGame"] = LRUCache(3_000_000, getsizeof=lambda game: len(game.text))
_scored_lock = threading.Lock()

# Games begun within this keep their order, as a merge may move a start by a little.
_SAME_EVENING = timedelta(hours=6)

_COLUMNS = (
    "id, revision, stamp, record, playing,"
    " json_extract(lineage, '$.root'), json_extract(lineage, '$.seats'), lineage_revision"
)


@dataclass(frozen=True, slots=True, eq=False)
class StoredGame:
    id: int
    number: int
    revision: int
    # New with every change. Unlike the revision, it cannot repeat after a backup is restored.
    stamp: str
    record: Record
    # The record as JSON.
    text: str
    to_undo: Change | None
    to_redo: Change | None
    # The deal being played. Its dealer is None while that follows the game.
    playing: Played | None = None
    # By seat, each player's identity: the lineage's root and their first seat. A form carries
    # these, so that what was typed stays with its player through a rename or a new seating.
    player_ids: tuple[str, ...] = ()

    @property
    def score(self) -> Score:
        return self.record.score

    @property
    def game(self) -> Game:
        return self.record.score.game

    def check_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise Refusal(Stale.REVISION, found=revision, expected=self.revision)

    def index_of(self, deal_id: str) -> int:
        if line := self.score.line_of(deal_id):
            return line.number - 1
        raise Refusal(NotFound.DEAL)


def _remember(stored: StoredGame) -> StoredGame:
    if len(stored.text) <= _scored.maxsize:
        with _scored_lock:
            _scored[stored.stamp] = stored
    return stored


def read(text: str) -> Record:
    try:
        return read_record(json.loads(text), stored=True)
    except (ValueError, Refusal) as error:
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME) from error


def read_playing(text: str | None, game: Game) -> Played | None:
    return DealReader(len(game.players), stored=True).playing(json.loads(text)) if text else None


def playing_text(playing: Played | None) -> str | None:
    return encode(write_deal(playing)) if playing else None


def select(db: Connection, table: Table, number: int, *, even_deleted: bool = False) -> StoredGame:
    where = "FROM games WHERE table_id = ? AND number = ?"
    values = (table.id, number)
    row = db.execute(f"SELECT stamp, deleted {where}", values).fetchone()
    if row is None or (row[1] and not even_deleted):
        raise Refusal(NotFound.DELETED_GAME if row else NotFound.GAME)
    with _scored_lock:
        if stored := _scored.get(row[0]):
            return stored
    # One snapshot, so that the undo belongs to this very revision.
    with db.atomic():
        row = db.execute(f"SELECT {_COLUMNS} {where}", values).fetchone()
        if row is None:
            raise Refusal(NotFound.GAME)
        game_id, revision, stamp, text, playing, root, seats, lineage_revision = row
        moves = changes.reseatings_since(db, game_id, lineage_revision or 0)
        undo, redo = changes.to_undo(db, game_id), changes.to_redo(db, game_id)
    record = read(text)
    playing = read_playing(playing, record.game)
    first_seats = json.loads(seats) if seats else range(len(record.game.players))
    ids = tuple(f"{root or ''}.{seat}" for seat in first_seats)
    for change in moves:
        ids = reorder(ids, change.order)
    return _remember(
        StoredGame(game_id, number, revision, stamp, record, text, undo, redo, playing, ids)
    )


def find(database: Database, table: Table, number: int) -> StoredGame:
    with database.reading() as db:
        return select(db, table, number)


def by_uid(db: Connection, table: Table, uid: str | None) -> StoredGame | None:
    """By its own id, or by one that it has in another copy."""
    number = listing.number_of(db, table, uid)
    return select(db, table, number, even_deleted=True) if number else None


def is_deleted(db: Connection, stored: StoredGame) -> bool:
    return bool(db.execute("SELECT deleted FROM games WHERE id = ?", (stored.id,)).fetchone()[0])


def stamp_of(database: Database, key: str, number: int) -> str | None:
    query = (
        "SELECT stamp FROM games WHERE number = :number AND NOT deleted"
        f" AND table_id = (SELECT id {tables.BY_KEY})"
    )
    with database.reading() as db:
        row = db.execute(query, {"key": key, "number": number}).fetchone()
    return row[0] if row else None


def records(
    database: Database, table: Table, *, deleted: bool = False
) -> Iterator[tuple[int, Record]]:
    """The table's games by number, read one at a time."""
    with database.reading() as db:
        query = (
            "SELECT number, record FROM games WHERE table_id = ? AND deleted = ? ORDER BY number"
        )
        rows = db.execute(query, (table.id, deleted)).fetchall()
    return ((number, read(text)) for number, text in rows)


def mark_deleted(db: Connection, table: Table, stored: StoredGame, *, deleted: bool) -> None:
    query = "UPDATE games SET deleted = :deleted WHERE id = :id AND deleted != :deleted"
    if db.execute(query, {"id": stored.id, "deleted": deleted}).rowcount:
        tables.touch(db, table)


def set_deleted(database: Database, table: Table, number: int, *, deleted: bool) -> None:
    with database.writing() as db:
        tables.touch(db, table)
        mark_deleted(db, table, select(db, table, number, even_deleted=True), deleted=deleted)


@contextmanager
def changing(
    database: Database, table: Table, number: int, revision: int
) -> Iterator[tuple[Connection, StoredGame]]:
    """A transaction on the game, provided that it is as the writer last saw it."""
    with database.writing() as db:
        stored = select(db, table, number)
        stored.check_revision(revision)
        yield db, stored


def commit(
    db: Connection,
    table: Table,
    stored: StoredGame,
    game: Game,
    action: Action,
    deal_id: str | None = None,
    *,
    reverting: Change | None = None,
    other_games: tuple[int, ...] = (),
    act: str | None = None,
    merging: bool = False,
    order: Sequence[int] | None = None,
    about: About | None = None,
) -> StoredGame:
    """The one way in which a game changes: it passes the rules, and the history notes it.

    `order` lists the old seats in their new order, where the names might not tell.
    """
    if game.players != stored.game.players:
        read_players(game.players)
    order = tuple(order or order_by_name(stored.game.players, game.players))
    was = About(stored.record.started, stored.record.note)
    about = about or was
    if len(game.deals) > len(stored.game.deals):
        check_deal_count(len(game.deals))
    merging |= action in (Action.IMPORT, Action.SYNC)
    score = replay(game, stored.score, check_sums=not (reverting or merging))
    record = replace(stored.record, score=score, started=about.started, note=about.note)
    revision, stamp, text = stored.revision + 1, new_id(), encode(write_record(record))
    playing = _still_playing(db, stored, game, action, reverting, order)
    db.execute(
        "UPDATE games SET revision = ?, stamp = ?, record = ?, playing = ? WHERE id = ?",
        (revision, stamp, text, playing_text(playing), stored.id),
    )
    if about.started and about.started != was.started:
        _follow_date(db, table, stored, about.started)
    role = reverting.role.opposite if reverting else Role.DO
    change = changes.between(stored.game, game, revision, action, role, deal_id)
    change = replace(
        change,
        other_games=other_games,
        act=act,
        seat_order=order,
        about=None if about == was else was,
    )
    changes.insert(db, stored.id, change)
    if stored.playing and (role is Role.UNDO if playing else isinstance(game.deals[-1], Redeal)):
        changes.keep_playing(db, stored.id, change, playing_text(stored.playing))
    tables.touch(db, table)
    undo: Change | None = change
    redo = None
    if reverting:
        changes.mark_reverted(db, stored.id, reverting)
        undo, redo = changes.to_undo(db, stored.id), changes.to_redo(db, stored.id)
    ids = stored.player_ids and reorder(stored.player_ids, order)
    return _remember(
        StoredGame(
            stored.id, stored.number, revision, stamp, record, text, undo, redo, playing, ids
        )
    )


def _follow_date(db: Connection, table: Table, stored: StoredGame, started: datetime) -> None:
    """A game that is dated back stops being the current one, and one dated forward becomes it."""
    query = (
        "SELECT json_extract(record, '$.started'), rank < (SELECT rank FROM games WHERE id = :id)"
        " FROM games WHERE table_id = :table AND NOT deleted AND id != :id"
        " ORDER BY rank DESC LIMIT 1"
    )
    row = db.execute(query, {"table": table.id, "id": stored.id}).fetchone()
    if not (row and row[0]):
        return
    other, is_current = datetime.fromisoformat(row[0]), row[1]
    lowest, highest = listing.rank_range(db, table)
    if is_current and started < other - _SAME_EVENING:
        db.execute("UPDATE games SET rank = ? WHERE id = ?", (lowest - 1, stored.id))
    elif started >= other and (stored.record.started or started) < other - _SAME_EVENING:
        db.execute("UPDATE games SET rank = ? WHERE id = ?", (highest + 1, stored.id))


def _still_playing(
    db: Connection,
    stored: StoredGame,
    game: Game,
    action: Action,
    reverting: Change | None,
    order: Sequence[int],
) -> Played | None:
    """Undo and Redo leave the deal being played alone, but for the one that a redeal has ended."""
    is_redo = reverting is not None and reverting.role is Role.UNDO
    saved = reverting and changes.kept_playing(db, stored.id, reverting)
    if not stored.playing:
        return None if is_redo else read_playing(saved or None, game)
    # A deal that was begun only after the Undo is the very one that Redo brings back.
    if action is Action.REMOVE or (reverting and (saved or not is_redo)):
        return cast("Played", reseat_deal(stored.playing, order))
    return carried_over(stored.playing, stored.game, game, order)
