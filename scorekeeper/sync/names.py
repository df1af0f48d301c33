"""The names in an incoming copy of a game, brought up to what its players are called here."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.merge.lineage import digest, name_part, up_to_date
from scorekeeper.record import Record
from scorekeeper.record.lineage import Lineage
from scorekeeper.record.text import person
from scorekeeper.rules.game import replay
from scorekeeper.storage import games, listing
from scorekeeper.storage.database import Connection
from scorekeeper.storage.tables import Table

from .copies import copy_of, lineage_of

# Far more games than an evening has. It bounds the work for one incoming game.
MOST_RECENT = 20


def seats_of(lineage: Lineage) -> dict[str, int]:
    """By digest, each name that a player of the game has had, and that player's first seat."""
    return {
        v.digest: seat for seat in lineage.seats for v in lineage.versions.get(name_part(seat), ())
    }


def caught_up(db: Connection, table: Table, mine: Record, theirs: Record) -> Record:
    """A rename can reach a game late, when the table's other games have gone on to a newer name."""
    own = lineage_of(mine)
    new = {name for name in theirs.game.players if digest(name) not in seats_of(own)}
    recent = listing.latest(db, table, MOST_RECENT) if new else []
    if mine.id not in {row.uid for row in recent}:
        return theirs
    newer: dict[str, str] = {}
    for row in reversed(recent):
        other = copy_of(db, games.select(db, table, row.number, even_deleted=True))
        new.difference_update(other.game.players)
        if (lineage := lineage_of(other)).root == own.root:
            had = seats_of(lineage)
            now = dict(zip(lineage.seats, other.game.players, strict=True))
            newer |= {name: now[had[digest(name)]] for name in new if digest(name) in had}
    # If this game has the newer name already, both copies renamed the player, and a person chooses.
    late = (name for name in new & newer.keys() if newer[name] not in mine.game.players)
    return applied(theirs, {person(name): newer[name] for name in late})


def applied(record: Record, renames: Mapping[str, str]) -> Record:
    players = tuple(renames.get(person(name), name) for name in record.game.players)
    if players == record.game.players or len(set(map(person, players))) < len(players):
        return record
    renamed = replace(record, score=replay(replace(record.game, players=players), record.score))
    if record.lineage is None:
        return renamed
    lineage = up_to_date(record.lineage, record)
    return replace(renamed, lineage=up_to_date(lineage, renamed, lineage.seats))
