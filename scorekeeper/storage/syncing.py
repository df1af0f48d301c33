"""The server's side of a table that is kept on a phone. See docs/pocket.md for the messages."""

from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.merge import identified, merge, present, started_lineage
from scorekeeper.record import Record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Declined

from . import copies, games, playing, tables
from .database import Connection, Database
from .games import StoredGame
from .tables import Table


@dataclass(frozen=True, slots=True)
class Sent:
    """A game that has changed on the phone."""

    record: Record
    # Each is None unless the phone has changed it. The deal being played may be changed to none.
    deleted: bool | None = None
    playing: tuple[Played | None] | None = None


def by_uid(db: Connection, table: Table, uid: str | None) -> StoredGame | None:
    query = "SELECT number FROM games WHERE table_id = ? AND uid = ?"
    row = db.execute(query, (table.id, uid)).fetchone()
    return games.select(db, table, row[0], even_deleted=True) if row else None


def add(db: Connection, table: Table, record: Record) -> StoredGame:
    """As the table's current game, with the past that it brings."""
    record = identified(record)
    stored = games.select(db, table, games.insert(db, table, record))
    lineage = present(record.lineage or started_lineage(record.game, whole=False), stored.record)
    copies.keep_lineage(db, stored.id, stored.revision, lineage)
    tables.touch(db, table)
    return stored


def mark_deleted(db: Connection, table: Table, stored: StoredGame, *, deleted: bool) -> None:
    if deleted != games.is_deleted(db, stored):
        db.table("games").update(stored.id, {"deleted": int(deleted)})
        tables.touch(db, table)


def take(database: Database, table: Table, sent: Sent) -> None:
    """A disputed game stays as it is. The phone meets the same dispute, and asks there."""
    theirs = sent.record
    with database.writing() as db:
        stored = by_uid(db, table, theirs.id) or add(db, table, theirs)
        if len(stored.game.players) != len(theirs.game.players):
            return
        merged = merge(copies.copy_of(db, stored), theirs)
        if merged.disputed:
            return
        revision = stored.revision
        stored = copies.write_merge(db, table, stored, merged.record, live=True)
        # Deals must not vanish in a game that someone else has deleted meanwhile.
        if sent.deleted is not None or stored.revision != revision:
            mark_deleted(db, table, stored, deleted=bool(sent.deleted))
        as_far = stored.score.coming_number == theirs.score.coming_number
        if sent.playing and as_far and stored.game.players == theirs.game.players:
            with suppress(BrokenRule, Declined):
                if deal := sent.playing[0]:
                    playing.check(deal, stored)
                playing.write(db, table, stored, deal)


def table_for_phone(database: Database, table: Table, known: Json) -> Json:
    """Every game's place, and the whole of those whose stamps the phone does not know."""
    with database.reading() as db, db.atomic():
        table = tables.select(db, table.key)
        query = "SELECT uid, number, rank, stamp, deleted FROM games WHERE table_id = ?"
        listed = list(db.query(query, [table.id]))
        for game in listed:
            if known.get(game["uid"]) != game["stamp"]:
                stored = games.select(db, table, game["number"], even_deleted=True)
                game["record"] = write_record(copies.copy_of(db, stored))
                game["playing"] = stored.playing and write_deal(stored.playing)
    about = {"uid": table.uid, "name": table.name, "timezone": table.zone and table.zone.key}
    return {**about, "stamp": table.stamp, "entry_mode": table.entry_mode, "games": listed}
