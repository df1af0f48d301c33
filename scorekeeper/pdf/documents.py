"""The printable documents, as HTML for the engine to typeset."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from scorekeeper.rules.game import Score
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.sheet.ledger import game_title, row_of
from scorekeeper.sheet.templates import environment
from scorekeeper.words.names import short_names
from scorekeeper.words.outcomes import why_won
from scorekeeper.words.voice import _

from .layout import SHORT_NAME, layout_of, name_points


class Document(NamedTuple):
    title: str
    html: str


_templates = cache(environment)


def document(name: str, title: str, **values: object) -> Document:
    template = _templates().get_template(f"print/{name}.html")
    return Document(title, template.render(title=title, **values))


def game_sheet(
    score: Score,
    started: datetime | None,
    subtitle: str = "",
    *,
    details: bool = False,
    note: str = "",
) -> Document:
    players = score.game.players
    rows = [row_of(line, players) for line in score.lines]
    remarks = list(filter(None, [why_won(score, players), note]))
    return document(
        "game",
        game_title(players, started),
        score=score,
        started=started,
        subtitle=subtitle,
        details=details,
        short=short_names(players, SHORT_NAME),
        rows=rows,
        remarks=remarks,
        layout=layout_of(score, rows, remarks),
        name_points=name_points(players),
    )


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
