"""The printable documents, as HTML for the engine to typeset."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from scorekeeper.rules.game import Score
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.sheet.ledger import Row, game_title, row_of
from scorekeeper.sheet.templates import environment
from scorekeeper.words.names import date_name
from scorekeeper.words.outcomes import why_won
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

from .layout import Layout, layout_of, name_points


class Document(NamedTuple):
    title: str
    html: str


class Sheet(NamedTuple):
    """What the macro in print/score_sheet.html draws of one game."""

    score: Score
    subtitle: str
    remarks: list[str]
    rows: list[Row]
    layout: Layout
    name_points: list[int]
    # The number of the sheet that took over its totals, if the company changed.
    goes_on_in: int | None


_templates = cache(environment)


def dotted(*parts: str) -> str:
    """Those that are not empty, as one line."""
    return " · ".join(filter(None, parts))


def document(name: str, title: str, **values: object) -> Document:
    template = _templates().get_template(f"print/{name}.html")
    return Document(title, template.render(title=title, **values))


def sheet_of(
    score: Score, started: datetime | None, subtitle: str, note: str, goes_on_in: int | None
) -> Sheet:
    players = score.game.players
    rows = [row_of(line, table_names(players)) for line in score.lines]
    remarks = list(filter(None, [why_won(score, table_names(players)), note]))
    when = date_name(started, with_time=True) if started else ""
    layout = layout_of(score, rows, remarks)
    subtitle = dotted(subtitle, when)
    return Sheet(score, subtitle, remarks, rows, layout, name_points(players), goes_on_in)


def game_sheet(
    score: Score,
    started: datetime | None,
    subtitle: str = "",
    *,
    details: bool = False,
    note: str = "",
    goes_on_in: int | None = None,
) -> Document:
    title = game_title(score.game.players, started)
    sheet = sheet_of(score, started, subtitle, note, goes_on_in)
    return document("game", title, sheet=sheet, details=details)


def blank_sheet(names: Sequence[str], per_page: int = 1) -> Document:
    """One column for each of `names`, which may be empty."""
    return document(
        "blank",
        _("Terc score sheet"),
        names=names,
        per_page=per_page,
        name_points=name_points(names),
    )


def rules_card(rules: HouseRules) -> Document:
    return document("rules", _("The rules of Terc"), rules=rules)
