"""The rows of a game's versions, and of those that wait for an answer.

A version is a list of parts: its set-up, and then each deal. A game stores each part once.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.record import encode
from scorekeeper.record.content import Content, Version, read_content, write_content
from scorekeeper.record.decoding import Json

from .changes import Change
from .tables import Table


def insert(
    table: Table, game_id: int, version: Version, parents: Iterable[str], adds: str | None = None
) -> None:
    """`adds` is the id of the deal that this version was made to add."""
    setup = write_content(version.content)
    deals = setup.pop("deals")
    numbers = {text: number for number, text in _parts(table, game_id).items()}
    texts = [encode(part) for part in (setup, *deals)]
    for text in texts:
        if text not in numbers:
            numbers[text] = len(numbers)
            table.database.insert("parts", game_id=game_id, number=numbers[text], text=text)
    table.sql(
        "INSERT INTO versions (game_id, id, parents, parts, adds)"
        " VALUES (:game, :id, :parents, :parts, :adds)"
        " ON CONFLICT DO UPDATE SET parents = :parents WHERE parents = ''",
        game=game_id,
        id=version.id,
        parents=" ".join(parents),
        parts=" ".join(str(numbers[text]) for text in texts),
        adds=adds,
    )


def _parts(table: Table, game_id: int) -> dict[int, str]:
    return dict(table.sql("SELECT number, text FROM parts WHERE game_id = :game", game=game_id))


def written(table: Table, game_id: int, version_id: str) -> Json:
    """The content as JSON."""
    query = "SELECT parts FROM versions WHERE game_id = :game AND id = :id"
    if (numbers := table.value(query, game=game_id, id=version_id)) is None:
        raise LookupError(version_id)
    parts = _parts(table, game_id)
    setup, *deals = (json.loads(parts[int(number)]) for number in numbers.split())
    return dict(setup, deals=deals)


def find(table: Table, game_id: int, version_id: str) -> Version:
    return Version(version_id, read_content(written(table, game_id, version_id)))


def around(table: Table, game_id: int, change: Change) -> tuple[Content, Content]:
    """The game before a change, and after it."""
    return find(table, game_id, change.before).content, find(table, game_id, change.after).content


def that_added(table: Table, game_id: int, deal_id: str | None) -> Version | None:
    query = "SELECT id FROM versions WHERE game_id = :game AND adds = :deal ORDER BY rowid"
    version_id = table.value(query, game=game_id, deal=deal_id)
    return find(table, game_id, version_id) if version_id else None


def parents(table: Table, game_id: int) -> dict[str, list[str]]:
    """Of each stored version, the oldest first."""
    query = "SELECT id, parents FROM versions WHERE game_id = :game ORDER BY rowid"
    return {version: each.split() for version, each in table.sql(query, game=game_id)}


def people(table: Table, game_id: int) -> set[str]:
    """The ids of all who have a seat in any version."""
    query = "SELECT value FROM parts, json_each(text, '$.players') WHERE game_id = :game"
    return {person_id for (person_id,) in table.sql(query, game=game_id)}


class Waiting(NamedTuple):
    id: int
    game_number: int
    version: str
    # Where it came from: a `history.saving.Source`.
    source: str


def waiting(table: Table, game_id: int | None = None) -> list[Waiting]:
    """In one game, or else in all of the table's."""
    rows = table.sql(
        "SELECT waiting.id, number, version, source FROM waiting CROSS JOIN games"
        " ON games.id = game_id WHERE table_id = :table AND game_id = coalesce(:game, game_id)"
        " ORDER BY waiting.id",
        game=game_id,
    )
    return [Waiting(*row) for row in rows]


def start_waiting(table: Table, game_id: int, version_id: str, source: str) -> int:
    return table.database.insert("waiting", game_id=game_id, version=version_id, source=source)


def replace_waiting(table: Table, waiting_id: int, version_id: str) -> None:
    query = "UPDATE waiting SET version = :version WHERE id = :id"
    table.sql(query, id=waiting_id, version=version_id)


def stop_waiting(table: Table, waiting_id: int) -> None:
    table.sql("DELETE FROM waiting WHERE id = :id", id=waiting_id)
