"""The server's end of a table that is kept on a phone. See docs/keeping-a-table.md."""

from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.record import Record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Declined
from scorekeeper.storage import games, listing, playing, tables
from scorekeeper.storage.database import Database
from scorekeeper.storage.tables import Table

from . import new_games
from .copies import copy_of
from .reconcile import Incoming, Result, Source, reconcile


@dataclass(frozen=True, slots=True)
class Sent:
    """A game that has changed on the client."""

    record: Record
    # Each is None unless the client has changed it. The deal being played may be changed to none.
    deleted: bool | None = None
    playing: tuple[Played | None] | None = None


def apply(database: Database, table: Table, sent: Sent) -> None:
    """A game in conflict stays as it is. The client finds the same conflict, and asks there."""
    theirs = sent.record
    with database.writing() as db:
        stored = games.by_uid(db, table, theirs.id) or new_games.add(db, table, theirs)
        if len(stored.game.players) != len(theirs.game.players):
            return
        incoming = Incoming(theirs, Source.CLIENT, sent.deleted)
        result, stored, *_ = reconcile(db, table, stored, incoming, ask=False)
        if result is Result.CONFLICT or not sent.playing:
            return
        same_deal = stored.score.coming_number == theirs.score.coming_number
        if same_deal and stored.game.players == theirs.game.players:
            with suppress(BrokenRule, Declined):
                if deal := sent.playing[0]:
                    playing.check(deal, stored)
                playing.write(db, table, stored, deal)


def answer(database: Database, table: Table, known: Json) -> Json:
    """Lists every game, with the records of those whose stamps the client does not know."""
    with database.reading() as db, db.atomic():
        table = tables.select(db, table.key)
        listed: list[Json] = [row._asdict() for row in listing.of_table(db, table)]
        for game in listed:
            if known.get(game["uid"]) != game["stamp"]:
                stored = games.select(db, table, game["number"], even_deleted=True)
                game["record"] = write_record(copy_of(db, stored))
                game["playing"] = stored.playing and write_deal(stored.playing)
    about = {"uid": table.uid, "name": table.name, "timezone": table.zone and table.zone.key}
    return {**about, "stamp": table.stamp, "entry_mode": table.entry_mode, "games": listed}
