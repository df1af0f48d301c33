"""The entry form, drawn."""

import json
from collections.abc import Sequence
from dataclasses import replace

from flask import render_template
from markupsafe import Markup

from scorekeeper.entry.columns import column_of
from scorekeeper.entry.draft import View
from scorekeeper.entry.fields import Fields, hidden_fields
from scorekeeper.entry.preview import preview_of
from scorekeeper.entry.sharing import write_shared
from scorekeeper.faults import Doubt
from scorekeeper.merge.lineage import digest
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Line
from scorekeeper.rules.seating import Seating
from scorekeeper.storage import tables
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import database, table
from scorekeeper.web.seats import seats_field
from scorekeeper.words.outcomes import count_in
from scorekeeper.words.voice import current

from .opened import Entry, new_entry


def panel(
    entry: Entry,
    sent: Fields | None = None,
    refusal: Refusal | None = None,
    written_meanwhile: Sequence[Line] = (),
) -> Markup:
    """`sent` are the fields that came, some of which only ride along."""
    stored, draft, sent = entry.stored, entry.draft, sent or {}
    # An entry that the game has moved past has seen nothing of the deal being played now.
    shared = sent.get("shared", "") if entry.rivals else write_shared(stored.playing)
    hidden = entry.place.fields() | hidden_fields(draft, stored.game)
    hidden |= {"seats": seats_field(stored), "tapped_seats": ""}
    tool = next(iter(draft.tools), None) or tables.entry_tool(database(), table())
    preview = preview_of(draft, stored.game.players, refusal)
    html = render_template(
        "entry/form.html",
        entry=entry,
        draft=draft,
        hidden=hidden | {"shared": shared, "from_board": sent.get("from_board", "")},
        move_later_dealers="move_later_dealers" in sent,
        score=stored.score,
        players=stored.game.players,
        preview=preview,
        asks_mode=entry.is_coming_deal
        and preview.has_melds_to_add
        and not tables.has_chosen_mode(database(), table()),
        columns=[column_of(preview, seat) for seat in range(draft.seating.players)],
        count_in=count_in,
        refused=refusal is not None,
        doubt=refusal.fault if refusal and isinstance(refusal.fault, Doubt) else None,
        written_meanwhile=written_meanwhile,
        tool=tool and View(tool),
    )
    return Markup(html)


def ready_panel(stored: StoredGame, deal: Played | None) -> Markup:
    """Comes with the game's page, so that it opens at once, and also with no connection."""
    # A blank one outlasts the deal being played, and must not claim to have seen it.
    return panel(new_entry(replace(stored, playing=deal), deal))


def blank_shape(stored: StoredGame) -> str:
    """What scripts do not fill in. A page whose blank entry has this shape gets no other."""
    tool = tables.entry_tool(database(), table())
    most_deals = stored.game.rules.most_deals
    return digest([seats_field(stored), table().entry_mode, tool, current.get(), most_deals])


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
