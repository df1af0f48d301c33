"""Deals and results as CSV.

Hungarian Excel splits at semicolons and English Excel at commas, but both split UTF-16 at tabs.
"""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from scorekeeper.record import Record
from scorekeeper.record.text import fold
from scorekeeper.record.values import evening_of
from scorekeeper.words.names import dotted, suit_name
from scorekeeper.words.voice import _

from .ledger import is_bare_ending, row_of

CSV_TYPE = "text/csv; charset=utf-16"

# Text that a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN = re.compile(r"[=+\-@'\d]|[^\w]+\d|(true|false|igaz|hamis)$")


def deals_csv(games: Iterable[tuple[int, Record, str]]) -> bytes:
    """One line for each player in each deal, so that the columns suit any number of players.

    Each sheet comes with its number, and a remark for all of its lines.
    """
    headings = [
        *(_("Game"), _("Date"), _("Deal"), _("Dealer"), _("Taker"), _("Trumps"), _("Player")),
        *(_("Melds"), _("Count"), _("Bukás"), _("Score"), _("Total"), _("Note")),
    ]
    rows = (
        [number, evening_of(record.started), *cells]
        for number, record, remark in games
        for cells in _lines(record, remark)
    )
    return as_csv(headings, rows)


def as_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Text is quoted, since a program that also splits at commas could find a formula behind one.
    writer = csv.writer(text, dialect="excel-tab", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows(map(_cell, row) for row in rows)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def _lines(record: Record, remark: str) -> Iterable[list[str | int]]:
    players = record.game.players
    for line in record.score.lines:
        row, outcome = row_of(line, players), line.outcome
        played = outcome.taker is not None
        for seat, name in enumerate(players):
            yield [
                record.score.deal_number(line) or "",
                row.dealer,
                row.title if played else "",
                suit_name(row.trump) if row.trump else "",
                name,
                row.melds[seat],
                outcome.counts[seat] if played else "",
                int(outcome.failed and seat == outcome.taker),
                "" if is_bare_ending(outcome.deal) else outcome.scores[seat],
                line.totals[seat],
                dotted("" if played else row.title, *row.remarks, remark),
            ]


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_PLAIN.match(fold(value)) else value
