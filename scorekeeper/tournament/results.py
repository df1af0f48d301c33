"""Totals as they are typed from paper. Each table's row is saved or refused by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.record.text import quoted
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.words.voice import _

from . import changes
from .document import read_totals
from .faults import BadTournament, Changed
from .model import RoundTable, Tournament

# Wide of what simulated games gave: the largest total, good or bad, was 19 to 104 for each deal of
# nine or twelve. The slack is for a short game with large melds.
_LEAST_PER_DEAL, _MOST_PER_DEAL, _SLACK = 10, 100, 400


class Row(NamedTuple):
    """A table's fields. `players` and `typed` say what the organiser was shown."""

    cells: list[str]
    players: str
    typed: str
    # Unlikely totals: on the way out they are queried, and on the way in they are confirmed.
    queried: str = ""
    refusal: Refusal | None = None

    @property
    def is_edited(self) -> bool:
        return bool(self.cells) and _listed(self.cells if any(self.cells) else ()) != self.typed


def row_of(table: RoundTable) -> Row:
    typed = table.typed if table.played else None
    cells = list(map(str, typed or [""] * len(table.players)))
    return Row(cells, _listed(table.players), _listed(typed))


def save_rows(night: Tournament, round_number: int, rows: dict[int, Row]) -> Tournament:
    """Each row that is not taken gets its refusal, and is made ready to be sent again."""
    for number, row in rows.items():
        table = night.table(round_number, number)
        again = row_of(table)._replace(cells=row.cells)
        try:
            if row.players != again.players:
                again = row_of(table)
                raise Refusal(Changed.SEATING, found=_listed(list(map(quoted, row.cells))))
            totals = _totals(row, table)
            if totals and not any(totals):
                raise Refusal(BadTournament.ALL_ZERO)
            if totals != table.typed and row.typed != again.typed:
                raise Refusal(Changed.TOTALS, found=again.typed or _("nothing"))
            rules = (table.record.game if table.record else night.game_of(table)).rules
            if totals and _is_unlikely(totals, rules) and row.queried != _listed(totals):
                again = again._replace(queried=_listed(totals))
                raise Refusal(BadTournament.UNLIKELY)
            night = changes.type_in(night, table, totals)
        except Refusal as refusal:
            rows[number] = again._replace(refusal=refusal)
    return night


def _listed(items: Sequence[object] | None) -> str:
    return " · ".join(map(str, items or ()))


def _totals(row: Row, table: RoundTable) -> tuple[int, ...] | None:
    """An empty cell keeps the phone's total, which it shows. An empty row takes the totals back."""
    if not any(row.cells):
        return None
    phone = dict(enumerate(table.from_phone or ()))
    given = [cell or phone[seat] for seat, cell in enumerate(row.cells) if cell or seat in phone]
    if len(given) != len(table.players):
        raise Refusal(BadTournament.TOTALS, found=len(given), expected=len(table.players))
    try:
        return read_totals(given)
    except Unreadable as refusal:
        raise Refusal(BadTournament.TOTAL, found=refusal.found) from None


def _is_unlikely(totals: Sequence[int], rules: HouseRules) -> bool:
    """Such as a digit too many, or table points in the place of totals."""
    largest = max(map(abs, totals))
    if deals := rules.most_deals:
        return not _LEAST_PER_DEAL * deals <= largest <= _MOST_PER_DEAL * deals + _SLACK
    return max(totals) < rules.target or largest > rules.target + _SLACK
