"""The server's side of a table that is kept on a phone. See docs/keeping-a-table.md."""

from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.merge import identified, merge, present, started_lineage
from scorekeeper.record import Record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Declined

from . import choices, copies, games, playing, tables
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


def add(db: Connection, table: Table, record: Record) -> StoredGame:
    """With the past that it brings. It becomes the current game, unless that began later."""
    record, current = identified(record), tables.select(db, table.key).latest_game
    since = games.select(db, table, current).record.started if current else None
    stored = games.select(db, table, games.insert(db, table, record))
    if since and record.started and record.started < since:
        db.table("games").update(stored.id, {"rank": games.rank_range(db, table)[0] - 1})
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
        stored = games.by_uid(db, table, theirs.id) or add(db, table, theirs)
        if len(stored.game.players) != len(theirs.game.players):
            return
        merged = merge(copies.copy_of(db, stored), theirs)
        if merged.disputed or choices.asks_again(db, stored):
            return
        revision = stored.revision
        stored = copies.write_merge(db, table, stored, merged.record, live=True)
        # Nothing vanishes in a game that was deleted by someone who had not seen it.
        if sent.deleted and stored.game == theirs.game:
            mark_deleted(db, table, stored, deleted=True)
        elif sent.deleted is False or stored.revision != revision:
            mark_deleted(db, table, stored, deleted=False)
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
        query = (
            "SELECT uid, number, rank, stamp, deleted FROM games WHERE table_id = ? ORDER BY number"
        )
        listed = list(db.query(query, [table.id]))
        for game in listed:
            if known.get(game["uid"]) != game["stamp"]:
                stored = games.select(db, table, game["number"], even_deleted=True)
                game["record"] = write_record(copies.copy_of(db, stored))
                game["playing"] = stored.playing and write_deal(stored.playing)
    about = {"uid": table.uid, "name": table.name, "timezone": table.zone and table.zone.key}
    return {**about, "stamp": table.stamp, "entry_mode": table.entry_mode, "games": listed}
