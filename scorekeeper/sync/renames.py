"""A rename also reaches the games that the other copy of the table began meanwhile."""

from collections.abc import Collection

from scorekeeper.merge.ancestry import side_by_side
from scorekeeper.merge.questions import likeliest
from scorekeeper.record import Record
from scorekeeper.record.text import person
from scorekeeper.storage import conflicts as rows
from scorekeeper.storage import listing, people
from scorekeeper.storage.changes import Role
from scorekeeper.storage.database import Connection
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table, new_id

from . import conflicts
from .copies import lineage_of
from .matching import Peer, company

# By old and new name, the number of a game in which a merge has just taken that rename.
Taken = dict[tuple[str, str], int]


def taken(before: StoredGame, after: StoredGame) -> Taken:
    if after.revision == before.revision or after.to_undo is None:
        return {}
    return {(old, new): after.number for new, old in after.to_undo.former_names.items()}


def spread(db: Connection, table: Table, renames: Taken, peer: Peer) -> None:
    """Carries the other copy's renames on to the later games here that it does not have."""
    asking = set(rows.open_of_table(db, table).values())
    for (old, new), number in renames.items():
        uids = {number: uid for uid, number in listing.numbers_by_uid(db, table).items()}
        by_rank = people.companies(db, table, deleted_too=False)
        holding = [each for each in by_rank if person(old) in map(person, each.players)]
        # A game on which the copies agree has the old name, so the rename was for one game only.
        if any(peer.has(uids[each.number]) for each in holding if each.number not in asking):
            continue
        places = {each.number: place for place, each in enumerate(by_rank)}
        later = (
            each
            for each in holding
            if places[each.number] > places.get(number, len(places))
            and not peer.has(uids[each.number])
            and (person(new) == person(old) or person(new) not in map(person, each.players))
        )
        people.apply_rename(db, table, dict.fromkeys(later, Role.DO), {old: new}, new_id())


def prepare_for_new(
    db: Connection, table: Table, peer: Peer, sent: Collection[Record]
) -> dict[str, str]:
    """Gives the games here the names that they will have. Returns the same for the other copy's.

    The players decide whether two new games are one, so a rename cannot wait in a conflict.
    """
    coming, theirs = Taken(), dict[str, str]()
    open_in = rows.open_of_table(db, table)
    for conflict_id in open_in:
        conflict = conflicts.select(db, table, conflict_id)
        merged = conflict.merged(likeliest).record
        names = dict(zip(lineage_of(merged).seats, merged.game.players, strict=True))
        own, other = (
            [
                (old, names[first])
                for first, old in zip(lineage.seats, record.game.players, strict=True)
                if old not in merged.game.players
            ]
            for record, lineage in side_by_side(conflict.mine, conflict.theirs)
        )
        coming |= dict.fromkeys(own, conflict.stored.number)
        theirs |= {person(old): new for old, new in own + other}
    spread(db, table, coming, peer)
    if not (found := theirs | _missed(db, table, peer)):
        return {}
    # If either copy has games under both names, they are two people.
    asking = set(open_in.values())
    settled = (c for c in people.companies(db, table, deleted_too=False) if c.number not in asking)
    here = {person(name) for each in settled for name in each.players}
    there = set[str]().union(*map(company, sent))
    return {old: new for old, new in found.items() if old not in here and person(new) not in there}


def _missed(db: Connection, table: Table, peer: Peer) -> dict[str, str]:
    """The renames here that the other copy has not seen: by person, the name that they have now."""
    found: dict[str, str] = {}
    for uid, old, new in people.renames(db, table):
        if peer.is_behind(uid):
            found = {was: new if now == old else now for was, now in found.items()}
            found[person(old)] = new
    return found
