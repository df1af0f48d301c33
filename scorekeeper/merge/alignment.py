"""Lining up two lists of deals, as a diff lines up two texts."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.rules.deal import Redeal

from .added import Written, paired

Deals = list[Written]
Pair = tuple[Written, Written]


def common(
    one: Sequence[Written], other: Sequence[Written], match: Callable[[Written, Written], bool]
) -> list[Pair]:
    """A longest common subsequence. difflib's need not be the longest, and could double a deal."""
    longest = [[0] * (len(other) + 1) for _ in range(len(one) + 1)]
    for i in reversed(range(len(one))):
        row, below = longest[i], longest[i + 1]
        for j in reversed(range(len(other))):
            row[j] = below[j + 1] + 1 if match(one[i], other[j]) else max(below[j], row[j + 1])
    pairs, i, j = [], 0, 0
    while longest[i][j]:
        if match(one[i], other[j]):
            pairs.append((one[i], other[j]))
            i, j = i + 1, j + 1
        elif longest[i + 1][j] >= longest[i][j + 1]:
            i += 1
        else:
            j += 1
    return pairs


def stretches(one: Deals, other: Deals, pairs: Sequence[Pair]) -> Iterator[tuple[Deals, Deals]]:
    """What each list has before each pair, and after the last."""
    places = [{each.id: index for index, each in enumerate(deals)} for deals in (one, other)]
    i = j = 0
    for first, second in pairs:
        yield one[i : places[0][first.id]], other[j : places[1][second.id]]
        i, j = places[0][first.id] + 1, places[1][second.id] + 1
    yield one[i:], other[j:]


def same_deals(one: Deals, other: Deals) -> list[Pair]:
    """The deals that both lists hold, in order. Swapping the lists gives the same pairs."""
    if [each.id for each in other] < [each.id for each in one]:
        return [(first, second) for second, first in same_deals(other, one)]
    if (pairs := _contained(one, other)) is not None:
        return pairs
    # Redeals look alike, so they are matched only between the other deals, and only if one
    # list holds all of the other there.
    played = [[w for w in deals if not isinstance(w.deal, Redeal)] for deals in (one, other)]
    anchors, pairs = common(played[0], played[1], Written.same_as), []
    for index, stretch in enumerate(stretches(one, other, anchors)):
        pairs += [*(_contained(*stretch) or ()), *anchors[index : index + 1]]
    return pairs


def _contained(one: Deals, other: Deals) -> list[Pair] | None:
    """None unless one of the lists holds all of the other."""
    if (found := paired(one, other)) is not None:
        return [(each, found[each.id]) for each in one if each.id in found]
    if (found := paired(other, one)) is not None:
        return [(found[each.id], each) for each in other if each.id in found]
    return None
