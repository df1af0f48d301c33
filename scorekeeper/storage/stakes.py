"""A table's stakes: one of its facts for each evening from which a stake holds."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

from scorekeeper.record.facts import Fact, Kind
from scorekeeper.record.stakes import DatedStakes, Played, Stakes, joined_stakes, write_stakes
from scorekeeper.record.values import evening_of, in_zone

from . import facts, listing
from .tables import Table


def dated(table: Table) -> DatedStakes:
    return _among(facts.of_table(table, Kind.STAKES))


def change(table: Table, since: date, stakes: Stakes) -> None:
    facts.set_now(table, Kind.STAKES, since.isoformat(), write_stakes(stakes))


def keep_for(table: Table, their_facts: Iterable[Fact], their_games: Iterable[datetime]) -> None:
    """Before another table's games come here, so that each evening keeps its own stakes."""
    rows = (row for row in listing.rows(table) if not row.deleted)
    our_games = [datetime.fromisoformat(row.started) for row in rows if row.started]
    ours = Played(dated(table), _evenings(table, our_games))
    theirs = Played(_among(their_facts), _evenings(table, their_games))
    for since, stakes in joined_stakes(ours, theirs).items():
        change(table, since, stakes)


def _evenings(table: Table, moments: Iterable[datetime]) -> set[date]:
    return {day for moment in moments if (day := evening_of(in_zone(moment, table.zone)))}


def _among(found: Iterable[Fact]) -> DatedStakes:
    stakes = {}
    for kind, subject, value, _at in found:
        if kind is Kind.STAKES:
            since = date.fromisoformat(subject) if subject else date.min
            stakes[since] = Stakes(Decimal(value["game"]), Decimal(value["bukas"]), value["unit"])
    return stakes
