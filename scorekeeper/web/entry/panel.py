"""The entry form, drawn."""

from flask import render_template
from markupsafe import Markup

from scorekeeper.entry.buttons import step_name
from scorekeeper.entry.fields import MODES, hidden_fields
from scorekeeper.entry.preview import Preview
from scorekeeper.entry.sharing import write_shared
from scorekeeper.history import undo
from scorekeeper.history.sentences import change_name
from scorekeeper.rules.errors import Refusal
from scorekeeper.storage import facts
from scorekeeper.storage.changes import Action
from scorekeeper.storage.games import StoredGame
from scorekeeper.web.context import table
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import _

from .opened import Entry
from .seats import seats_field
from .storing import has_ended


def panel(entry: Entry, refusal: Refusal | None = None) -> Markup:
    stored, draft, habits = entry.stored, entry.draft, facts.habits(table())
    names = tuple(table_names(stored.game.players))
    hidden = hidden_fields(entry.place, draft) | {
        "seats": seats_field(stored),
        "shared": write_shared(draft, stored.playing) if entry.is_shared else "",
        "mends": entry.sent.get("mends", ""),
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
        preview=Preview(draft, names, entry.corrected, refusal),
        is_refused=refusal is not None,
        asks_mode=not entry.correcting and habits["counting"] not in MODES,
        # Those of the table's last deal with any cards, and of this one.
        tools=habits["tools"].split() + draft.tools,
        last_step=step_name(draft.steps[-1] if draft.steps else "taker"),
        over=entry.is_coming_deal and has_ended(stored),
        to_undo=_last_change(stored),
        change_is_newest=undo.is_after_last_step(table(), stored),
    )
    return Markup(html)


def _last_change(stored: StoredGame) -> str | None:
    """The name of what Undo would take back between two deals."""
    change, score = stored.to_undo, stored.score
    # At a tournament's table, it was the organiser who changed a name.
    if change is None or (table().tournament and change.action is Action.PLAYER):
        return None
    line = score.line_of(change.deal_id) if change.action is Action.ADD else None
    if number := line and score.deal_number(line):
        return _("Deal %(number)s", number=number)
    return change_name(table(), stored, change)
