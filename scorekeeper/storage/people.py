"""The people of a table. A person is a name, so a rename goes through all their games.

A table may have thousands, and other tables wait while it is written: no game is replayed here.
"""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.faults import BadInput, NotFound, Unavailable
from scorekeeper.record import encode
from scorekeeper.record.text import person, read_players
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.reseating import order_by_name, reorder
from scorekeeper.words.collation import name_key

from . import changes, tables
from .changes import Change, Role
from .database import FILE_NAME, Connection, Database
from .tables import Table, new_id


class Company(NamedTuple):
    game_id: int
    number: int
    players: tuple[str, ...]
    deleted: bool = False


def names(database: Database, table: Table) -> list[str]:
    """Each person once, as spelled in their latest game, in alphabetical order."""
    with database.reading() as db:
        found = companies(db, table, deleted_too=False)
    latest = {person(name): name for company in found for name in company.players}
    return sorted(latest.values(), key=name_key)


def rename(database: Database, table: Table, old: str, new: str, only: int | None = None) -> None:
    """Renaming to another person's name merges the two. `only` keeps it to one game."""
    with database.writing() as db:
        found = [each for each in companies(db, table) if only in (None, each.number)]
        if only is not None and not found:
            raise Refusal(NotFound.GAME)
        if person(old) not in map(person, {name for each in found for name in each.players}):
            raise Refusal(NotFound.PLAYER, found=old)
        apply_rename(db, table, dict.fromkeys(found, Role.DO), {old: new}, new_id())


def revert_elsewhere(db: Connection, table: Table, game_id: int, change: Change, act: str) -> None:
    """Take back this game's rename in the other games that it went through."""
    roles = changes.revert_fellows(db, game_id, change)
    found = {each: roles[each.game_id] for each in companies(db, table) if each.game_id in roles}
    apply_rename(db, table, found, change.former_names, act)


def renames(db: Connection, table: Table) -> list[tuple[str, str, str]]:
    """Each rename that stands, oldest first in each game: the game's id, the old and new name."""
    rows = db.execute(
        "SELECT uid, json_extract(before, '$.players'), json_extract(after, '$.players'),"
        " seat_order FROM games JOIN changes ON game_id = games.id WHERE table_id = ?"
        " AND NOT reverted AND role != 'undo' AND action IN ('rename', 'import', 'sync')"
        " ORDER BY rank, changes.revision",
        (table.id,),
    )
    found = []
    for uid, before, after, order in (row for row in rows if row[1] != row[2]):
        old, new = json.loads(before), json.loads(after)
        old = reorder(old, json.loads(order) if order else order_by_name(old, new))
        found += [(uid, *pair) for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    return found


def companies(db: Connection, table: Table, *, deleted_too: bool = True) -> list[Company]:
    rows = db.execute(
        "SELECT id, number, CASE WHEN json_valid(record) THEN json_extract(record, '$.players') END"
        ", deleted FROM games WHERE table_id = ? AND (? OR NOT deleted) ORDER BY rank",
        (table.id, deleted_too),
    ).fetchall()
    if not all(players for _, _, players, _ in rows):
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME)
    return [
        Company(game, n, tuple(json.loads(players)), bool(gone)) for game, n, players, gone in rows
    ]


# In a rename's two versions no deal differs, so they are the game's setup alone.
_NOTE_RENAME = """
INSERT INTO changes (game_id, revision, at, action, role, reverted, act, position, before, after)
SELECT id, revision + 1, :at, 'rename', :role, 0, :act, deal_count,
       setup, json_set(setup, '$.players', json(:players))
FROM (SELECT id, revision, json_array_length(record, '$.deals') AS deal_count,
             json_remove(json_set(record, '$.deals', json_array()),
                         '$.format', '$.version', '$.id', '$.started', '$.note') AS setup
      FROM games WHERE id = :id LIMIT 1)
"""
_SET_PLAYERS = """
UPDATE games SET revision = revision + 1, stamp = :stamp,
                 record = json_set(record, '$.players', json(:players))
WHERE id = :id
"""


def apply_rename(
    db: Connection, table: Table, found: Mapping[Company, Role], to: Mapping[str, str], act: str
) -> None:
    by_person = {person(old): new for old, new in to.items()}

    @cache
    def renamed(players: tuple[str, ...]) -> tuple[str, ...]:
        wanted = tuple(by_person.get(person(name), name) for name in players)
        for (one, first), (other, second) in combinations(zip(players, wanted, strict=True), 2):
            if person(first) == person(second):
                raise Refusal(BadInput.BOTH_PLAY, found=one, expected=other)
        return players if wanted == players else read_players(list(wanted))

    common, rows = {"at": datetime.now(UTC).isoformat(timespec="seconds"), "act": act}, []
    for company, role in found.items():
        try:
            players = renamed(company.players)
        except Unreadable as refusal:
            if company.deleted and refusal.fault is BadInput.BOTH_PLAY:
                # It keeps both names, and so is still a sound game if it is brought back.
                continue
            refusal.game = company.number
            raise
        if players != company.players:
            own = {"id": company.game_id, "role": role.value, "players": encode(players)}
            rows.append({**common, **own, "stamp": new_id()})
    db.conn.executemany(_NOTE_RENAME, rows)
    db.conn.executemany(_SET_PLAYERS, rows)
    tables.touch(db, table)
