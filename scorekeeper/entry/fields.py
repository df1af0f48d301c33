"""A draft and its place, to and from the text of a form's fields.

Phones store their drafts and waiting deals as these fields. If one changes its meaning,
upgrades/entries.py must convert it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace

from scorekeeper import limits
from scorekeeper.faults import BadRequest
from scorekeeper.record import decode
from scorekeeper.record.values import optional, read_id, read_list, read_within, read_word, required
from scorekeeper.rules.errors import Refusal

from .draft import Draft, View
from .steps import MOST_STEPS, read_place, with_steps

Fields = Mapping[str, str]

# By the value of the field `mode`: whether the numbers are card points.
MODES = {"counts": False, "card_points": True}
_BETWEEN_STEPS = ","
_REVISIONS = range(2**31)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a deal goes, and what its writer had seen."""

    revision: int
    deal_id: str
    # This phone's previous deal, if that was still waiting to be sent.
    follows: str | None = None
    # The deal before which a forgotten one goes.
    before: str | None = None

    @classmethod
    def read(cls, fields: Fields) -> "Place":
        found = {name: text for name, text in fields.items() if text}
        return cls(
            read_within(required(found, "revision"), "revision", _REVISIONS),
            read_id(required(found, "deal_id")),
            optional(found, "follows", read_id),
            optional(found, "before", read_id),
        )


def read_waiting(text: str) -> list[dict[str, str]]:
    """The entries that have waited on a phone, oldest first."""
    items = read_list(decode(text.encode()), "waiting")[: limits.DEALS_PER_GAME]
    entries = [item for item in items if isinstance(item, dict)]
    if not entries or len(entries) < len(items):
        raise Refusal(BadRequest.UNREADABLE)
    return [_as_text(entry) for entry in entries]


def read_view(value: object, key: str = "view") -> View:
    return read_word(value, key, {view.value: view for view in View})


def read_steps(text: str) -> list[str]:
    return text.split(_BETWEEN_STEPS)[:MOST_STEPS]


def write_steps(steps: Iterable[str]) -> str:
    return _BETWEEN_STEPS.join(steps)


def read_draft(fields: Fields, blank: Draft) -> Draft:
    found = {name: text for name, text in fields.items() if text}
    last_trick = found.get("last_trick")
    draft = replace(
        blank,
        typed=tuple(found.get(f"points-{person}", "") for person in blank.people),
        note=found.get("note", ""),
        by_card_points=MODES.get(found.get("mode", "")),
        last_trick=blank.people.index(last_trick) if last_trick in blank.people else None,
        view=optional(found, "view", read_view) or View.BOARD,
        subject=optional(found, "subject", read_place),
    )
    # These have fields of their own, so that they can be chosen with no connection.
    chosen = [f"{name} {found.get(name, '')}".strip() for name in ("dealer", "taker", "trump")]
    return with_steps(draft, read_steps(found.get("steps", "")) + chosen)


def hidden_fields(place: Place, draft: Draft) -> dict[str, str]:
    """What no control of the form holds."""
    taker = draft.person_at(draft.deal.taker)
    settled = {"steps": write_steps(draft.steps), "taker": taker, "trump": draft.deal.trump}
    return _as_text(asdict(place) | settled | {"view": draft.view, "subject": draft.subject})


def _as_text(values: Mapping[str, object]) -> dict[str, str]:
    return {name: "" if value is None else str(value) for name, value in values.items()}
