"""The rows of a table's own facts."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from scorekeeper.record import encode
from scorekeeper.record.decoding import Json
from scorekeeper.record.facts import HABITS, Fact, Kind, People

from . import tables
from .tables import Table, new_id


def of_table(table: Table, kind: Kind | None = None) -> list[Fact]:
    rows = table.sql(
        "SELECT kind, subject, value, at FROM facts"
        " WHERE table_id = :table AND kind = coalesce(:kind, kind) ORDER BY kind, subject",
        kind=kind,
    )
    return [
        Fact(Kind(kind), subject, json.loads(value), at and datetime.fromisoformat(at))
        for kind, subject, value, at in rows
    ]


def people(table: Table) -> People:
    return People(of_table(table, Kind.PEOPLE))


def habits(table: Table) -> Json:
    """Each is empty until the table has one."""
    return next((fact.value for fact in of_table(table, Kind.HABITS)), dict.fromkeys(HABITS, ""))


def set_now(table: Table, kind: Kind, subject: str, value: Json) -> None:
    with table.writing():
        now = datetime.now(UTC)
        own = next((fact for fact in of_table(table, kind) if fact.subject == subject), None)
        if own and own.at:
            # It may have come from a phone whose clock is ahead.
            now = max(now, own.at + timedelta(microseconds=1))
        if own is None or own.value != value:
            take(table, [Fact(kind, subject, value, now)])


def take(table: Table, facts: Iterable[Fact]) -> None:
    """Stores those that are new, or later than the table's own."""
    with table.writing():
        own = {(fact.kind, fact.subject): fact for fact in of_table(table)}
        for fact in facts:
            earlier = own.get((fact.kind, fact.subject))
            if earlier is None or fact.outdates(earlier):
                own[fact.kind, fact.subject] = fact
                _write(table, fact)
                if earlier and fact.kind is Kind.PEOPLE:
                    # Scored games are cached with their players' names.
                    tables.update(table, names_stamp=new_id())


def _write(table: Table, fact: Fact) -> None:
    table.sql(
        "INSERT OR REPLACE INTO facts VALUES (:table, :kind, :subject, :value, :at)",
        kind=fact.kind,
        subject=fact.subject,
        value=encode(fact.value),
        at=fact.at and fact.at.isoformat(),
    )


def forget(table: Table, kind: Kind, subjects: Iterable[str]) -> None:
    query = "DELETE FROM facts WHERE table_id = :table AND kind = :kind AND subject = :subject"
    with table.writing():
        for subject in subjects:
            table.sql(query, kind=kind, subject=subject)
