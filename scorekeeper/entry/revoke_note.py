"""What the sheet says of a deal that was played on after a revoke."""

from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.rules.errors import Refusal
from scorekeeper.words.voice import _


def with_revokes(note: str | None, revokes: Sequence[Refusal], names: Sequence[str]) -> str:
    """The table's own note comes first, so that it is never the part that is cut off."""
    culprits = "; ".join(
        _("%(name)s, trick %(trick)s", name=names[revoke.seat], trick=revoke.trick)
        for revoke in revokes
        if revoke.seat is not None
    )
    told = _("Revoke (%(who)s): scored as the cards fell.", who=culprits)
    return " · ".join(filter(None, (note, told)))[: limits.NOTE_LENGTH].rstrip(" ·")
