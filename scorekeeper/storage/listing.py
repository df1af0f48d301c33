"""The list of a table's games: their ids, numbers and ranks, without scoring any."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from scorekeeper.faults import Unavailable
from scorekeeper.record import encode
from scorekeeper.rules.errors import Refusal

from . import games
from .database import FILE_NAME
from .games import StoredGame
from .tables import Table, new_id


class Row(NamedTuple):
    id: int
    uid: str
    number: int
    # The game with the highest rank is the table's current one.
    rank: int
    revision: int
    stamp: str
    deleted: int
    started: str | None
    follows: str | None
    continues: str | None
    head: str
    # Both as JSON.
    content: str
    playing: str | None


def rows(table: Table, ids: Iterable[int] | None = None) -> list[Row]:
    """By number, with the deleted games. `ids` picks some of the rows."""
    query = f"SELECT {', '.join(Row._fields)} FROM games WHERE "
    if ids is None:
        found = table.sql(query + "table_id = :table ORDER BY number")
    else:
        chosen = "id IN (SELECT value FROM json_each(:ids)) AND +table_id = :table ORDER BY number"
        found = table.sql(query + chosen, ids=encode(list(ids)))
    return [Row(*each) for each in found]


def numbers(table: Table) -> dict[str, int]:
    """By the games' own ids."""
    return dict(table.sql("SELECT uid, number FROM games WHERE table_id = :table"))


def aliases(table: Table) -> dict[str, str]:
    """A game's own id, by each further id that leads to it."""
    query = "SELECT aliases.uid, games.uid FROM aliases JOIN games ON games.id = game_id"
    return dict(table.sql(f"{query} WHERE aliases.table_id = :table"))


def aliases_of(table: Table, game_id: int) -> list[str]:
    return [uid for (uid,) in table.sql("SELECT uid FROM aliases WHERE game_id = :id", id=game_id)]


def add_alias(table: Table, game_id: int, alias: str) -> None:
    """Unless it leads to a game already."""
    if number_of(table, alias) is None:
        table.sql("INSERT INTO aliases VALUES (:table, :uid, :game)", uid=alias, game=game_id)


def number_of(table: Table, uid: str | None) -> int | None:
    number: int | None = table.value(
        "SELECT number FROM games WHERE table_id = :table AND uid = :uid UNION ALL"
        " SELECT number FROM aliases JOIN games ON games.id = game_id"
        " WHERE aliases.table_id = :table AND aliases.uid = :uid",
        uid=uid,
    )
    return number


def by_uid(table: Table, uid: str | None) -> StoredGame | None:
    """Even a deleted game."""
    number = number_of(table, uid) if uid else None
    return games.find(table, number, even_deleted=True) if number else None


def current(table: Table) -> StoredGame | None:
    number = table.reloaded().latest_game
    return games.find(table, number) if number else None


def current_since(table: Table, without: int | None = None) -> datetime | None:
    """When the current game began, or the one that would be current `without` that row.

    A further sheet has its first one's date, so the date of the game that it follows counts.
    """
    started = table.value(
        "SELECT coalesce(prior.started, games.started) FROM games LEFT JOIN games AS prior"
        " ON games.continues NOT NULL AND prior.table_id = :table AND prior.uid = games.follows"
        " WHERE games.table_id = :table AND NOT games.deleted AND games.id IS NOT :without"
        " ORDER BY games.rank DESC LIMIT 1",
        without=without,
    )
    return datetime.fromisoformat(started) if started else None


def begun_after(table: Table, stored: StoredGame) -> list[StoredGame]:
    """Its further sheets, and the new games that follow it. The latest is first."""
    select = "SELECT number, +rank FROM games WHERE table_id = :table AND NOT deleted"
    found = table.sql(
        f"{select} AND continues = :uid UNION ALL"
        f" {select} AND follows = :uid AND continues IS NULL ORDER BY 2 DESC",
        uid=stored.uid,
    )
    return [games.find(table, number) for number, _rank in found]


def continuation(table: Table, stored: StoredGame) -> StoredGame | None:
    """The sheet that has taken over this one's totals. Two copies may each have begun one."""
    query = "SELECT min(number) FROM games WHERE table_id = :table AND NOT deleted"
    number = table.value(f"{query} AND continues = :uid", uid=stored.uid)
    return games.find(table, number) if number else None


def further_sheets(table: Table, stored: StoredGame) -> list[StoredGame]:
    """All that were begun from this one's totals, even deleted ones."""
    query = "SELECT number FROM games WHERE table_id = :table AND continues = :uid"
    found = sorted(table.sql(query, uid=stored.uid))
    return [games.find(table, number, even_deleted=True) for (number,) in found]


def sheets_from(table: Table, stored: StoredGame) -> list[StoredGame]:
    """This one and all that go on from it."""
    sheets, coming = dict[int, StoredGame](), [stored]
    while coming:
        sheet = coming.pop(0)
        if not (sheet.content.deleted or sheet.id in sheets):
            sheets[sheet.id] = sheet
            coming = further_sheets(table, sheet) + coming
    return list(sheets.values())


def sheets_up_to(table: Table, stored: StoredGame) -> list[StoredGame]:
    """From the one on which its game began. A file may link them in a ring, which must end."""
    sheets = [stored]
    while (uid := sheets[0].record.continues) and (earlier := by_uid(table, uid)):
        if earlier.content.deleted or any(earlier.id == each.id for each in sheets):
            break
        sheets.insert(0, earlier)
    return sheets


def sheet_before(table: Table, stored: StoredGame) -> StoredGame | None:
    """The sheet whose totals this one has taken over."""
    return next(reversed(sheets_up_to(table, stored)[:-1]), None)


def has_deleted(table: Table) -> bool:
    return bool(table.value("SELECT 1 FROM games WHERE table_id = :table AND deleted LIMIT 1"))


def companies(table: Table) -> dict[int, list[str]]:
    """By number, the ids of the people in each game that is not deleted. The current is last."""
    found = table.sql(
        "SELECT number, iif(json_valid(content), json_extract(content, '$.players'), NULL)"
        " FROM games WHERE table_id = :table AND NOT deleted ORDER BY rank"
    )
    if not all(people for _, people in found):
        raise Refusal(Unavailable.DAMAGED, key=FILE_NAME)
    return {number: games.decoded(people) for number, people in found}


def highest_number(table: Table) -> int:
    return table.value("SELECT max(number) FROM games WHERE table_id = :table") or 0


def is_taken(table: Table, number: int) -> bool:
    query = "SELECT 1 FROM games WHERE table_id = :table AND number = :number"
    return bool(table.value(query, number=number))


def top_rank(table: Table) -> int:
    """One that makes a game the current one."""
    return (table.value("SELECT max(rank) FROM games WHERE table_id = :table") or 0) + 1


def bottom_rank(table: Table) -> int:
    return (table.value("SELECT min(rank) FROM games WHERE table_id = :table") or 0) - 1


def set_rank(table: Table, game_id: int, rank: int) -> None:
    query = "UPDATE games SET rank = :rank WHERE id = :id AND rank != :rank"
    table.sql(query, id=game_id, rank=rank)


def renumber(table: Table, new_numbers: Mapping[int, int]) -> None:
    """By row id. A scored game is cached under its stamp, so a new number needs a new stamp."""
    for game_id, number in new_numbers.items():
        # Negative at first, as two games may swap numbers.
        query = "UPDATE games SET number = :number, stamp = :stamp WHERE id = :id"
        table.sql(query, id=game_id, number=-number, stamp=new_id())
    table.sql("UPDATE games SET number = -number WHERE table_id = :table AND number < 0")


def last_day(table: Table) -> date | None:
    """The highest date of any game, as it is stored."""
    started = table.value("SELECT max(started) FROM games WHERE table_id = :table AND NOT deleted")
    return datetime.fromisoformat(started).date() if started else None
