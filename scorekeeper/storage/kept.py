"""The phone's side of a table kept from a server: what to send, and what the answer changes."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.merge import merge, present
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
    # The server answers, but with a game that this version cannot take.
    BEHIND = auto()


class Status(NamedTuple):
    reach: Reach
    # By game: the numbers of the deals that the server does not have as they are here.
    # What is merely on its way is left out.
    unsent: dict[int, list[int]]


class _Synced(NamedTuple):
    """A game when the two last spoke. The deal being played is as JSON."""

    own_stamp: str = ""
    server_stamp: str = ""
    # The last revision here of which the server has everything.
    revision: int = 0
    deleted: bool = False
    playing: str | None = None
    # The number of the deal that was being played.
    coming: int = 0
    # The server has been sent the game as it is, and has not taken it.
    held: bool = False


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
            ahead = row["revision"] > row["synced"].revision
            if row["synced"].held or (ahead and reach != Reach.IN_TOUCH):
                stored = games.select(db, table, row["number"], even_deleted=True)
                later = changes.since(db, stored.id, row["synced"].revision)
                ids = {deal.id for change in later for deal in change.after.deals}
                lines = (line for line in stored.score.lines if line.outcome.deal.id in ids)
                unsent[stored.number] = list(filter(None, map(stored.score.deal_number, lines)))
    return Status(Reach(reach), unsent)


def _playing_changed(stored: StoredGame, synced: _Synced) -> bool:
    """A deal that was written has ended by itself, and the next one may begin just like it."""
    same_deal = stored.score.coming_number == synced.coming
    if stored.playing is None:
        return same_deal and synced.playing is not None
    return not same_deal or games.playing_text(stored.playing) != synced.playing


def news(database: Database, table: Table, *, insist: bool = False) -> Json:
    """What the server has not taken is sent again only when it changes, or to `insist`."""
    sent: list[Json] = []
    with database.reading() as db:
        rows, stamp = _rows(db, table), db.table("tables").get(table.id)["server_stamp"]
        for row in rows:
            synced, deleted = row["synced"], bool(row["deleted"])
            as_it_was = (row["stamp"], deleted) == (synced.own_stamp, synced.deleted)
            if as_it_was and not (insist and synced.held):
                continue
            stored = games.select(db, table, row["number"], even_deleted=True)
            game: Json = {"record": write_record(copies.copy_of(db, stored))}
            game |= {"stamp": stored.stamp, "coming": stored.score.coming_number}
            if deleted != synced.deleted:
                game["deleted"] = deleted
            if _playing_changed(stored, synced):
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
    reach = Reach.IN_TOUCH
    if "games" in answer:
        sent = {game["record"]["id"]: game for game in said.get("games", ())}
        with database.writing() as db:
            table = _table_of(db, key, answer)
            for game in answer["games"]:
                try:
                    with db.atomic():
                        _hear_of(db, table, game, sent.get(game["uid"]))
                except (Unreadable, BrokenRule):
                    reach = Reach.BEHIND
                    _note_untaken(db, table, game["uid"], sent.get(game["uid"]))
            listed = {game["uid"] for game in answer["games"]}
            for row in _rows(db, table):
                if row["uid"] not in listed:
                    _note_untaken(db, table, row["uid"], sent.get(row["uid"]), missing=True)
            _follow_order(db, table, answer["games"])
            # Without the stamp, a game that was left is asked for until this phone can take it.
            stamp = answer["stamp"] if reach is Reach.IN_TOUCH else None
            _set(db, table, "tables", table.id, server_stamp=stamp)
    _set_reach(database, tables.find(database, key), reach)


def _set(db: Connection, table: Table, name: str, row_id: int, /, **columns: object) -> None:
    """Only if something differs: each write stores the whole database, and redraws the page."""
    row = db.table(name).get(row_id)
    if any(row[column] != value for column, value in columns.items()):
        tables.touch(db, table)
        db.table(name).update(row_id, columns)


def _table_of(db: Connection, key: str, answer: Json) -> Table:
    """Under the server's own names, so that its links and waiting deals fit."""
    row = db.execute("SELECT key FROM tables WHERE uid = ?", (answer["uid"],)).fetchone()
    columns = {name: answer[name] for name in ("uid", "name", "timezone")}
    if row is None:
        columns["entry_mode"] = answer["entry_mode"]
    table = tables.select(db, row[0]) if row else tables.insert(db, "", None)
    _set(db, table, "tables", table.id, key=key, **columns)
    return tables.select(db, key)


def _synced_of(db: Connection, stored: StoredGame) -> _Synced:
    return _synced(db.table("games").get(stored.id)["synced"])


def _note(db: Connection, table: Table, stored: StoredGame, synced: _Synced) -> None:
    _set(db, table, "games", stored.id, synced=encode(synced._asdict()))


def _note_untaken(
    db: Connection, table: Table, uid: str, sent: Json | None, *, missing: bool = False
) -> None:
    if stored := games.by_uid(db, table, uid):
        synced = _synced_of(db, stored)
        if sent:
            deleted = sent.get("deleted", synced.deleted)
            synced = synced._replace(own_stamp=sent["stamp"], deleted=deleted, held=True)
        elif missing and not synced.held:
            # The server may have gone back to a backup.
            synced = _Synced()
        _note(db, table, stored, synced)


def _hear_of(db: Connection, table: Table, game: Json, sent: Json | None) -> None:
    theirs = read_record(game["record"], stored=True) if "record" in game else None
    stored = games.by_uid(db, table, game["uid"])
    if stored is None:
        if theirs is None:
            return
        stored = syncing.add(db, table, theirs)
    synced, deleted = _synced_of(db, stored), bool(game["deleted"])
    if games.is_deleted(db, stored) == (sent or {}).get("deleted", synced.deleted):
        syncing.mark_deleted(db, table, stored, deleted=deleted)
    synced = synced._replace(deleted=deleted)
    if theirs:
        synced = _merge_in(db, table, stored, theirs, game, sent or {}, synced)
    _note(db, table, stored, synced)


def _merge_in(
    db: Connection,
    table: Table,
    stored: StoredGame,
    theirs: Record,
    game: Json,
    sent: Json,
    synced: _Synced,
) -> _Synced:
    """An empty `own_stamp` has the game sent with the next exchange."""
    told = synced = synced._replace(server_stamp=game["stamp"], own_stamp="", held=False)
    if "playing" in sent:
        text = sent["playing"] and encode(sent["playing"])
        told = told._replace(playing=text, coming=sent["coming"])
    untold, coming = _playing_changed(stored, told), stored.score.coming_number
    if choices.asks_again(db, stored):
        return synced._replace(own_stamp=stored.stamp, held=True)
    merged = merge(copies.copy_of(db, stored), theirs)
    if merged.disputed:
        choices.put(db, table, stored, theirs)
        return synced._replace(own_stamp=stored.stamp, held=True)
    stored = copies.write_merge(db, table, stored, merged.record, live=True)
    for waiting in choices.of_game(db, stored):
        choices.close_if_agreed(db, table, waiting)
    own = merged.record.lineage
    if own and theirs.lineage and own.root != theirs.lineage.root:
        # Both played again, but with other names or seats. They now share the server's past.
        copies.keep_lineage(db, stored.id, stored.revision, present(theirs.lineage, stored.record))
    if stored.game != theirs.game:
        if write_record(copies.copy_of(db, stored)) == sent.get("record"):
            return synced._replace(own_stamp=stored.stamp, held=True)
        return synced
    told = told._replace(revision=stored.revision)
    if untold and (stored.playing or stored.score.coming_number == coming):
        return told
    shared = games.read_playing(game["playing"] and encode(game["playing"]), stored.game)
    stored = playing.write(db, table, stored, shared)
    text, coming = games.playing_text(shared), stored.score.coming_number
    return told._replace(own_stamp=stored.stamp, playing=text, coming=coming)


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
