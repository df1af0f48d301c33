"""The phone's end of a table that it keeps from a server. See docs/keeping-a-table.md."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.record import Copy, encode
from scorekeeper.record.archive import read_copy
from scorekeeper.record.content import digest
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import read_facts, write_facts
from scorekeeper.rules.errors import BrokenRule, Unreadable
from scorekeeper.storage import facts, games, kept, listing, tables, versions
from scorekeeper.storage.database import Database
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.kept import GameState
from scorekeeper.storage.tables import Table

from . import imports, matching, sync
from .ancestry import Ancestry
from .saving import Source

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
    # By game: the numbers of the deals that the server's sheet does not have as they are here.
    unsent: dict[int, list[int]]

    @property
    def needs_telling(self) -> bool:
        return bool(self.unsent) or self.reach in (Reach.REFUSED, Reach.BEHIND)


def status(table: Table, *, on_its_way: bool = False) -> Status | None:
    """None for a table that is not kept. What is merely `on_its_way` counts only if asked for."""
    if not (reach := kept.contact(table).server_reach):
        return None
    unsent = {}
    for state in kept.unsettled(table):
        was_not_taken = state.sent == state.stamp
        if state.head != state.agreed and (was_not_taken or on_its_way or reach != Reach.IN_TOUCH):
            unsent[state.number] = _unsent_deals(table, state)
    return Status(Reach(reach), unsent)


def _unsent_deals(table: Table, state: GameState) -> list[int]:
    score = games.find(table, state.number, even_deleted=True).score
    is_held = state.agreed and Ancestry(table, state.id).holds(state.agreed)
    sent = versions.find(table, state.id, state.agreed or "").content.game.deals if is_held else ()
    numbers = (score.deal_number(line) for line in score.lines if line.outcome.deal not in sent)
    return [number for number in numbers if number]


def request(table: Table, *, insist: bool = False) -> Json:
    """A game that the server did not take is sent again only if it changes, or to `insist`."""
    sent: list[Json] = []
    with table.snapshot():
        for state in kept.unsettled(table):
            if state.sent == state.stamp and not insist:
                continue
            (record,) = sync.records(table, listing.rows(table, [state.id]))
            game = {"record": record, "seen": state.agreed, "stamp": state.stamp}
            game["playing_edited"] = state.playing_edited
            if sent and len(encode([*sent, game])) > _MOST_BYTES:
                break
            sent.append(game)
        contact, own_facts = kept.contact(table), write_facts(facts.of_table(table))
    asked = {"format": sync.FORMAT, "stamp": contact.server_stamp, "cursor": contact.server_cursor}
    return (
        asked
        | {"games": sent}
        | ({} if digest(own_facts) == contact.server_facts else {"facts": own_facts})
    )


def first_request() -> Json:
    return {"format": sync.FORMAT}


def note_failure(table: Table, *, refused: bool) -> None:
    tables.update(table, server_reach=Reach.REFUSED if refused else Reach.OUT_OF_REACH)


def follow_link(table: Table, key: str) -> None:
    """The server has replaced the table's key with this one."""
    tables.update(table, key=key, server_reach=Reach.IN_TOUCH)


def apply_answer(database: Database, key: str, said: Json, answer: Json) -> None:
    """`said` is the request that the server has answered. The phone may have gone on since."""
    if "games" not in answer:
        tables.update(tables.find(database, key), server_reach=Reach.IN_TOUCH)
        return
    with database.writing():
        table = _table_of(database, key, answer)
        with table.writing():
            their_facts = read_facts(answer["facts"])
            facts.take(table, their_facts)
            all_taken = _take_games(table, said.get("games", []), answer)
        if all_taken:
            tables.update(table, server_stamp=answer["stamp"], server_cursor=answer["cursor"])
        else:
            # With the old cursor and no stamp, that game comes again until this phone can take it.
            tables.update(table, server_stamp=None)
        reach = Reach.IN_TOUCH if all_taken else Reach.BEHIND
        tables.update(table, server_reach=reach, server_facts=digest(answer["facts"]))


def _table_of(database: Database, key: str, answer: Json) -> Table:
    """Under the server's own key and id, so that its links and waiting deals fit."""
    if (table := tables.by_uid(database, answer["uid"])) is None:
        table = tables.insert(database, uid=answer["uid"])
    tables.update(table, key=key)
    return tables.find(database, key)


def _take_games(table: Table, said: list[Json], answer: Json) -> bool:
    """Returns whether this version could read them all."""
    sent = {}
    for game in said:
        if stored := listing.by_uid(table, game["record"]["id"]):
            sent[stored.id] = game
            kept.note(table, stored.id, sent=game["stamp"])
    copies, ranks = [], []
    for game in answer["games"]:
        try:
            copies.append(read_copy(game["record"]))
        except (Unreadable, BrokenRule):
            continue
        ranks.append(game["rank"])
    places = {}
    for copy, uid, rank in zip(copies, matching.ids_here(table, copies), ranks, strict=True):
        stored = _take_game(table, copy, uid, sent, server_went_on=answer["partial"])
        places[stored.id] = copy.number or stored.number, rank
    all_taken = len(copies) == len(answer["games"])
    if all_taken and not answer["partial"]:
        # The server may have gone back to a backup, from before it had these.
        for state in kept.states(table):
            if state.id not in places and state.id not in sent:
                kept.note(table, state.id, sent=None, agreed=None)
    _follow_numbers(table, places)
    return all_taken


def _take_game(
    table: Table, copy: Copy, uid: str, sent: Mapping[int, Json], *, server_went_on: bool
) -> StoredGame:
    """`server_went_on` is false if the server may have forgotten what the two had agreed."""
    before = listing.by_uid(table, uid)
    was = kept.state_of(table, before.id) if before else None
    seen = was.agreed if was and server_went_on else None
    stored = imports.take(table, copy, uid, Source.SERVER, seen=seen).stored
    edited = kept.state_of(table, stored.id).playing_edited
    if edited in (None, sent.get(stored.id, {}).get("playing_edited")):
        edited, stored = None, sync.take_playing(table, stored, copy)
    has_merged = copy.history[-1] in Ancestry(table, stored.id).history(stored.head.id)
    agreed = copy.history[-1] if has_merged else seen
    on_server = {version for each in (copy, *copy.waiting) for version in each.history}
    own = {stored.head.id, *(each.version for each in versions.waiting(table, stored.id))}
    state = kept.state_of(table, stored.id)
    if own <= on_server and not edited:
        kept.note(table, stored.id, sent=state.stamp)
    elif stored.id not in sent:
        kept.note(table, stored.id, sent=None)
    kept.note(table, stored.id, agreed=agreed, playing_edited=edited)
    return stored


def _follow_numbers(table: Table, listed: Mapping[int, tuple[int, int]]) -> None:
    """Games take the server's numbers and ranks. Those that it does not have yet come after."""
    states = kept.states(table)
    on_server = {each.id: (each.number, each.rank) for each in states if each.agreed}
    places = {each: place for each, place in on_server.items() if each not in listed}
    wanted = {number for number, _ in listed.values()}
    places = {each: place for each, place in places.items() if place[0] not in wanted} | dict(
        listed
    )
    number, rank = (max(column) for column in zip((0, 0), *places.values(), strict=True))
    for step, state in enumerate([each for each in states if each.id not in places], 1):
        places[state.id] = number + step, rank + step
    moved = [each for each in states if places[each.id][0] != each.number]
    listing.renumber(table, {each.id: places[each.id][0] for each in moved})
    for state in states:
        if places[state.id][1] != state.rank:
            listing.set_rank(table, state.id, places[state.id][1])
    for state in moved:
        # A new number gives a new stamp, but nothing new to send.
        if state.sent == state.stamp:
            kept.note(table, state.id, sent=kept.state_of(table, state.id).stamp)
