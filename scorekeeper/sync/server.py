"""The server's end of a table that is kept on a phone. See docs/keeping-a-table.md."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.faults import Stale
from scorekeeper.record import Record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule, Declined, Refusal, Unreadable
from scorekeeper.storage import conflicts, game_log, games, listing, playing, stakes, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table

from . import matching, names, new_games, renames
from .copies import copy_of
from .matching import Peer
from .reconcile import Incoming, Result, Source, reconcile


@dataclass(frozen=True, slots=True)
class Sent:
    """A game that has changed on the client."""

    record: Record
    # Each is None unless the client has changed it. The deal being played may be changed to none.
    deleted: bool | None = None
    playing: tuple[Played | None] | None = None
    # The game with deals that wait for an answer on the client. They are asked about here too.
    waiting: Record | None = None


class Client(NamedTuple):
    """What the client says that it has."""

    # By game id, the stamp that it has merged. It is sent only without a cursor.
    known: Json
    cursor: str | None = None
    # Version 2 has no cursors, and knows a game by one id alone.
    is_version_2: bool = True


class Applied(NamedTuple):
    # The ids that the sent games have here.
    games: set[str]
    # By a game's place in the request.
    refused: dict[int, Refusal]


def apply_all(
    database: Database, table: Table, sent: Mapping[int, Sent], client: Client
) -> Applied:
    """Each game has a transaction of its own, so that one bad game holds up no other."""
    done, taken, ids = Applied(set(), {}), renames.Taken(), {s.record.id for s in sent.values()}
    with database.reading() as db:
        peer = _peer(db, table, client, ids)
        shared = {i for i, game in sent.items() if listing.number_of(db, table, game.record.id)}

    def apply_each(places: Collection[int], missed: Mapping[str, str]) -> None:
        for place in sorted(places):
            game = replace(sent[place], record=names.applied(sent[place].record, missed))
            try:
                with database.writing() as db:
                    before, after = _apply(db, table, game, peer)
            except (Unreadable, BrokenRule, Declined) as refusal:
                done.refused[place] = refusal
            else:
                done.games.add(after.record.id or "")
                taken.update(renames.taken(before, after))

    # Renames go first, since the players decide whether two new games are one.
    apply_each(shared, {})
    if taken:
        with database.writing() as db:
            renames.spread(db, table, taken, peer)
    if new := sent.keys() - shared:
        with database.writing() as db:
            missed = renames.prepare_for_new(db, table, peer, [g.record for g in sent.values()])
        apply_each(new, missed)
    return done


def _peer(db: Connection, table: Table, client: Client, sent: set[str | None]) -> Peer:
    if client.cursor and (logged := game_log.since(db, table, client.cursor)) is not None:
        is_new = {each.game.uid: each.is_new for each in logged}
        return Peer(lambda uid: uid in sent or not is_new.get(uid), is_new.__contains__)
    stamps = {row.uid: row.stamp for row in listing.of_table(db, table)}
    return Peer(
        lambda uid: uid in sent or uid in client.known,
        lambda uid: client.known.get(uid) != stamps.get(uid),
        splits_ids=not client.is_version_2,
    )


def _apply(db: Connection, table: Table, sent: Sent, peer: Peer) -> tuple[StoredGame, StoredGame]:
    """Returns the stored game before and after."""
    before, theirs = matching.find(db, table, sent.record, peer)
    before = before or new_games.add(db, table, theirs)
    for copy in (theirs, sent.waiting or theirs):
        if len(before.game.players) != (players := len(copy.game.players)):
            raise Refusal(Stale.PLAYER_COUNT, found=players, expected=len(before.game.players))
    result, stored, *_ = reconcile(db, table, before, Incoming(theirs, Source.CLIENT, sent.deleted))
    same_deal = stored.score.coming_number == theirs.score.coming_number
    agreed = result is not Result.CONFLICT and stored.game.players == theirs.game.players
    if sent.playing and agreed and same_deal:
        with suppress(BrokenRule, Declined):
            if deal := sent.playing[0]:
                playing.check(deal, stored)
            stored = playing.write(db, table, stored, deal)
    if sent.waiting and result is not Result.CONFLICT:
        waiting = Incoming(replace(sent.waiting, id=theirs.id), Source.OUTBOX)
        stored = reconcile(db, table, stored, waiting).stored
    return before, stored


def answer(database: Database, table: Table, client: Client, sent: Collection[str] = ()) -> Json:
    """The games that changed since the client's cursor, or else all. `sent` ones are among them."""
    with database.reading() as db, db.atomic():
        table = tables.select(db, table.key)
        logged = game_log.since(db, table, client.cursor) if client.cursor else None
        if logged is None:
            rows = listing.of_table(db, table)
        else:
            rows = listing.with_ids(db, table, {*sent, *(each.game.uid for each in logged)})
        aliases = listing.aliases(db, table, [row.uid for row in rows])
        listed = [_listed(db, table, row, aliases.get(row.uid, []), client) for row in rows]
        return {
            "uid": table.uid,
            "name": table.name,
            "timezone": table.zone and table.zone.key,
            "entry_mode": table.entry_mode,
            **stakes.for_other_copy(db, table),
            "stamp": table.stamp,
            "cursor": game_log.cursor(db, table),
            "partial": logged is not None,
            "conflicts": sorted(set(conflicts.open_of_table(db, table).values())),
            "games": listed,
        }


def _listed(
    db: Connection, table: Table, row: listing.Listed, aliases: list[str], client: Client
) -> Json:
    game: Json = row._asdict() | ({"aliases": aliases} if aliases else {})
    if client.is_version_2:
        game["uid"] = next((uid for uid in (row.uid, *aliases) if uid in client.known), row.uid)
    if client.known.get(game["uid"]) != row.stamp:
        stored = games.select(db, table, row.number, even_deleted=True)
        game["record"] = write_record(replace(copy_of(db, stored), id=game["uid"]))
        game["playing"] = stored.playing and write_deal(stored.playing)
    return game
