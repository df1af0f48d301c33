"""A game as parts that change one by one, and the lineage that notes each new version.

Parts are seen from the first seating, so that mending the seating changes no deal.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from scorekeeper.record import Record, encode, write_deal
from scorekeeper.record.decoding import Json
from scorekeeper.record.lineage import GONE, Lineage, Version
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.house_rules import CHOICES, NUMBERS
from scorekeeper.rules.reseating import reseat_deal, with_dealers

SEATS, FIRST_DEALER, STARTED, NOTE = ":seats", ":first_dealer", ":started", ":note"
MOST_DEALS = ":most_deals"
RULES = {f":{key}": key for key in (*NUMBERS, *CHOICES)}


def digest(value: object, length: int = 8) -> str:
    return hashlib.sha256(encode(value).encode()).hexdigest()[:length]


def content_of(deal: Deal) -> Json:
    return write_deal(replace(deal, id=None))


def name_part(first_seat: int) -> str:
    return f":name{first_seat}"


def setup_of(game: Game, seats: Sequence[int]) -> dict[str, object]:
    return {
        **{name_part(first): name for first, name in zip(seats, game.players, strict=True)},
        SEATS: tuple(seats),
        FIRST_DEALER: seats[game.first_dealer],
        **{part: getattr(game.rules, key) for part, key in RULES.items()},
    }


def about(record: Record) -> dict[str, object]:
    """The parts that lie outside the game itself."""
    started = {STARTED: record.started.isoformat()} if record.started else {}
    return {**started, NOTE: record.note}


def as_first_seated(deal: Deal, seats: Sequence[int]) -> Deal:
    return reseat_deal(deal, [seats.index(first) for first in range(len(seats))])


def deal_digest(deal: Deal, seats: Sequence[int]) -> str:
    return digest(content_of(as_first_seated(deal, seats)))


def with_ids(record: Record) -> Record:
    """Every deal with its dealer and an id. The same file always gives the same ids."""
    game, seen, deals = with_dealers(record.score), Counter[str](), []
    for deal in game.deals:
        if deal.id is None:
            seen[content := digest(content_of(deal))] += 1
            deal = replace(deal, id=digest([content, seen[content]], 16))
        deals.append(deal)
    if tuple(deals) == record.game.deals:
        return record
    return replace(record, score=replay(replace(game, deals=tuple(deals)), check_sums=False))


def new_lineage(game: Game, *, complete: bool) -> Lineage:
    seats = tuple(range(len(game.players)))
    return after_change(Lineage(digest(game.players), seats, complete), game)


def continued(earlier: Lineage, game: Game) -> Lineage:
    """For the same players' next game. Two copies that each begin it still know who is who."""
    kept = setup_of(game, earlier.seats).keys() - {FIRST_DEALER}
    versions = {part: past for part, past in earlier.versions.items() if part in kept}
    return after_change(Lineage(earlier.root, earlier.seats, True, versions), game)


def seats_by_name(lineage: Lineage, game: Game) -> tuple[int, ...]:
    """Known names keep their first seats. New names take those that are left, in order."""
    names = {first: lineage.versions.get(name_part(first)) for first in lineage.seats}
    owners = {versions[-1].digest: first for first, versions in names.items() if versions}
    sure = [owners.get(digest(name)) for name in game.players]
    left = [first for first in lineage.seats if first not in sure]
    return tuple(left.pop(0) if first is None else first for first in sure)


def never_set(lineage: Lineage, part: str, now: str) -> bool:
    """The number of deals has no past until it is first set, as in copies of earlier releases."""
    return part == MOST_DEALS and part not in lineage.versions and now == digest(None)


def with_digests(lineage: Lineage, digests: dict[str, str], anew: Iterable[str] = ()) -> Lineage:
    """Parts get a new version where they differ from the last one, or are named `anew`."""
    versions, anew = dict(lineage.versions), set(anew)
    for part, now in digests.items():
        past = versions.get(part, ())
        if never_set(lineage, part, now):
            continue
        if part == MOST_DEALS and not past and lineage.versions:
            past = (Version(0, digest(None)),)
        if not past or past[-1].digest != now or part in anew:
            versions[part] = (*past, Version(past[-1].depth + 1 if past else 0, now))
    return replace(lineage, versions=versions)


def digests_of(game: Game, seats: Sequence[int]) -> dict[str, str]:
    setup = {part: digest(value) for part, value in setup_of(game, seats).items()}
    deals = {d.id or "": deal_digest(d, seats) for d in game.deals}
    return setup | deals


def correction_key(deal_id: str, version: str) -> str:
    """Where `written` has the time of a corrected version. Older releases refuse further keys."""
    return digest([deal_id, version], 12)


def after_change(
    lineage: Lineage,
    game: Game,
    gone: Iterable[str] = (),
    at: datetime | None = None,
    seats: Sequence[int] | None = None,
) -> Lineage:
    """`game` need hold only the deals that the change touched. `seats` are the first seats."""
    seats = tuple(seats or seats_by_name(lineage, game))
    digests, times = dict.fromkeys(gone, GONE) | digests_of(game, seats), []
    for part in (deal.id or "" for deal in game.deals):
        if part not in lineage.versions:
            times.append(part)
        elif all(version.digest != digests[part] for version in lineage.versions[part]):
            times.append(correction_key(part, digests[part]))
    # Redoing a merge brings its deals back, with the times that they had.
    written = {**dict.fromkeys(times, at), **lineage.written} if at and times else lineage.written
    return with_digests(replace(lineage, seats=seats, written=written), digests)


def with_own_step(
    lineage: Lineage, game: Game, gone: Iterable[str], seats: Sequence[int], step: object
) -> Lineage:
    """Before a change, each deal that it alters gets a version which no other copy can make.

    Otherwise the same removal or correction, made in two copies, would look like one that had been
    passed on, and taking it back in one copy would take it back in both.
    """
    after = dict.fromkeys(gone, GONE) | {d.id or "": deal_digest(d, seats) for d in game.deals}
    pasts = {part: lineage.versions.get(part) for part in after}
    altered = (part for part, past in pasts.items() if past and past[-1].digest != after[part])
    return with_digests(lineage, {part: digest([step, part]) for part in altered})


def after_undone_merge(
    lineage: Lineage, game: Game, gone: Iterable[str] = (), seats: Sequence[int] | None = None
) -> Lineage:
    """As if the merge had never been, so that the other copy loses nothing."""
    seats, versions = seats or seats_by_name(lineage, game), dict(lineage.versions)
    for part, now in (dict.fromkeys(gone, GONE) | digests_of(game, seats)).items():
        # A removal in the past of a deal that the merge brought may be the other copy's.
        past = versions.get(part, ()) if now != GONE else ()
        if last := max((version for version in past if version.digest == now), default=None):
            versions[part] = (*(version for version in past if version.depth < last.depth), last)
        else:
            versions.pop(part, None)
    return after_change(replace(lineage, versions=versions), game, seats=seats)


def up_to_date(
    lineage: Lineage, record: Record, seats: Sequence[int] | None = None, anew: Iterable[str] = ()
) -> Lineage:
    """Brought up to the whole record, which may have been edited by hand."""
    if len(lineage.seats) != len(record.game.players):
        lineage = new_lineage(record.game, complete=False)
    seats = tuple(seats or seats_by_name(lineage, record.game))
    digests = {part: GONE for part in lineage.versions if not part.startswith(":")}
    digests |= digests_of(record.game, seats)
    digests |= {part: digest(value) for part, value in about(record).items()}
    return with_digests(replace(lineage, seats=seats), digests, anew)


def union(one: Lineage, other: Lineage) -> Lineage:
    """All that either has seen. The seats are those of `one`."""
    versions = {
        part: tuple(sorted({*one.versions.get(part, ()), *other.versions.get(part, ())}))
        for part in {**one.versions, **other.versions}
    }
    return replace(
        one,
        versions=versions,
        twins={**other.twins, **one.twins},
        written={**other.written, **one.written},
        reorderings=max(one.reorderings, other.reorderings),
    )
