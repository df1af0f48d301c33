"""The phone's end of a table that it keeps from a server. See docs/keeping-a-table.md."""

import json
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.merge.lineage import up_to_date
from scorekeeper.record import Record, encode, read_record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.record.stakes import read_stakes
from scorekeeper.rules.errors import BrokenRule, Unreadable
from scorekeeper.storage import (
    changes,
    conflicts,
    games,
    lineages,
    listing,
    playing,
    stakes,
    sync_state,
    tables,
)
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.sync_state import GameState
from scorekeeper.storage.tables import Table

from . import matching, new_games
from .copies import copy_of
from .matching import Peer
from .reconcile import Incoming, Result, Source, reconcile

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
    unsent: dict[int, list[int]]

    @property
    def needs_telling(self) -> bool:
        return bool(self.unsent) or self.reach in (Reach.REFUSED, Reach.BEHIND)


def status(database: Database, table: Table, *, on_its_way: bool = False) -> Status | None:
    """None for a table that is not kept. What is merely `on_its_way` counts only if asked for."""
    with database.reading() as db:
        if not (reach := sync_state.of_table(db, table)["server_reach"]):
            return None
        unsent = {}
        for game in sync_state.unsettled(db, table):
            ahead = game.revision > game.state.revision
            if game.state.rejected or (ahead and (on_its_way or reach != Reach.IN_TOUCH)):
                stored = games.select(db, table, game.number, even_deleted=True)
                later = changes.since(db, stored.id, game.state.revision)
                ids = {deal.id for change in later for deal in change.after.deals}
                lines = (line for line in stored.score.lines if line.outcome.deal.id in ids)
                unsent[stored.number] = list(filter(None, map(stored.score.deal_number, lines)))
    return Status(Reach(reach), unsent)


def conflicts_on_server(database: Database, table: Table) -> list[int]:
    """The numbers of the games that had an open conflict there at the last exchange."""
    with database.reading() as db:
        numbers: list[int] = json.loads(sync_state.of_table(db, table)["server_conflicts"] or "[]")
    return numbers


def _playing_changed(stored: StoredGame, state: GameState) -> bool:
    """A deal that was written has ended by itself, and the next one may begin just like it."""
    same_deal = stored.score.coming_number == state.coming
    if stored.playing is None:
        return same_deal and state.playing is not None
    return not same_deal or games.playing_text(stored.playing) != state.playing


def _waiting_copy(db: Connection, stored: StoredGame) -> Record | None:
    """The game with deals that were typed on this phone, and wait here for a person's answer."""
    found = conflicts.open_of_game(db, stored.id).values()
    return next((each.theirs for each in found if each.source == Source.OUTBOX), None)


def request(database: Database, table: Table, *, insist: bool = False) -> Json:
    """A game that the server has rejected is sent again only if it changes, or to `insist`."""
    sent: list[Json] = []
    with database.reading() as db:
        for each in sync_state.unsettled(db, table):
            state, deleted = each.state, bool(each.deleted)
            if (each.stamp, deleted) == (state.own_stamp, state.deleted) and not insist:
                continue
            stored = games.select(db, table, each.number, even_deleted=True)
            record = replace(copy_of(db, stored), id=state.server_id or each.uid)
            game: Json = {"record": write_record(record)}
            game |= {"stamp": stored.stamp, "coming": stored.score.coming_number}
            if deleted != state.deleted:
                game["deleted"] = deleted
            if _playing_changed(stored, state):
                game["playing"] = stored.playing and write_deal(stored.playing)
            if waiting := _waiting_copy(db, stored):
                game["waiting"] = write_record(waiting)
            if sent and len(encode([*sent, game])) > _MOST_BYTES:
                break
            sent.append(game)
        row = sync_state.of_table(db, table)
        asked = {"stamp": row["server_stamp"], "cursor": row["server_cursor"], "games": sent}
        asked |= stakes.for_other_copy(db, table)
        if not row["server_cursor"]:
            stamps = {
                each.state.server_id or each.uid: each.state.server_stamp
                for each in sync_state.tracked(db, table)
            }
            # A game that is sent comes back with its record, to be merged here too.
            coming = {game["record"]["id"] for game in sent}
            asked["known"] = {uid: stamps[uid] for uid in stamps.keys() - coming}
    return asked


def note_failure(database: Database, table: Table, *, refused: bool) -> None:
    with database.writing() as db:
        reach = Reach.REFUSED if refused else Reach.OUT_OF_REACH
        sync_state.save_table(db, table, server_reach=reach.value)


def follow_link(database: Database, table: Table, key: str) -> None:
    """The server has replaced the table's key with this one."""
    with database.writing() as db:
        sync_state.save_table(db, table, key=key, server_reach=Reach.IN_TOUCH.value)


def apply_answer(database: Database, key: str, said: Json, answer: Json) -> None:
    """`said` is the request that the server has answered. The phone may have gone on since."""
    with database.writing() as db:
        if "games" not in answer:
            sync_state.save_table(db, tables.select(db, key), server_reach=Reach.IN_TOUCH.value)
            return
        table = _table_of(db, key, answer)
        with suppress(Unreadable):
            stakes.take_if_later(db, table, read_stakes(answer.get("stakes")))
        columns: Json = {"server_conflicts": encode(answer.get("conflicts", []))}
        if _apply_games(db, table, said.get("games", []), answer):
            columns |= {"server_stamp": answer["stamp"], "server_cursor": answer.get("cursor")}
            sync_state.save_table(db, table, server_reach=Reach.IN_TOUCH.value, **columns)
        else:
            # With the old cursor and no stamp, that game comes again until this phone can take it.
            reach = Reach.BEHIND.value
            sync_state.save_table(db, table, server_reach=reach, server_stamp=None, **columns)


def _apply_games(db: Connection, table: Table, said: list[Json], answer: Json) -> bool:
    """Returns whether this version could take them all."""
    own_ids, listed = sync_state.own_ids(db, table), {game["uid"] for game in answer["games"]}
    sent = {own_ids.get(uid := game["record"]["id"], uid): game for game in said}
    unknown = {each.uid for each in sync_state.unknown_to_server(db, table)}
    peer = Peer(has=lambda uid: uid in listed or uid not in unknown)
    # If the server lists a game under both ids, a person there has said that they are two.
    own_ids = {uid: own for uid, own in own_ids.items() if own not in listed or own in own_ids}
    places, all_taken = {}, True
    for game in answer["games"]:
        stored = games.by_uid(db, table, own_ids.get(game["uid"], game["uid"]))
        try:
            with db.atomic():
                named = stored if game["uid"] in own_ids else None
                stored = _apply_game(db, table, named, game, sent, peer)
        except (Unreadable, BrokenRule):
            all_taken = False
            if stored:
                _note_rejected(db, table, stored, sent.get(stored.record.id))
        places[stored.record.id or "" if stored else game["uid"]] = game["number"], game["rank"]
    missing = sent.keys() if answer.get("partial") else listing.numbers_by_uid(db, table).keys()
    for uid in missing - places.keys():
        if stored := games.by_uid(db, table, uid):
            _note_rejected(db, table, stored, sent.get(uid), missing=True)
    _follow_numbers(db, table, places, partial=answer.get("partial", False))
    return all_taken


def _table_of(db: Connection, key: str, answer: Json) -> Table:
    """Under the server's own key and id, so that its links and waiting deals fit."""
    columns = {name: answer[name] for name in ("uid", "name", "timezone")}
    if (table := tables.by_uid(db, answer["uid"])) is None:
        table = tables.insert(db, "", None)
        columns["entry_mode"] = answer["entry_mode"]
    sync_state.save_table(db, table, key=key, **columns)
    return tables.select(db, key)


def _note_rejected(
    db: Connection, table: Table, stored: StoredGame, sent: Json | None, *, missing: bool = False
) -> None:
    state = sync_state.of_game(db, stored.id)
    if sent:
        deleted = sent.get("deleted", state.deleted)
        state = state._replace(own_stamp=sent["stamp"], deleted=deleted, rejected=True)
    elif missing and not state.rejected:
        # The server may have gone back to a backup.
        state = GameState()
    sync_state.save_game(db, table, stored.id, state)


def _own_game(
    db: Connection, table: Table, game: Json, theirs: Record | None, peer: Peer
) -> StoredGame | None:
    """The game here that the server's is a copy of. One that is new to this phone is added."""
    if theirs is None:
        return games.by_uid(db, table, game["uid"])
    if not listing.number_of(db, table, game["uid"]):
        for alias in game.get("aliases", ()):
            if stored := games.by_uid(db, table, alias):
                return stored
    stored, theirs = matching.find(db, table, theirs, peer)
    return stored or new_games.add(db, table, theirs)


def _apply_game(
    db: Connection, table: Table, named: StoredGame | None, game: Json, said: Json, peer: Peer
) -> StoredGame | None:
    theirs = read_record(game["record"], stored=True) if "record" in game else None
    if (stored := named or _own_game(db, table, game, theirs, peer)) is None:
        return None
    state, deleted = sync_state.of_game(db, stored.id), bool(game["deleted"])
    sent = said.get(stored.record.id or "", {})
    # Deleting or restoring it here, since the request was sent, stands over the server's word.
    follows = games.is_deleted(db, stored) == sent.get("deleted", state.deleted)
    server_id = None if game["uid"] == stored.record.id else game["uid"]
    state = state._replace(deleted=deleted, server_id=server_id)
    if follows:
        games.mark_deleted(db, table, stored, deleted=deleted)
    if theirs:
        incoming = Incoming(theirs, Source.SERVER, deleted if follows else None)
        state = _reconciled(db, table, stored, incoming, game, sent, state)
    sync_state.save_game(db, table, stored.id, state)
    return stored


def _reconciled(
    db: Connection,
    table: Table,
    stored: StoredGame,
    incoming: Incoming,
    game: Json,
    sent: Json,
    state: GameState,
) -> GameState:
    """Reconciles the server's record, and returns the game's new state."""
    theirs = incoming.record
    # A change made since the request is sent even if it leaves the two games equal, since it may
    # answer a question that is open on the server.
    changed = (sent or state.server_stamp) and stored.stamp != sent.get("stamp", state.own_stamp)
    state = state._replace(server_stamp=game["stamp"], own_stamp="", rejected=False)
    delivered = state
    if "playing" in sent:
        text = sent["playing"] and encode(sent["playing"])
        delivered = state._replace(playing=text, coming=sent["coming"])
    playing_unsent, coming = _playing_changed(stored, delivered), stored.score.coming_number
    result, stored, merged, _ = reconcile(db, table, stored, incoming)
    if result is Result.CONFLICT:
        return state._replace(own_stamp=stored.stamp, rejected=True)
    _adopt_ancestor(db, stored, merged.record, theirs)
    own = stored.record
    if (own.game, own.started, own.note) != (theirs.game, theirs.started, theirs.note):
        if write_record(replace(copy_of(db, stored), id=theirs.id)) == sent.get("record"):
            return state._replace(own_stamp=stored.stamp, rejected=True)
        return state
    delivered = delivered._replace(revision=stored.revision)
    if playing_unsent and (stored.playing or stored.score.coming_number == coming):
        return delivered
    shared = games.read_playing(game["playing"] and encode(game["playing"]), stored.game)
    stored = playing.write(db, table, stored, shared)
    text, coming = games.playing_text(shared), stored.score.coming_number
    return delivered._replace(
        own_stamp="" if changed else stored.stamp, playing=text, coming=coming
    )


def _adopt_ancestor(db: Connection, stored: StoredGame, mine: Record, theirs: Record) -> None:
    """Both ends played again, but with other names or seats. They now share the server's past."""
    if mine.lineage and theirs.lineage and mine.lineage.root != theirs.lineage.root:
        lineages.save(db, stored.id, stored.revision, up_to_date(theirs.lineage, stored.record))


def _follow_numbers(
    db: Connection, table: Table, listed: dict[str, tuple[int, int]], *, partial: bool
) -> None:
    """Games take the server's numbers and ranks. Those that it does not have yet come after."""
    by_rank = sorted(listing.of_table(db, table), key=lambda row: row.rank)
    here = {row.uid: (row.number, row.rank) for row in by_rank}
    unknown = {each.uid for each in sync_state.unknown_to_server(db, table)} if partial else here
    places = {uid: place for uid, place in here.items() if uid not in unknown} | listed
    last = [max(column) for column in zip((0, 0), *places.values(), strict=True)]
    for step, uid in enumerate([uid for uid in here if uid not in places], 1):
        places[uid] = (last[0] + step, last[1] + step)
    listing.renumber(db, table, {uid: places[uid] for uid in here if places[uid] != here[uid]})
