"""What stands under a player's number while a deal is counted."""

from dataclasses import dataclass

from scorekeeper.record.notation import read_sum
from scorekeeper.rules.counts import count_of
from scorekeeper.rules.melds import Meld

from .preview import Preview


@dataclass(frozen=True, slots=True)
class Column:
    # The valid melds that the app adds.
    melds: tuple[Meld, ...] = ()
    # The points of valid melds that the player has to count in.
    to_count_in: int = 0
    # The count, if the app has done any adding.
    count: int | None = None


def column_of(preview: Preview, seat: int) -> Column:
    draft, outcome, judgement = preview.draft, preview.outcome, preview.judgement
    points, last_trick = read_sum(draft.typed[seat]), draft.last_trick
    if outcome and outcome.card_points:
        points, last_trick = outcome.card_points[seat], outcome.last_trick
    elif not draft.by_card_points:
        if points is not None and "+" in draft.typed[seat]:
            return Column(count=points)
        return Column(to_count_in=judgement.points(seat))
    melds = tuple(v.meld for v in judgement.verdicts if v.valid and v.meld.player == seat)
    if points is None:
        return Column(melds)
    count = count_of(points, judgement.points(seat), last_trick=seat == last_trick)
    return Column(melds, count=count)
