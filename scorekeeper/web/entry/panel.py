"""The entry form, drawn."""

import json
from dataclasses import replace
from functools import cache

from flask import render_template
from markupsafe import Markup

from scorekeeper.record.decoding import Json
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game, Score
from scorekeeper.rules.seating import Seating
from scorekeeper.web.context import table

from .draft import Draft
from .form import DealForm, draft_fields
from .preview import preview_of
from .saving import Conflict


def new_draft(game: Game, deal: Played) -> Draft:
    draft = Draft.of(deal, len(game.players), game.rules)
    return replace(draft, by_card_points=table().entry_mode == "card_points")


def panel(
    draft: Draft,
    score: Score,
    place: Json,
    *,
    refusal: Refusal | None = None,
    conflict: Conflict | None = None,
    correcting: str | None = None,
    blank: bool = False,
) -> Markup:
    """`place` holds the hidden fields that say where the deal goes."""
    game, anchor = score.game, correcting or place.get("before")
    form = DealForm(None, data=draft_fields(draft, game) | place, meta={"csrf": not blank})
    html = render_template(
        "entry/form.html",
        form=form,
        draft=draft,
        players=game.players,
        preview=preview_of(draft, game.players, refusal),
        refused=refusal is not None,
        conflict=conflict,
        correcting=correcting,
        line=score.line_of(anchor) if anchor else None,
    )
    return Markup(html)


def blank_panel(score: Score) -> Markup:
    """Comes with the game's page, so that a deal can be entered with no connection."""
    return panel(new_draft(score.game, Played(dealer=0, taker=1)), score, {}, blank=True)


@cache
def coming_seatings(seating: Seating) -> str:
    """One round of the table, so that scripts need no rule to know who deals next."""
    round_of_deals = []
    for _ in range(seating.players):
        round_of_deals.append(
            {
                "dealer": seating.dealer,
                "forehand": seating.forehand,
                "out": seating.sitting_out,
                "order": seating.counting_order,
            }
        )
        seating = seating.next()
    return json.dumps(round_of_deals, separators=(",", ":"))
