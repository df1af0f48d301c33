"""Placing two copies in each other's past: which of two versions is the later one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from scorekeeper.record import Record
from scorekeeper.record.lineage import GONE, Lineage, Version
from scorekeeper.rules.game import replay

from .lineage import (
    STARTED,
    about,
    digest,
    digests_of,
    name_part,
    never_set,
    new_lineage,
    seats_by_name,
    up_to_date,
)


def later(one: Sequence[Version], other: Sequence[Version]) -> Sequence[Version] | None:
    """Of two pasts of a part, the one whose present stands. None if they are at odds."""
    if not one or not other:
        return one or other
    if one[-1].digest == other[-1].digest or _outdates(one, other):
        return one
    if _outdates(other, one):
        return other
    # A change that was taken back is none.
    if _taken_back(one, other):
        return other
    return one if _taken_back(other, one) else None


def _shared(one: Sequence[Version], other: Sequence[Version]) -> set[Version]:
    """The versions that both pasts have, up to where they part. Beyond that, equals are chance."""
    shared, depths = set(), {-1}
    for version in sorted(set(one) & set(other)):
        if version.depth - 1 in depths:
            shared.add(version)
            depths.add(version.depth)
    return shared


def _taken_back(one: Sequence[Version], other: Sequence[Version]) -> bool:
    """Whether `one` is as it was when the two parted, and not because a person chose it again."""
    parted = max(_shared(one, other), default=None)
    if parted is None or parted.digest != one[-1].digest:
        return False
    return one[-1] == parted or any(v > parted and v.digest != parted.digest for v in one)


def was_chosen(past: Sequence[Version]) -> bool:
    """Whether a person has kept it in a conflict, which notes the same version once more."""
    return not set(past).isdisjoint(Version(v.depth + 1, v.digest) for v in past)


def begun_apart(one: Lineage, other: Lineage) -> bool:
    """Whether each copy began the game by itself, so that they have never had the same date."""
    dates = [
        {version.digest for version in each.versions.get(STARTED, ())} for each in (one, other)
    ]
    return all(dates) and not dates[0] & dates[1]


def _outdates(one: Sequence[Version], other: Sequence[Version]) -> bool:
    """Whether a part with the past `one` has already been what it is now in `other`."""
    if other[-1] in (shared := _shared(one, other)):
        return one[-1] not in shared
    # A copy that began in the middle of the game counts its depths from there.
    return len(other) == 1 and any(version.digest == other[0].digest for version in one)


def side_by_side(mine: Record, theirs: Record) -> tuple[tuple[Record, Lineage], ...]:
    """Each with a lineage that numbers the seats as the other's does."""
    if theirs.lineage and not mine.lineage:
        return side_by_side(theirs, mine)[::-1]
    own = up_to_date(mine.lineage or new_lineage(mine.game, complete=False), mine)
    return (mine, own), (theirs, _lineage_beside(own, theirs))


def _lineage_beside(mine: Lineage, theirs: Record) -> Lineage:
    """Their own lineage, or for a file that has none, what can be told from mine."""
    own = theirs.lineage
    if own and own.root == mine.root and sorted(own.seats) == sorted(mine.seats):
        return up_to_date(own, theirs)
    seats = _seats_by_any_name(mine, theirs)
    found = digests_of(theirs.game, seats) | {p: digest(v) for p, v in about(theirs).items()}
    standing_for = {kept for lost, kept in mine.twins.items() if lost in found}
    # A copy that holds a deal has seen all that were written before it.
    deals = [part for part in mine.versions if not part.startswith(":")]
    seen = max((i for i, part in enumerate(deals) if part in found), default=0)
    missing = dict.fromkeys((part for part in deals[:seen] if part not in standing_for), GONE)
    if own and begun_apart(mine, own):
        # Neither came from the other, so what differs is not a later change.
        mine = replace(mine, complete=False)
    versions = {
        part: _placed(mine, part, now)
        for part, now in (missing | found).items()
        if not never_set(mine, part, now)
    }
    return Lineage(
        mine.root, seats, complete=False, versions=versions, written=own.written if own else {}
    )


def _placed(mine: Lineage, part: str, now: str) -> tuple[Version, ...]:
    past = mine.versions.get(part, ())
    if known := [index for index, version in enumerate(past) if version.digest == now]:
        return past[: known[-1] + 1]
    if mine.complete and len(past) == 1:
        # It has never been anything else here, so theirs can only be later.
        return (*past, Version(past[0].depth + 1, now))
    return (Version(0, now),)


def _seats_by_any_name(mine: Lineage, theirs: Record) -> tuple[int, ...]:
    """An older file may have both an older seating and older names."""
    names = {digest(name) for name in theirs.game.players}
    versions = dict(mine.versions)
    for part in map(name_part, mine.seats):
        versions[part] = tuple(v for v in versions[part] if v.digest in names) or versions[part]
    seats = seats_by_name(replace(mine, versions=versions), theirs.game)
    return seats if len(set(seats)) == len(seats) else seats_by_name(mine, theirs.game)


def agreed_twins(*copies: tuple[Record, Lineage]) -> dict[str, str]:
    """The id that stands for each given-up one. Each copy may have kept its own of the two."""
    given_up = {lost for _, lineage in copies for lost in lineage.twins}
    present_ids = [{deal.id for deal in record.game.deals} for record, _ in copies]
    twins: dict[str, str] = {}
    for group in _groups(pair for _, lineage in copies for pair in lineage.twins.items()):
        # A person may have ruled since that they are two deals.
        if all(len(group & ids) < 2 for ids in present_ids):
            kept = min(group - given_up or group)
            twins |= dict.fromkeys(sorted(group - {kept}), kept)
    return twins


def _groups(pairs: Iterable[tuple[str, str]]) -> Iterable[set[str]]:
    groups: dict[str, set[str]] = {}
    for pair in pairs:
        small, large = sorted((groups.setdefault(each, {each}) for each in pair), key=len)
        if small is not large:
            large |= small
            groups |= dict.fromkeys(small, large)
    return {id(group): group for group in groups.values()}.values()


def renamed(record: Record, twins: Mapping[str, str]) -> Record:
    if not any(deal.id in twins for deal in record.game.deals):
        return record
    deals = tuple(replace(d, id=twins.get(d.id or "", d.id)) for d in record.game.deals)
    return replace(record, score=replay(replace(record.game, deals=deals), check_sums=False))


def under_ids(record: Record, lineage: Lineage, twins: Mapping[str, str]) -> tuple[Record, Lineage]:
    pasts: dict[str, set[Version]] = {}
    for part, past in lineage.versions.items():
        pasts.setdefault(twins.get(part, part), set()).update(past)
    versions = {part: tuple(sorted(past)) for part, past in pasts.items()}
    record = renamed(record, twins)
    written = {twins.get(deal_id, deal_id): at for deal_id, at in lineage.written.items()}
    lineage = replace(lineage, versions=versions, twins=twins, written=written)
    return record, up_to_date(lineage, record, lineage.seats)
