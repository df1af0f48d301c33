"""The tables that this device can open, and who has played at them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from flask import request

from scorekeeper.history import people
from scorekeeper.record.text import person, tidy
from scorekeeper.rules.errors import Declined, Outage
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.storage import games, tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.web import device
from scorekeeper.web.book.evening import evening_of_game, is_tonight
from scorekeeper.web.context import at_table, database, services

_KEY_IN_LINK = re.compile(r"(?:/t/|^)([A-Za-z0-9_-]{20,})")


class OwnTable(NamedTuple):
    """One that this device can open, with its latest game."""

    table: Table
    current: StoredGame | None


class KnownTable(NamedTuple):
    """One that this device can manage, with who has played there."""

    table: Table
    current: StoredGame | None
    # The players of each game, the latest first.
    companies: list[tuple[str, ...]]

    @property
    def names(self) -> dict[str, str]:
        """Each player's latest spelling, by person."""
        return latest_spellings([self])

    @property
    def title(self) -> str:
        return self.table.name or ", ".join(self.companies[0] if self.companies else ())


def key_in(pasted: str) -> str | None:
    found = _KEY_IN_LINK.search(tidy(pasted[:2000]))
    return found[1] if found else None


def from_link(pasted: str) -> Table | None:
    key = key_in(pasted)
    return device.opened_by(database(), key) if key else None


def deleted() -> list[OwnTable]:
    """Those that this device can bring back."""
    keys, in_phone = set(request.cookies.values()), services().home.in_phone
    try:
        every = (each.table for each in tables.deleted(database()))
        return [with_current_game(table) for table in every if in_phone or table.key in keys]
    except (Outage, Declined):
        return []


def _reachable() -> list[Table]:
    """A phone's database is its owner's alone, so there every table is listed."""
    if services().home.in_phone:
        return [tables.find(database(), keys.key) for keys in tables.every_key(database())[::-1]]
    return device.remembered(database())


def with_current_game(table: Table) -> OwnTable:
    number = table.latest_game
    return OwnTable(table, games.find(table, number) if number else None)


def _last_begun(own: OwnTable) -> float:
    started = own.current and own.current.record.started
    return started.timestamp() if started else 0


def listed() -> list[OwnTable]:
    """The one that was played at last comes first."""
    try:
        return sorted(map(with_current_game, _reachable()), key=_last_begun, reverse=True)
    except (Outage, Declined):
        # A form must come back with what was typed, whatever ails the database.
        return []


def known(own: Sequence[OwnTable]) -> list[KnownTable]:
    try:
        managed = (each for each in own if each.table.can_manage)
        return [KnownTable(*each, people.companies(each.table)) for each in managed]
    except Outage:
        return []


def latest_spellings(among: Sequence[KnownTable]) -> dict[str, str]:
    """By person, those who played last coming first."""
    found: dict[str, str] = {}
    for players in dict.fromkeys(players for each in among for players in each.companies):
        for name in players:
            found.setdefault(person(name), name)
    return found


def table_of(typed: Sequence[str], among: Sequence[KnownTable]) -> KnownTable | None:
    """The first table at which just these people have had a game, or else each of them has."""
    wanted = {person(name) for name in typed}
    if len(wanted) not in PLAYER_COUNTS:
        return None
    knowing = [each for each in among if wanted <= each.names.keys()]
    for each in knowing:
        if any(set(map(person, company)) == wanted for company in set(each.companies)):
            return each
    return knowing[0] if knowing else None


def played_at_tonight(typed: Sequence[str], among: Sequence[KnownTable]) -> KnownTable | None:
    """The first table whose current game is of this evening, and which knows one of these."""
    for each in among:
        knows_one = any(person(name) in each.names for name in typed)
        with at_table(each.table):
            if knows_one and each.current and is_tonight(evening_of_game(each.current)):
                return each
    return None
