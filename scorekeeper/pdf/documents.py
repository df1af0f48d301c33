"""The printable documents, as HTML for the engine to typeset."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.record import Record
from scorekeeper.rules.game import Score
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.sheet.ledger import Row, game_title, row_of
from scorekeeper.sheet.templates import environment
from scorekeeper.words.names import date_name, dotted, game_name
from scorekeeper.words.outcomes import who_won, why_won
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

from .layout import Layout, layout_of, name_points

# One game's records by their numbers, in the order of play and in local time.
Records = Mapping[int, Record]


class Document(NamedTuple):
    title: str
    html: str


class Sheet(NamedTuple):
    """What print/score_sheet.html draws."""

    record: Record
    # None also on a sheet that does not count.
    winner: int | None
    heading: str
    subtitle: str
    remarks: list[str]
    rows: list[Row]
    layout: Layout


_templates = cache(environment)


def document(name: str, title: str, **values: object) -> Document:
    template = _templates().get_template(f"print/{name}.html")
    return Document(title, template.render(title=title, name_points=name_points, **values))


def _sheet(record: Record, subtitle: str = "", why_no_winner: str = "") -> Sheet:
    score, names = record.score, table_names(record.game.players)
    winner = None if why_no_winner else score.winner
    heading = dotted("Terc", why_no_winner or who_won(record.game.players, winner))
    when = date_name(record.started, with_time=True) if record.started else ""
    why = "" if winner is None else why_won(score, names)
    remarks = [remark for remark in (why, record.note) if remark]
    rows = [row_of(line, names) for line in score.lines]
    layout = layout_of(score, rows, remarks)
    return Sheet(record, winner, heading, dotted(subtitle, when), remarks, rows, layout)


def sheets_of(records: Records, last: int, table_name: str) -> dict[int, Sheet]:
    """By number. The game's result is on the sheet that has the number `last`."""
    sheets: dict[int, Sheet] = {}
    for place, (number, record) in enumerate(records.items(), 1):
        why_no_winner = ""
        if last in sheets:
            why_no_winner = _("this sheet does not count")
        elif number != last:
            why_no_winner = _("goes on with the next sheet")
        page = f"{place}/{len(records)}" if len(records) > 1 else ""
        subtitle = dotted(table_name, game_name(*records), page)
        sheets[number] = _sheet(record, subtitle, why_no_winner)
    return sheets


def fit_one_pdf(records: Collection[Record]) -> bool:
    deals = sum(len(record.game.deals) for record in records)
    return len(records) <= limits.PDF_EVENING_SHEETS and deals <= limits.PDF_EVENING_DEALS


def game_sheets(sheets: Sequence[Sheet], *, details: bool) -> Document:
    title = game_title(sheets[-1].record.game.players, sheets[0].record.started)
    return document("game", title, sheets=sheets, details=details)


def game_sheet(
    score: Score, started: datetime | None, *, details: bool = False, note: str = ""
) -> Document:
    """Of a record by itself, which belongs to no table."""
    return game_sheets([_sheet(Record(score, started=started, note=note))], details=details)


def blank_sheet(names: Sequence[str], per_page: int = 1) -> Document:
    """One column for each of `names`, which may be empty."""
    return document("blank", _("Terc score sheet"), names=names, per_page=per_page)


def rules_card(rules: HouseRules) -> Document:
    return document("rules", _("The rules of Terc"), rules=rules)
