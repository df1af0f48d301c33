"""The phone's end of a table that it keeps from a server. See docs/keeping-a-table.md."""

from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.merge.lineage import up_to_date
from scorekeeper.record import Record, encode, read_record, write_deal, write_record
from scorekeeper.record.decoding import Json
from scorekeeper.rules.errors import BrokenRule, Unreadable
from scorekeeper.storage import changes, games, lineages, listing, playing, sync_state, tables
from scorekeeper.storage.database import Connection, Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.sync_state import GameState
from scorekeeper.storage.tables import Table

from . import new_games
from .copies import copy_of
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
    # What is merely on its way is left out.
    unsent: dict[int, list[int]]


def status(database: Database, table: Table) -> Status | None:
    """None for a table that is not kept from a server."""
    with database.reading() as db:
        if not (reach := sync_state.of_table(db, table)["server_reach"]):
            return None
        unsent = {}
        for game in sync_state.tracked(db, table):
            ahead = game.revision > game.state.revision
            if game.state.rejected or (ahead and reach != Reach.IN_TOUCH):
                stored = games.select(db, table, game.number, even_deleted=True)
                later = changes.since(db, stored.id, game.state.revision)
                ids = {deal.id for change in later for deal in change.after.deals}
                lines = (line for line in stored.score.lines if line.outcome.deal.id in ids)
                unsent[stored.number] = list(filter(None, map(stored.score.deal_number, lines)))
    return Status(Reach(reach), unsent)


def _playing_changed(stored: StoredGame, state: GameState) -> bool:
    """A deal that was written has ended by itself, and the next one may begin just like it."""
    same_deal = stored.score.coming_number == state.coming
    if stored.playing is None:
        return same_deal and state.playing is not None
    return not same_deal or games.playing_text(stored.playing) != state.playing


def request(database: Database, table: Table, *, insist: bool = False) -> Json:
    """A game that the server has rejected is sent again only if it changes, or to `insist`."""
    sent: list[Json] = []
    with database.reading() as db:
        tracked = sync_state.tracked(db, table)
        stamp = sync_state.of_table(db, table)["server_stamp"]
        for each in tracked:
            state, deleted = each.state, bool(each.deleted)
            as_it_was = (each.stamp, deleted) == (state.own_stamp, state.deleted)
            if as_it_was and not (insist and state.rejected):
                continue
            stored = games.select(db, table, each.number, even_deleted=True)
            game: Json = {"record": write_record(copy_of(db, stored))}
            game |= {"stamp": stored.stamp, "coming": stored.score.coming_number}
            if deleted != state.deleted:
                game["deleted"] = deleted
            if _playing_changed(stored, state):
                game["playing"] = stored.playing and write_deal(stored.playing)
            if sent and len(encode([*sent, game])) > _MOST_BYTES:
                break
            sent.append(game)
    # A game that is sent comes back with its record, to be merged here too.
    coming = {game["record"]["id"] for game in sent}
    known = {each.uid: each.state.server_stamp for each in tracked if each.uid not in coming}
    return {"stamp": stamp, "known": known, "games": sent}


def note_failure(database: Database, table: Table, *, refused: bool) -> None:
    with database.writing() as db:
        reach = Reach.REFUSED if refused else Reach.OUT_OF_REACH
        sync_state.save_table(db, table, server_reach=reach.value)


def apply_answer(database: Database, key: str, said: Json, answer: Json) -> None:
    """`said` is the request that the server has answered. The phone may have gone on since."""
    with database.writing() as db:
        if "games" not in answer:
            sync_state.save_table(db, tables.select(db, key), server_reach=Reach.IN_TOUCH.value)
            return
        table, reach = _table_of(db, key, answer), Reach.IN_TOUCH
        sent = {game["record"]["id"]: game for game in said.get("games", ())}
        for game in answer["games"]:
            try:
                with db.atomic():
                    _apply_game(db, table, game, sent.get(game["uid"], {}))
            except (Unreadable, BrokenRule):
                reach = Reach.BEHIND
                _note_rejected(db, table, game["uid"], sent.get(game["uid"]))
        listed = {game["uid"] for game in answer["games"]}
        for each in sync_state.tracked(db, table):
            if each.uid not in listed:
                _note_rejected(db, table, each.uid, sent.get(each.uid), missing=True)
        _follow_numbers(db, table, answer["games"])
        # Without the stamp, a game that was left is asked for until this phone can take it.
        stamp = answer["stamp"] if reach is Reach.IN_TOUCH else None
        sync_state.save_table(db, table, server_stamp=stamp, server_reach=reach.value)


def _table_of(db: Connection, key: str, answer: Json) -> Table:
    """Under the server's own key and id, so that its links and waiting deals fit."""
    columns = {name: answer[name] for name in ("uid", "name", "timezone")}
    if (table := tables.by_uid(db, answer["uid"])) is None:
        table = tables.insert(db, "", None)
        columns["entry_mode"] = answer["entry_mode"]
    sync_state.save_table(db, table, key=key, **columns)
    return tables.select(db, key)


def _note_rejected(
    db: Connection, table: Table, uid: str, sent: Json | None, *, missing: bool = False
) -> None:
    if stored := games.by_uid(db, table, uid):
        state = sync_state.of_game(db, stored.id)
        if sent:
            deleted = sent.get("deleted", state.deleted)
            state = state._replace(own_stamp=sent["stamp"], deleted=deleted, rejected=True)
        elif missing and not state.rejected:
            # The server may have gone back to a backup.
            state = GameState()
        sync_state.save_game(db, table, stored.id, state)


def _apply_game(db: Connection, table: Table, game: Json, sent: Json) -> None:
    theirs = read_record(game["record"], stored=True) if "record" in game else None
    stored = games.by_uid(db, table, game["uid"])
    if stored is None:
        if theirs is None:
            return
        stored = new_games.add(db, table, theirs)
    state, deleted = sync_state.of_game(db, stored.id), bool(game["deleted"])
    # Deleting or restoring it here, since the request was sent, stands over the server's word.
    follows = games.is_deleted(db, stored) == sent.get("deleted", state.deleted)
    state = state._replace(deleted=deleted)
    if follows:
        games.mark_deleted(db, table, stored, deleted=deleted)
    if theirs:
        incoming = Incoming(theirs, Source.SERVER, deleted if follows else None)
        state = _reconciled(db, table, stored, incoming, game, sent, state)
    sync_state.save_game(db, table, stored.id, state)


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
    if stored.game != theirs.game:
        if write_record(copy_of(db, stored)) == sent.get("record"):
            return state._replace(own_stamp=stored.stamp, rejected=True)
        return state
    delivered = delivered._replace(revision=stored.revision)
    if playing_unsent and (stored.playing or stored.score.coming_number == coming):
        return delivered
    shared = games.read_playing(game["playing"] and encode(game["playing"]), stored.game)
    stored = playing.write(db, table, stored, shared)
    text, coming = games.playing_text(shared), stored.score.coming_number
    return delivered._replace(own_stamp=stored.stamp, playing=text, coming=coming)


def _adopt_ancestor(db: Connection, stored: StoredGame, mine: Record, theirs: Record) -> None:
    """Both ends played again, but with other names or seats. They now share the server's past."""
    if mine.lineage and theirs.lineage and mine.lineage.root != theirs.lineage.root:
        lineages.save(db, stored.id, stored.revision, up_to_date(theirs.lineage, stored.record))


def _follow_numbers(db: Connection, table: Table, listed: list[Json]) -> None:
    """Games take the server's numbers and ranks. Those that it does not have yet come after."""
    places = {game["uid"]: (game["number"], game["rank"]) for game in listed}
    last = [max(column) for column in zip((0, 0), *places.values(), strict=True)]
    by_rank = sorted(listing.of_table(db, table), key=lambda row: row.rank)
    here = {row.uid: (row.number, row.rank) for row in by_rank}
    for step, uid in enumerate([uid for uid in here if uid not in places], 1):
        places[uid] = (last[0] + step, last[1] + step)
    listing.renumber(db, table, {uid: places[uid] for uid in here if places[uid] != here[uid]})
