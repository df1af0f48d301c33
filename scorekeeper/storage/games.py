"""Stored games. A row holds the game's head; everything else is replayed from that."""

import json
import threading
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache

from scorekeeper.faults import NotFound, Stale, Unavailable
from scorekeeper.record import Record, encode, write_deal
from scorekeeper.record.content import Content, Version, read_content, write_content
from scorekeeper.record.deals import DealReader
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score, replay

from . import changes, facts
from .changes import Change
from .database import FILE_NAME
from .tables import Table, new_id

# Scored games by their stamps, weighed by their deals. Without them, the load benchmark overloads
# the server.
_scored: LRUCache[str, "StoredGame"] = LRUCache(30_000, lambda each: len(each.game.deals) + 3)
_scored_lock = threading.Lock()

_STAMP = "games.stamp || names_stamp"
_BY_NUMBER = (
    "FROM games JOIN tables ON tables.id = table_id WHERE table_id = :table AND number = :number"
)


@dataclass(frozen=True, slots=True, eq=False)
class StoredGame:
    id: int
    uid: str
    number: int
    revision: int
    # New with every change and rename. Unlike the revision, it cannot repeat after a restore.
    stamp: str
    head: Version
    # The head, scored and with its people's names.
    record: Record
    to_undo: Change | None = None
    to_redo: Change | None = None
    # The deal being played. Its dealer is None while that follows the game.
    playing: Played | None = None

    @property
    def content(self) -> Content:
        return self.head.content

    @property
    def people(self) -> tuple[str, ...]:
        """Each seat's person id."""
        return self.content.game.players

    @property
    def score(self) -> Score:
        return self.record.score

    @property
    def game(self) -> Game:
        return self.record.score.game

    def content_with(self, game: Game) -> Content:
        """`game` has this one's players, by their names."""
        ids = dict(zip(self.game.players, self.people, strict=True))
        return replace(
            self.content, game=replace(game, players=tuple(ids[n] for n in game.players))
        )

    def check_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise Refusal(Stale.REVISION, found=revision, expected=self.revision)

    def index_of(self, deal_id: str) -> int:
        if line := self.score.line_of(deal_id):
            return line.number - 1
        raise Refusal(NotFound.DEAL)


def decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME) from error


def read_playing(text: str | None, game: Game) -> Played | None:
    return DealReader(len(game.players), stored=True).playing(json.loads(text)) if text else None


def playing_text(playing: Played | None) -> str | None:
    return encode(write_deal(playing)) if playing else None


def with_names(table: Table, game: Game) -> Game:
    return replace(game, players=facts.people(table).names_of(game.players))


def named_like(table: Table, stored: StoredGame, game: Game) -> Game:
    """For another version of a stored game, which mostly has the same people."""
    if game.players == stored.people:
        return replace(game, players=stored.game.players)
    return with_names(table, game)


def as_of(table: Table, stored: StoredGame, version: Version) -> StoredGame:
    """The game as it would be with another head. Nothing is written."""
    game, started, note = version.content.game, version.content.started, version.content.note
    score = replay(named_like(table, stored, game), stored.score, check_sums=False)
    record = replace(stored.record, score=score, started=started, note=note)
    return replace(stored, head=version, record=record)


def stamp_of(table: Table, number: int) -> str | None:
    stamp: str | None = table.value(
        f"SELECT {_STAMP} {_BY_NUMBER} AND NOT games.deleted", number=number
    )
    return stamp


def find(table: Table, number: int, *, even_deleted: bool = False) -> StoredGame:
    stamp = table.value(f"SELECT {_STAMP} {_BY_NUMBER}", number=number)
    with _scored_lock:
        stored = _scored.get(stamp)
    stored = stored or _remember(_read(table, number))
    if stored.content.deleted and not even_deleted:
        raise Refusal(NotFound.DELETED_GAME)
    return stored


def _remember(stored: StoredGame) -> StoredGame:
    with _scored_lock:
        _scored[stored.stamp] = stored
    return stored


def _read(table: Table, number: int) -> StoredGame:
    columns = f"games.id, games.uid, revision, {_STAMP}, head, content, follows, continues, playing"
    with table.snapshot():
        if not (rows := table.sql(f"SELECT {columns} {_BY_NUMBER}", number=number)):
            raise Refusal(NotFound.GAME)
        game_id, uid, revision, stamp, head, text, follows, continues, playing = rows[0]
        undo, redo = changes.to_undo(table, game_id), changes.to_redo(table, game_id)
        people = facts.people(table)
    try:
        content = read_content(json.loads(text))
        game = replace(content.game, players=people.names_of(content.game.players))
        score = replay(game, check_sums=False)
    except (ValueError, KeyError, Refusal) as error:
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME) from error
    record = Record(score, uid, content.started, content.note, follows, continues)
    version, playing = Version(head, content), read_playing(playing, game)
    return StoredGame(game_id, uid, number, revision, stamp, version, record, undo, redo, playing)


def _head_columns(head: Version) -> dict[str, object]:
    content = head.content
    return {
        "head": head.id,
        "content": encode(write_content(content)),
        "started": content.started and content.started.isoformat(),
        "deleted": content.deleted,
        "stamp": new_id(),
    }


def insert(table: Table, record: Record, head: Version, number: int, rank: int) -> StoredGame:
    """`record` is the head with its names, and has the game's id."""
    columns = _head_columns(head) | {"uid": record.id, "number": number, "rank": rank}
    columns |= {"follows": record.follows, "continues": record.continues}
    columns |= {"was_won": record.score.winner is not None}
    names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    table.sql(
        f"INSERT INTO games (table_id, revision, {names}) VALUES (:table, 1, {values})", **columns
    )
    game_id, stamp = table.sql(f"SELECT games.id, {_STAMP} {_BY_NUMBER}", number=number)[0]
    return StoredGame(game_id, record.id or "", number, 1, stamp, head, record)


def update(table: Table, stored: StoredGame) -> StoredGame:
    """Writes its head, revision and deal being played under a new stamp."""
    table.sql(
        "UPDATE games SET head = :head, content = :content, started = :started, deleted = :deleted,"
        " stamp = :stamp, revision = :revision, playing = :playing, was_won = was_won OR :won"
        " WHERE id = :id",
        **_head_columns(stored.head),
        id=stored.id,
        revision=stored.revision,
        playing=playing_text(stored.playing),
        won=stored.score.winner is not None,
    )
    stamp = table.value(f"SELECT {_STAMP} {_BY_NUMBER}", number=stored.number)
    undo, redo = changes.to_undo(table, stored.id), changes.to_redo(table, stored.id)
    return _remember(replace(stored, stamp=stamp, to_undo=undo, to_redo=redo))


def was_ever_won(table: Table, stored: StoredGame) -> bool:
    return bool(table.value("SELECT was_won FROM games WHERE id = :id", id=stored.id))


def remove(table: Table, game_id: int) -> None:
    """For good, with its history."""
    with table.writing():
        table.sql("DELETE FROM games WHERE id = :id", id=game_id)
