"""A copy's deals as a merge compares them, and the dealers that they get afterwards."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rules.deal import Adjustment, Deal, Redeal
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.reseating import reorder, reseat_deal
from scorekeeper.rules.scoring import score_deal
from scorekeeper.rules.seating import Seating


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Its seats are those of the merged game."""

    deal: Deal
    # The deal's id, or its id in the base if a merge has since put another entry in its place.
    id: str
    taker: int | None
    counts: tuple[int, ...]
    card_points: tuple[int, ...] | None
    scores: tuple[int, ...]
    # The dealer, if it was not simply that player's turn.
    dealer_by_hand: int | None
    # The dealers that either copy has written it with.
    dealers: frozenset[int | None]
    # The id of the deal before it in its own copy.
    after: str | None

    @property
    def result(self) -> object:
        """What makes two entries the same deal."""
        if isinstance(self.deal, Adjustment):
            return self.deal.amounts, self.deal.ends
        return self.taker, self.counts

    @property
    def entry(self) -> Deal:
        """What was entered, whoever dealt."""
        return replace(self.deal, id=None, dealer=None)

    def is_unchanged_from(self, was: "Line") -> bool:
        keeps_dealer = self.deal.dealer == was.deal.dealer or self.dealer_by_hand is None
        return self.entry == was.entry and keeps_dealer


def lines_of(game: Game, order: Sequence[int]) -> list[Line]:
    """`order` lists the game's seats in the merged game's order."""

    def moved(per_seat: tuple[int, ...] | None) -> tuple[int, ...]:
        return reorder(per_seat, order) if per_seat else ()

    score, lines = replay(game, check_sums=False), list[Line]()
    for index, scored in enumerate(score.lines):
        outcome, deal = scored.outcome, reseat_deal(scored.outcome.deal, order)
        in_turn = outcome.seating == score.seating_before(index)
        line = Line(
            deal,
            id=deal.id or "",
            taker=None if outcome.taker is None else order.index(outcome.taker),
            counts=moved(outcome.counts),
            card_points=moved(outcome.card_points) or None,
            scores=moved(outcome.scores),
            dealer_by_hand=None if in_turn else deal.dealer,
            dealers=frozenset([deal.dealer]),
            after=lines[-1].id if lines else None,
        )
        lines.append(line)
    return lines


class Block(NamedTuple):
    is_shared: bool
    ours: list[Line]
    theirs: list[Line]


def aligned(ours: list[Line], theirs: list[Line], looks: Callable[[Line], object]) -> list[Block]:
    """As in a diff. Ids are surer than `looks`, which only aligns what lies between them."""
    return [
        block
        for by_id in _diff(ours, theirs, lambda line: line.id)
        for block in _diff(by_id.ours, by_id.theirs, looks)
    ]


def _diff(ours: list[Line], theirs: list[Line], key: Callable[[Line], object]) -> list[Block]:
    matcher = SequenceMatcher(a=list(map(key, ours)), b=list(map(key, theirs)), autojunk=False)
    return [
        Block(tag == "equal", ours[our_start:our_end], theirs[their_start:their_end])
        for tag, our_start, our_end, their_start, their_end in matcher.get_opcodes()
    ]


def under_base_ids(lines: list[Line], base: list[Line]) -> list[Line]:
    """Of two phones' entries for one deal a merge keeps one, and the base may have the other."""
    in_both = {line.id for line in lines} & {line.id for line in base}
    before = {line: earlier.result for each in (lines, base) for earlier, line in pairwise(each)}

    def looks(line: Line) -> object:
        if line.id in in_both:
            return line.id
        # All redeals look alike, so one is known by the deal before it.
        return (line.result, before.get(line)) if isinstance(line.deal, Redeal) else line.result

    ids = {
        line: was.id
        for block in aligned(lines, base, looks)
        if block.is_shared
        for line, was in zip(block.ours, block.theirs, strict=True)
    }
    return [replace(line, id=ids.get(line, line.id)) for line in lines]


def dealt_in_turn(game: Game, lines: Sequence[Line], removed: Collection[str] = ()) -> Game:
    """The game with these deals. The deal passes round, unless that would change a score.

    A dealer who was set by hand stays, and so does the one after a deal that was `removed`.
    """
    seating, deals = Seating(len(game.players), game.first_dealer), []
    for line in lines:
        dealer = _dealer_of(line, seating, game.rules, removed)
        deals.append(replace(line.deal, dealer=dealer))
        seating = Seating(seating.players, dealer)
        if not isinstance(line.deal, Adjustment):
            seating = seating.next()
    return replace(game, deals=tuple(deals))


def _dealer_of(line: Line, in_turn: Seating, rules: HouseRules, removed: Collection[str]) -> int:
    if line.dealer_by_hand is not None:
        return line.dealer_by_hand
    if in_turn.dealer in line.dealers:
        return in_turn.dealer
    if line.after not in removed and _scores_the_same(line, in_turn, rules):
        return in_turn.dealer
    return line.deal.dealer or 0


def _scores_the_same(line: Line, seating: Seating, rules: HouseRules) -> bool:
    own_seating = Seating(seating.players, line.deal.dealer or 0)
    try:
        before = score_deal(line.deal, own_seating, rules, check_sums=False)
        after = score_deal(line.deal, seating, rules)
    except BrokenRule:
        return False
    return (after.taker, after.scores) == (before.taker, before.scores)
