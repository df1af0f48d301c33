"""Games as they go to another copy, in a file or a sync. Nothing is scored on the way."""

from collections.abc import Iterable, Iterator

from scorekeeper.record.archive import importable_parts
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import People, write_facts
from scorekeeper.record.reading import FORMAT, VERSION
from scorekeeper.storage import facts, games, listing, versions
from scorekeeper.storage.listing import Row
from scorekeeper.storage.tables import Table

from .ancestry import Ancestry

_HEAD: Json = {"format": FORMAT, "version": VERSION}


def table_files(table: Table) -> list[bytes]:
    """Usually one. Deleted games are left out."""
    with table.snapshot():
        rows = [row for row in listing.rows(table) if not row.deleted]
        return list(importable_parts(exported(table, rows), facts.of_table(table)))


def exported(table: Table, rows: Iterable[Row]) -> Iterator[Json]:
    """Each game's record, with its history, the versions that wait and the deal being played."""
    people, waiting = facts.people(table), versions.waiting(table)
    for row in rows:
        ancestry = Ancestry(table, row.id)
        about = {"number": row.number, "follows": row.follows, "continues": row.continues}
        game: Json = _HEAD | {"id": row.uid} | {key: value for key, value in about.items() if value}
        game |= _version(games.decoded(row.content), ancestry.in_order(row.head), people)
        for each in waiting:
            if each.game_number == row.number:
                content = versions.written(table, row.id, each.version)
                other = _version(content, ancestry.in_order(each.version), people)
                game.setdefault("waiting", []).append(_HEAD | other)
        # A watcher is one of the players, and that deal may show everybody's cards.
        if row.playing and table.can_write:
            game["playing"] = games.decoded(row.playing)
        yield game


def of_game(table: Table, game_id: int) -> Json:
    with table.snapshot():
        return next(exported(table, listing.rows(table, [game_id])))


def _version(content: Json, history: list[str], people: People) -> Json:
    ids = content["players"]
    names = {"players": list(people.names_of(ids))}
    return content | names | write_facts(people.seated(ids)) | {"history": history}
