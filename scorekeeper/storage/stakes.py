"""A table's stakes, among its facts."""

from decimal import Decimal

from scorekeeper.record.facts import Kind
from scorekeeper.record.stakes import Stakes, write_stakes

from . import facts
from .tables import Table


def find(table: Table) -> Stakes:
    for fact in facts.of_table(table, Kind.STAKES):
        return Stakes(Decimal(fact.value["game"]), Decimal(fact.value["bukas"]), fact.value["unit"])
    return Stakes()


def change(table: Table, stakes: Stakes) -> None:
    facts.set_now(table, Kind.STAKES, "", write_stakes(stakes))
