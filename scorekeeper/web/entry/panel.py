"""The entry form, drawn."""

import json
from collections.abc import Sequence

from flask import render_template
from markupsafe import Markup

from scorekeeper.entry.buttons import step_name
from scorekeeper.entry.fields import Fields, hidden_fields
from scorekeeper.entry.preview import preview_of
from scorekeeper.entry.sharing import write_shared
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.seating import Seating
from scorekeeper.web.context import table
from scorekeeper.words.shortening import table_names

from . import storing
from .opened import Entry
from .seats import seats_field


def panel(entry: Entry, sent: Fields | None = None, refusal: Refusal | None = None) -> Markup:
    """`sent` are the fields that came, some of which only ride along."""
    stored, draft, sent = entry.stored, entry.draft, sent or {}
    names = tuple(table_names(stored.game.players))
    hidden = entry.place.fields() | hidden_fields(draft)
    hidden |= {
        "seats": seats_field(stored),
        "shared": write_shared(draft, stored.playing) if entry.is_shared else "",
        "mends": sent.get("mends", ""),
    }
    html = render_template(
        "entry/form.html",
        entry=entry,
        draft=draft,
        people=draft.people,
        names=names,
        hidden=hidden,
        table=table(),
        stored=stored,
        score=stored.score,
        preview=preview_of(draft, names, entry.corrected, refusal),
        is_refused=refusal is not None,
        pressed=sent.get("do", ""),
        move_later_dealers="move_later_dealers" in sent,
        asks_mode=not entry.correcting and storing.counts_card_points() is None,
        tools=storing.tools_in_use() + draft.tools,
        step_name=step_name,
        over=entry.is_coming_deal and storing.has_ended(stored),
        to_undo=storing.last_change(stored),
        change_is_newest=storing.change_is_newest(stored),
    )
    return Markup(html)


def coming_seatings(seating: Seating, people: Sequence[str]) -> str:
    """One round of the table, so that scripts need no rule to know who deals next."""
    round_of_deals = []
    for _ in people:
        out = seating.sitting_out
        round_of_deals.append(
            {
                "dealer": people[seating.dealer],
                "forehand": people[seating.forehand],
                "out": None if out is None else people[out],
                "order": [people[seat] for seat in seating.counting_order],
            }
        )
        seating = seating.next()
    return json.dumps(round_of_deals, separators=(",", ":"))
