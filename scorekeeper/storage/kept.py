"""The phone's side of a table kept from a server: what to send, and what the answer changes."""

import json
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.merge import merge
from scorekeeper.record import Record, encode, read_record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.errors import BrokenRule, Unreadable

from . import changes, choices, copies, games, playing, syncing, tables
from .database import Connection, Database
from .games import StoredGame
from .tables import Table

# What does not fit in one request goes with the next.
_MOST_BYTES = limits.REQUEST_BYTES // 2


class Reach(StrEnum):
    IN_TOUCH = auto()
    OUT_OF_REACH = auto()
    # The link was replaced, or the table deleted.
    REFUSED = auto()


class Status(NamedTuple):
    reach: Reach
    # By game: the numbers of the deals that the server does not have as they are here.
    unsent: dict[int, list[int]]


class _Synced(NamedTuple):
    """A game when the two last spoke. The deal being played is as JSON."""

    own_stamp: str = ""
    server_stamp: str = ""
    # The last revision here of which the server has everything.
    revision: int = 0
    deleted: bool = False
    playing: str | None = None


def _synced(text: str | None) -> _Synced:
    return _Synced(**json.loads(text or "{}"))


def _rows(db: Connection, table: Table) -> list[Json]:
    query = (
        "SELECT uid, number, stamp, revision, deleted, synced FROM games"
        " WHERE table_id = ? ORDER BY rank"
    )
    return [row | {"synced": _synced(row["synced"])} for row in db.query(query, [table.id])]


def keys(database: Database) -> list[str]:
    with database.reading() as db:
        return [row[0] for row in db.execute("SELECT key FROM tables WHERE server_reach NOT NULL")]


def status(database: Database, table: Table) -> Status | None:
    """None for a table that is not kept from a server."""
    with database.reading() as db:
        if not (reach := db.table("tables").get(table.id)["server_reach"]):
            return None
        unsent = {}
        for row in _rows(db, table):
            if row["revision"] > row["synced"].revision:
                stored = games.select(db, table, row["number"], even_deleted=True)
                later = changes.since(db, stored.id, row["synced"].revision)
                ids = {deal.id for change in later for deal in change.after.deals}
                lines = (line for line in stored.score.lines if line.outcome.deal.id in ids)
                unsent[stored.number] = list(filter(None, map(stored.score.deal_number, lines)))
    return Status(Reach(reach), unsent)


def news(database: Database, table: Table) -> Json:
    sent: list[Json] = []
    with database.reading() as db:
        rows, stamp = _rows(db, table), db.table("tables").get(table.id)["server_stamp"]
        for row in rows:
            synced, deleted = row["synced"], bool(row["deleted"])
            if (row["stamp"], deleted) == (synced.own_stamp, synced.deleted):
                continue
            stored = games.select(db, table, row["number"], even_deleted=True)
            game: Json = {"record": write_record(copies.copy_of(db, stored)), "stamp": stored.stamp}
            if deleted != synced.deleted:
                game["deleted"] = deleted
            if games.playing_text(stored.playing) != synced.playing:
                game["playing"] = stored.playing and write_deal(stored.playing)
            if sent and len(encode([*sent, game])) > _MOST_BYTES:
                break
            sent.append(game)
    # A game that is sent comes back whole, to be merged here too.
    coming = {game["record"]["id"] for game in sent}
    known = {row["uid"]: row["synced"].server_stamp for row in rows if row["uid"] not in coming}
    return {"stamp": stamp, "known": known, "games": sent}


def miss(database: Database, table: Table, *, refused: bool) -> None:
    _set_reach(database, table, Reach.REFUSED if refused else Reach.OUT_OF_REACH)


def _set_reach(database: Database, table: Table, reach: Reach) -> None:
    with database.writing() as db:
        query = (
            "UPDATE tables SET server_reach = :reach WHERE id = :id AND server_reach IS NOT :reach"
        )
        if db.execute(query, {"reach": reach.value, "id": table.id}).rowcount:
            tables.touch(db, table)


def hear(database: Database, key: str, said: Json, answer: Json) -> None:
    """`said` is the news that the server has answered. The phone may have gone on since."""
    if "games" in answer:
        sent = {game["record"]["id"]: game for game in said.get("games", ())}
        with database.writing() as db:
            table = _table_of(db, key, answer)
            for game in answer["games"]:
                # A newer server's game may hold what this version cannot read. It is left there.
                with suppress(Unreadable, BrokenRule):
                    _hear_of(db, table, game, sent.get(game["uid"]))
            _follow_order(db, table, answer["games"])
    _set_reach(database, tables.find(database, key), Reach.IN_TOUCH)


def _table_of(db: Connection, key: str, answer: Json) -> Table:
    """Under the server's own names, so that its links and waiting deals fit."""
    row = db.execute("SELECT id FROM tables WHERE uid = ?", (answer["uid"],)).fetchone()
    columns = {name: answer[name] for name in ("uid", "name", "timezone")}
    if row is None:
        columns["entry_mode"] = answer["entry_mode"]
    table_id = row[0] if row else tables.insert(db, "", None).id
    db.table("tables").update(table_id, columns | {"key": key, "server_stamp": answer["stamp"]})
    return tables.select(db, key)


def _hear_of(db: Connection, table: Table, game: Json, sent: Json | None) -> None:
    theirs = read_record(game["record"], stored=True) if "record" in game else None
    stored = syncing.by_uid(db, table, game["uid"])
    if stored is None:
        if theirs is None:
            return
        stored = syncing.add(db, table, theirs)
    synced = _synced(db.table("games").get(stored.id)["synced"])
    if sent and "playing" in sent:
        synced = synced._replace(playing=sent["playing"] and encode(sent["playing"]))
    if games.is_deleted(db, stored) == (sent or {}).get("deleted", synced.deleted):
        syncing.mark_deleted(db, table, stored, deleted=bool(game["deleted"]))
    synced = synced._replace(deleted=bool(game["deleted"]))
    if theirs:
        synced = _merge_in(db, table, stored, theirs, game, synced)
    db.table("games").update(stored.id, {"synced": encode(synced._asdict())})


def _merge_in(
    db: Connection, table: Table, stored: StoredGame, theirs: Record, game: Json, synced: _Synced
) -> _Synced:
    synced = synced._replace(server_stamp=game["stamp"])
    playing_changed_here = games.playing_text(stored.playing) != synced.playing
    merged = merge(copies.copy_of(db, stored), theirs)
    if merged.disputed:
        choices.put(db, table, stored, theirs)
        return synced._replace(own_stamp=stored.stamp)
    stored = copies.write_merge(db, table, stored, merged.record, live=True)
    for waiting in choices.of_game(db, stored):
        choices.close_if_agreed(db, table, waiting)
    if stored.game != theirs.game:
        return synced._replace(own_stamp="")
    synced = synced._replace(revision=stored.revision)
    if playing_changed_here and stored.playing:
        return synced._replace(own_stamp="")
    if playing_changed_here and game["playing"] and encode(game["playing"]) == synced.playing:
        # It was cancelled here while the server's answer was on its way.
        return synced._replace(own_stamp="")
    shared = games.read_playing(game["playing"] and encode(game["playing"]), stored.game)
    stored = playing.write(db, table, stored, shared)
    return synced._replace(own_stamp=stored.stamp, playing=games.playing_text(shared))


def _follow_order(db: Connection, table: Table, listed: list[Json]) -> None:
    """Games take the server's numbers and ranks. Those that it does not have yet come after."""
    places = {game["uid"]: (game["number"], game["rank"]) for game in listed}
    last = [max(column) for column in zip((0, 0), *places.values(), strict=True)]
    query = "SELECT uid, number, rank FROM games WHERE table_id = ? ORDER BY rank"
    here = {uid: (number, rank) for uid, number, rank in db.execute(query, (table.id,))}
    for step, uid in enumerate([uid for uid in here if uid not in places], 1):
        places[uid] = (last[0] + step, last[1] + step)
    moved = [(*places[uid], table.id, uid) for uid in here if places[uid] != here[uid]]
    for number, rank, *game in moved:
        # Out of the way first, as two may change places. A stored game is cached under its stamp.
        db.execute(
            "UPDATE games SET number = ?, rank = ?, stamp = iif(number = ?, stamp, ?)"
            " WHERE table_id = ? AND uid = ?",
            (-number, rank, number, tables.new_id(), *game),
        )
    if moved:
        db.execute("UPDATE games SET number = abs(number) WHERE table_id = ?", (table.id,))
        tables.touch(db, table)
