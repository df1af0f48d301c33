"""Stored games. A row holds the game's head; everything else is replayed from that."""

import json
import threading
from collections.abc import Mapping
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
        people = tuple(ids[name] for name in game.players)
        return replace(self.content, game=replace(game, players=people))

    def content_with_others(self, instead_of: Mapping[str, str]) -> Content:
        """`instead_of` has, by a person's id, the id of the one who gets their seat."""
        people = tuple(instead_of.get(each, each) for each in self.people)
        return replace(self.content, game=replace(self.content.game, players=people))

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


def _stamp_of(table: Table, number: int) -> str:
    """Empty if there is no such game."""
    return table.value(f"SELECT {_STAMP} {_BY_NUMBER}", number=number) or ""


def find(table: Table, number: int, *, even_deleted: bool = False) -> StoredGame:
    stamp = _stamp_of(table, number)
    with _scored_lock:
        stored = _scored.get(stamp)
    stored = stored or _remember(_read(table, number))
    if stored.content.deleted and not even_deleted:
        raise Refusal(NotFound.DELETED_GAME)
    return stored


def reloaded(table: Table, stored: StoredGame) -> StoredGame:
    """As it is now, even if it has been deleted."""
    return find(table, stored.number, even_deleted=True)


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
    game_id = table.database.insert(
        "games",
        table_id=table.id,
        uid=record.id,
        number=number,
        rank=rank,
        revision=1,
        follows=record.follows,
        continues=record.continues,
        was_won=record.score.winner is not None,
        **_head_columns(head),
    )
    return StoredGame(game_id, record.id or "", number, 1, _stamp_of(table, number), head, record)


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
    stamp = _stamp_of(table, stored.number)
    undo, redo = changes.to_undo(table, stored.id), changes.to_redo(table, stored.id)
    return _remember(replace(stored, stamp=stamp, to_undo=undo, to_redo=redo))


def was_ever_won(table: Table, stored: StoredGame) -> bool:
    return bool(table.value("SELECT was_won FROM games WHERE id = :id", id=stored.id))


def remove(table: Table, game_id: int) -> None:
    """For good, with its history."""
    with table.writing():
        table.sql("DELETE FROM games WHERE id = :id", id=game_id)
