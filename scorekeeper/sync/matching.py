"""Which stored game an incoming record is a copy of.

A game's id is a stem and a suffix of its own. The stem is a digest of the stem of the game before,
so games that two copies of a table began after the same game are *siblings*. Siblings are one game
if the same players began them on the same evening.
"""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from scorekeeper.merge.ancestry import begun_apart
from scorekeeper.merge.lineage import STARTED, digest
from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.record.text import person
from scorekeeper.storage import conflicts, games, listing
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import names
from .copies import copy_of, lineage_of

# The id of a game's first line begins so if it carries the totals of the game before.
GOING_ON = "carry-on-"

_OWN_ID = re.compile(r"([0-9a-f]{16})(-[0-9a-f]{8})?")
_SAME_EVENING = timedelta(hours=6)
# Far more than a table has. It bounds the work for one incoming game.
_MOST_SIBLINGS = 8


class Peer(NamedTuple):
    """What is known of the other copy of the table. Each function takes a game's id here."""

    has: Callable[[str], bool]
    # Whether it may have missed a change to that game.
    is_behind: Callable[[str], bool] = lambda _uid: False
    # A phone of version 2 cannot tell two games with the same id apart.
    splits_ids: bool = True


def stem_of(uid: str) -> str:
    return own[1] if (own := _OWN_ID.fullmatch(uid)) else digest(["stem", uid], 16)


def next_stem(uid: str) -> str:
    return digest(own[1] if (own := _OWN_ID.fullmatch(uid)) else uid, 16)


def next_stems(uid: str) -> set[str]:
    """With the id that a phone of version 2 gives the next game."""
    return {next_stem(uid), digest(uid, 16)}


def id_after(earlier: StoredGame | None) -> str:
    if earlier is None:
        return new_id()
    return f"{next_stem(earlier.record.id or '')}-{secrets.token_hex(4)}"


def split_id(record: Record) -> str:
    """For a game that came with another game's id. Every copy works out the same."""
    dates = record.lineage.versions.get(STARTED) if record.lineage else None
    begun = dates[0].digest if dates else digest(record.started and record.started.isoformat())
    return f"{stem_of(record.id or '')}-{digest([begun, len(record.game.players)])}"


def company(record: Record) -> set[str]:
    return set(map(person, record.game.players))


def share_a_deal(one: Record, other: Record) -> bool:
    """Deals have random ids, so two records that have ever had the same one are one game."""

    def deals(record: Record) -> set[str]:
        past = (*record.lineage.versions, *record.lineage.twins) if record.lineage else ()
        return {d.id or "" for d in record.game.deals} | {p for p in past if not p.startswith(":")}

    return len(one.game.players) == len(other.game.players) and bool(deals(one) & deals(other))


def may_be_two(mine: Record, theirs: Record) -> bool:
    """Each copy began the game by itself, and the two have never been merged."""
    apart = mine.id != theirs.id or bool(
        theirs.lineage and begun_apart(lineage_of(mine), theirs.lineage)
    )
    return apart and not share_a_deal(mine, theirs)


def find(
    db: Connection, table: Table, record: Record, peer: Peer
) -> tuple[StoredGame | None, Record]:
    """The stored game, if there is one, and the record under an id that is no other game's."""
    named = games.by_uid(db, table, record.id)
    if named and _plainly_same(named.record, record):
        return named, record
    siblings = [(each, copy_of(db, each)) for each in _siblings(db, table, record.id or "")]
    if named:
        siblings.insert(0, (named, mine := copy_of(db, named)))
        if record.lineage and share_a_deal(mine, record):
            return named, record
    for stored, own in siblings:
        if stored.record.id != record.id and share_a_deal(own, record):
            return stored, record
    if named and named.record.id == record.id:
        return _under_the_same_id(db, table, named, record, peer)
    pasts = _pasts_of_names(db, table, record, peer) if siblings else []
    for stored, own in siblings:
        has_met = record.lineage and not begun_apart(lineage_of(own), record.lineage)
        # If the other copy has both games, they are two there.
        is_free = not peer.has(own.id or "") and (has_met or not games.is_deleted(db, stored))
        if split_id(own) == record.id or (
            is_free and (stored is named or _begun_together(own, record, pasts))
        ):
            return stored, record
    return None, record


def _plainly_same(mine: Record, theirs: Record) -> bool:
    return (
        mine.id == theirs.id
        and theirs.started in (None, mine.started)
        and len(mine.game.players) == len(theirs.game.players)
    )


def _pasts_of_names(db: Connection, table: Table, record: Record, peer: Peer) -> list[Lineage]:
    """The lineages that tell which names are one player's, when two next games are compared.

    A name that the game before never had stands for somebody else. But if the other copy has not
    brought that game, the record's own past is all there is to go by.
    """
    recent = listing.latest(db, table, names.MOST_RECENT)
    uids, found, is_brought = [row.uid for row in recent], [], False
    aliases = listing.aliases(db, table, uids)
    for row, following in zip(recent, _stems_after(db, table, uids), strict=True):
        if stem_of(record.id or "") in following:
            earlier = games.select(db, table, row.number, even_deleted=True)
            waiting = conflicts.open_of_game(db, earlier.id).values()
            found += [*(each.theirs.lineage for each in waiting), copy_of(db, earlier).lineage]
            is_brought |= any(map(peer.has, (row.uid, *aliases.get(row.uid, ()))))
    return [each for each in (*found, None if is_brought else record.lineage) if each]


def _begun_together(one: Record, other: Record, pasts: Sequence[Lineage] = ()) -> bool:
    """`pasts` tell which names are one player's, as a rename may not have reached both games."""
    apart = abs(one.started - other.started) if one.started and other.started else timedelta.max
    people: dict[str, int] = {}
    for past in pasts:
        if past.root == pasts[-1].root:
            people |= names.seats_of(past)
    known = [{people.get(digest(n), person(n)) for n in r.game.players} for r in (one, other)]
    return apart <= _SAME_EVENING and (company(one) == company(other) or known[0] == known[1])


def _under_the_same_id(
    db: Connection, table: Table, stored: StoredGame, record: Record, peer: Peer
) -> tuple[StoredGame | None, Record]:
    """Earlier versions gave the same id to different games, and so can a file edited by hand."""
    if not peer.splits_ids:
        return stored, record
    players = len(record.game.players)
    # Two games that were told apart stay apart. The last two ids are those that version 2 gave.
    for uid in (
        split_id(record),
        *(digest([record.id, e], 32) for e in (players, str(record.started))),
    ):
        if other := games.by_uid(db, table, uid):
            return other, replace(record, id=uid)
    mine = copy_of(db, stored)
    if record.lineage:
        # A copy that waits in a question was taken for this game, whoever has been renamed since.
        waiting = (each.theirs.lineage for each in conflicts.open_of_game(db, stored.id).values())
        pasts = filter(None, (mine.lineage, *waiting))
        has_met = not all(begun_apart(past, record.lineage) for past in pasts)
        same = has_met or _begun_together(mine, record)
    else:
        dates = {version.digest for version in lineage_of(mine).versions.get(STARTED, ())}
        same = record.started is None or digest(record.started.isoformat()) in dates
    if same and players == len(mine.game.players):
        return stored, record
    return None, replace(record, id=split_id(record))


def _siblings(db: Connection, table: Table, uid: str) -> Iterator[StoredGame]:
    """The game before may have several ids, which need not give the same stem."""
    stems = {stem_of(uid)}
    recent = [row.uid for row in listing.latest(db, table, names.MOST_RECENT)]
    for following in _stems_after(db, table, recent):
        if stem_of(uid) in following:
            stems |= following
    return _with_stems(db, table, stems)


def _stems_after(db: Connection, table: Table, uids: list[str]) -> list[set[str]]:
    """For each of these games, the stems that its next game may have."""
    aliases = listing.aliases(db, table, uids)
    return [next_stems(uid).union(*map(next_stems, aliases.get(uid, ()))) for uid in uids]


def _with_stems(db: Connection, table: Table, stems: set[str]) -> Iterator[StoredGame]:
    for stem in sorted(stems):
        for row in listing.starting_with(db, table, stem, _MOST_SIBLINGS):
            yield games.select(db, table, row.number, even_deleted=True)


def successor(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    """The game that continues this one, if it is not deleted.

    It was begun after this one by the same players or, once this one is over, by two of them. Or
    it goes on from this one's totals.
    """
    (stems,) = _stems_after(db, table, [stored.record.id or ""])
    is_over = stored.score.winner is not None or games.is_deleted(db, stored)
    for each in _with_stems(db, table, stems):
        own, later = company(stored.record), company(each.record)
        same_players = own == later or (is_over and len(own & later) > 1) or _goes_on(each.record)
        if same_players and not games.is_deleted(db, each) and _not_before(each, stored):
            return each
    return None


def _goes_on(record: Record) -> bool:
    return any((deal.id or "").startswith(GOING_ON) for deal in record.game.deals)


def gone_on_in(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    later = successor(db, table, stored)
    return later if later and _goes_on(later.record) else None


def gone_on_from(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    """The game whose totals this one has taken over, if that is a recent one."""
    if not _goes_on(stored.record):
        return None
    recent = listing.latest(db, table, names.MOST_RECENT)
    following = _stems_after(db, table, [row.uid for row in recent])
    for row, stems in zip(recent, following, strict=True):
        if stem_of(stored.record.id or "") in stems and row.number != stored.number:
            return games.select(db, table, row.number, even_deleted=True)
    return None


def _not_before(one: StoredGame, other: StoredGame) -> bool:
    """A sibling from another evening has the same next stem, but its next game is not ours."""
    first, second = one.record.started, other.record.started
    return not (first and second) or first >= second - _SAME_EVENING


def last_successor(db: Connection, table: Table, stored: StoredGame) -> StoredGame | None:
    """Where this game's players have got to, some games later."""
    last, seen = None, {stored.id}
    while (later := successor(db, table, last or stored)) and later.id not in seen:
        seen.add(later.id)
        last = later
    return last
