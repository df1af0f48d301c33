"""The phone's end of a table that it keeps from a server. See docs/keeping-a-table.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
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
    differing = [state for state in kept.unsettled(table) if state.head != state.agreed]
    if reach == Reach.IN_TOUCH and not on_its_way:
        differing = [state for state in differing if state.was_sent]
    return Status(Reach(reach), {state.number: _unsent_deals(table, state) for state in differing})


def _unsent_deals(table: Table, state: GameState) -> list[int]:
    score = games.find(table, state.number, even_deleted=True).score
    # While a question is open, the server's head waits here.
    waiting = (w.version for w in versions.waiting(table, state.id) if w.source == Source.SERVER)
    on_server = (versions.find(table, state.id, each) for each in (state.agreed, *waiting) if each)
    sent = [deal for each in on_server for deal in each.content.game.deals]
    numbers = (score.deal_number(line) for line in score.lines if line.outcome.deal not in sent)
    return [number for number in numbers if number]


def request(table: Table, *, insist: bool = False) -> Json:
    """A game that the server did not take is sent again only if it changes, or to `insist`."""
    with table.snapshot():
        contact, own_facts = kept.contact(table), write_facts(facts.of_table(table))
        due = [state for state in kept.unsettled(table) if insist or not state.was_sent]
        said = {
            "format": sync.FORMAT,
            "stamp": contact.server_stamp,
            "cursor": contact.server_cursor,
            "games": _as_many_as_fit(_to_send(table, state) for state in due),
        }
    return said if digest(own_facts) == contact.server_facts else said | {"facts": own_facts}


def _to_send(table: Table, state: GameState) -> Json:
    (record,) = sync.records(table, listing.rows(table, [state.id]))
    return {
        "record": record,
        "seen": state.agreed,
        "stamp": state.stamp,
        "playing_edited": state.playing_edited,
    }


def _as_many_as_fit(due: Iterable[Json]) -> list[Json]:
    fitting, size = list[Json](), 0
    for game in due:
        size += len(encode(game))
        if fitting and size > _MOST_BYTES:
            break
        fitting.append(game)
    return fitting


class _Place(NamedTuple):
    number: int
    rank: int


def apply_answer(database: Database, key: str, said: Json, answer: Json) -> None:
    """`said` is the request that the server has answered. The phone may have gone on since."""
    if "games" not in answer:
        tables.update(tables.find(database, key), server_reach=Reach.IN_TOUCH)
        return
    with database.writing():
        table = _table_of(database, key, answer["uid"])
        with table.writing():
            facts.take(table, read_facts(answer["facts"]))
            tables.update(table, server_facts=digest(answer["facts"]))
            _take_games(table, _note_as_sent(table, said), answer)


def _table_of(database: Database, key: str, uid: str) -> Table:
    """Under the server's own key and id, so that its links and waiting deals fit."""
    table = tables.by_uid(database, uid) or tables.insert(database, uid=uid)
    tables.update(table, key=key)
    return tables.find(database, key)


def _note_as_sent(table: Table, said: Json) -> dict[int, Json]:
    """Returns the request's games by their rows."""
    sent = {}
    for game in said.get("games", []):
        if stored := listing.by_uid(table, game["record"]["id"]):
            sent[stored.id] = game
            kept.note(table, stored.id, sent=game["stamp"])
    return sent


def _take_games(table: Table, sent: Mapping[int, Json], answer: Json) -> None:
    readable, listed = list(_readable(answer["games"])), {}
    uids = matching.ids_here(table, [copy for copy, _ in readable])
    for (copy, rank), uid in zip(readable, uids, strict=True):
        # A server that lists everything may have forgotten what the two had agreed.
        before = listing.by_uid(table, uid) if answer["partial"] else None
        seen = kept.state_of(table, before.id).agreed if before else None
        stored = imports.take(table, copy, uid, Source.SERVER, seen).stored
        if Ancestry(table, stored.id).leads_to(copy.history[-1], stored.head.id):
            seen = copy.history[-1]
        kept.note(table, stored.id, agreed=seen)
        _take_playing(table, stored, copy, sent.get(stored.id, {}))
        if _has_all(table, stored, copy):
            kept.note(table, stored.id, sent=kept.state_of(table, stored.id).stamp)
        elif stored.id not in sent:
            kept.note(table, stored.id, sent=None)
        listed[stored.id] = _Place(copy.number or stored.number, rank)
    if len(readable) < len(answer["games"]):
        # With the old cursor and no stamp, that game comes again until this phone can read it.
        tables.update(table, server_reach=Reach.BEHIND, server_stamp=None)
    else:
        _note_all_heard(table, answer, listed.keys() | sent.keys())
    _follow_numbers(table, listed)


def _note_all_heard(table: Table, answer: Json, exchanged: set[int]) -> None:
    stamp, cursor = answer["stamp"], answer["cursor"]
    tables.update(table, server_reach=Reach.IN_TOUCH, server_stamp=stamp, server_cursor=cursor)
    if not answer["partial"]:
        # The server may have gone back to a backup, from before it had the other games.
        for state in kept.states(table):
            if state.id not in exchanged:
                kept.note(table, state.id, sent=None, agreed=None)


def _take_playing(table: Table, stored: StoredGame, copy: Copy, as_sent: Json) -> None:
    """Unless this phone has changed the deal being played since the request."""
    if kept.state_of(table, stored.id).playing_edited in (None, as_sent.get("playing_edited")):
        sync.take_playing(table, stored, copy)
        kept.note(table, stored.id, playing_edited=None)


def _has_all(table: Table, stored: StoredGame, servers: Copy) -> bool:
    """Whether the server has the head, the waiting versions and the deal being played."""
    on_server = {version for each in (servers, *servers.waiting) for version in each.history}
    own = {stored.head.id, *(each.version for each in versions.waiting(table, stored.id))}
    return own <= on_server and not kept.state_of(table, stored.id).playing_edited


def _readable(listed: Iterable[Json]) -> Iterator[tuple[Copy, int]]:
    """With their ranks. A later release may send a game that this one cannot read."""
    for game in listed:
        with suppress(Unreadable, BrokenRule):
            yield read_copy(game["record"]), game["rank"]


def _follow_numbers(table: Table, listed: Mapping[int, _Place]) -> None:
    """Games take the server's numbers and ranks. Those that it does not have yet come after."""
    states = kept.states(table)
    places = _places(states, listed)
    moved = [each for each in states if places[each.id].number != each.number]
    listing.renumber(table, {each.id: places[each.id].number for each in moved})
    for state in moved:
        # A new number gives a new stamp, but nothing new to send.
        if state.was_sent:
            kept.note(table, state.id, sent=kept.state_of(table, state.id).stamp)
    for state in states:
        if places[state.id].rank != state.rank:
            listing.set_rank(table, state.id, places[state.id].rank)


def _places(states: Sequence[GameState], listed: Mapping[int, _Place]) -> dict[int, _Place]:
    places, taken = dict(listed), {place.number for place in listed.values()}
    for state in states:
        if state.agreed and state.number not in taken:
            places.setdefault(state.id, _Place(state.number, state.rank))
    number = max((place.number for place in places.values()), default=0)
    rank = max((place.rank for place in places.values()), default=0)
    only_here = [state for state in states if state.id not in places]
    for step, state in enumerate(only_here, 1):
        places[state.id] = _Place(number + step, rank + step)
    return places
