"""A method that the entry's preview had in a release: how a player's count adds up."""

from scorekeeper.entry.preview import Preview
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.counts import count_parts
from scorekeeper.words.outcomes import count_in


def arithmetic(self: Preview, seat: int) -> str:
    draft, outcome = self.draft, self.outcome
    points, melds = read_sum(draft.typed[seat]), self.judgement.points(seat)
    last_trick = outcome.last_trick if outcome else draft.last_trick
    if outcome and outcome.card_points:
        points = outcome.card_points[seat]
    elif not draft.by_card_points:
        if points is not None and "+" in draft.typed[seat]:
            return f"{draft.typed[seat]} = {points}"
        return count_in(melds) if melds else ""
    parts = count_parts(points or 0, melds, last_trick=seat == last_trick)
    if points is None:
        return " + ".join(["…", *map(str, parts[1:])]) if parts[1:] else ""
    if parts[1:]:
        return f"{' + '.join(map(str, parts))} = {sum(parts)}"
    return "" if draft.typed[seat].strip() == str(points) else f"= {points}"
