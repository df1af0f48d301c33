"""A game is its deals. Totals, the tally and the winner are replayed from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from .cards import DECK_POINTS, LAST_TRICK_POINTS
from .deal import Adjustment, Deal, Played
from .errors import BrokenRule
from .house_rules import HouseRules
from .scoring import Outcome, score_deal
from .seating import Seating
from .tally import Tally


@dataclass(frozen=True, slots=True)
class Game:
    players: tuple[str, ...]
    first_dealer: int = 0
    rules: HouseRules = field(default_factory=HouseRules)
    deals: tuple[Deal, ...] = ()


class Ending(StrEnum):
    TARGET = auto()
    LAST_DEAL = auto()
    BY_THE_TABLE = auto()


class Line(NamedTuple):
    """A deal on the sheet, with the totals after it."""

    # Its position, from 1. People are shown `Score.deal_number`.
    number: int
    outcome: Outcome
    totals: tuple[int, ...]
    # False for a deal played after the game was won.
    counted: bool


@dataclass(frozen=True, slots=True, eq=False)
class Score:
    game: Game
    lines: tuple[Line, ...]
    totals: tuple[int, ...]
    tally: tuple[Tally, ...]
    # As it stood before the last counted deal.
    earlier_tally: tuple[Tally, ...]
    winner: int | None
    next_seating: Seating
    # How many deals and redeals there are among the first 0, 1, 2… lines.
    dealt: tuple[int, ...] = (0,)

    def deal_number(self, line: Line) -> int | None:
        """As on the sheet, where an adjustment has none."""
        return None if isinstance(line.outcome.deal, Adjustment) else self.dealt[line.number]

    @property
    def coming_number(self) -> int:
        return self.dealt[-1] + 1

    @property
    def deals_left(self) -> int | None:
        """None unless the number of deals is agreed."""
        most = self.game.rules.most_deals
        at_least = 1 if self.winner is None else 0
        return None if most is None else max(most - self.dealt[-1], at_least)

    @property
    def anybody_scored(self) -> bool:
        """Until then the game cannot end."""
        return _anybody_scored(self.lines)

    @property
    def target_in_reach(self) -> bool:
        """False once nobody could get there even by winning every trick that is left."""
        rules, left = self.game.rules, self.deals_left
        if left is None:
            return True
        best = max(self.totals) + left * (DECK_POINTS + LAST_TRICK_POINTS)
        return rules.has_target and best >= rules.target

    @property
    def ending(self) -> Ending | None:
        """What ended the game. None while it is unfinished."""
        if self.winner is None:
            return None
        last = next(line for line in reversed(self.lines) if line.counted)
        return _ending(last.outcome.deal, self.dealt[last.number], self.totals, self.game.rules)

    @property
    def leader(self) -> int:
        """Who would win if the table ended the game now."""
        if self.winner is not None:
            return self.winner
        return _winner(self.totals, self.next_seating, self.game.rules)

    def needs(self, seat: int) -> int:
        return max(self.game.rules.target - self.totals[seat], 0)

    def seating_before(self, index: int) -> Seating:
        """Whose turn it was to deal after the first `index` deals."""
        if index:
            return self.lines[index - 1].outcome.next_seating
        return Seating(len(self.totals), self.game.first_dealer)

    def totals_before(self, index: int) -> tuple[int, ...]:
        return self.lines[index - 1].totals if index else (0,) * len(self.totals)

    def line_of(self, deal_id: str | None) -> Line | None:
        return next((line for line in self.lines if line.outcome.deal.id == deal_id), None)


def replay(game: Game, earlier: Score | None = None, *, check_sums: bool = True) -> Score:
    """Score a game. Deals that an `earlier` version of it shares are not judged again."""
    score = _blank(game)
    judged: dict[int, Outcome] = {}
    if earlier and _terms(earlier.game) == _terms(game):
        if game.deals[: len(earlier.lines)] == earlier.game.deals:
            score = earlier
        else:
            judged = {id(line.outcome.deal): line.outcome for line in earlier.lines}
    lines, dealt, seating = list(score.lines), list(score.dealt), score.next_seating
    totals, tally, before, winner = score.totals, score.tally, score.earlier_tally, score.winner
    pencil = Tally.carrying if game.rules.tally == "carried" else Tally.after
    for number, deal in enumerate(game.deals[len(lines) :], len(lines) + 1):
        dealt.append(dealt[-1] + (not isinstance(deal, Adjustment)))
        if deal.dealer is not None:
            seating = Seating(seating.players, deal.dealer)
        outcome = judged.get(id(deal))
        if outcome is None or outcome.seating != seating:
            try:
                outcome = score_deal(deal, seating, game.rules, check_sums=check_sums)
            except BrokenRule as refusal:
                raise refusal.at(number, game.players, dealt[-1]) from None
        counted = winner is None
        if counted:
            totals = tuple(map(sum, zip(totals, outcome.scores, strict=True)))
            before, tally = tally, tuple(map(pencil, tally, outcome.written, outcome.bad))
        lines.append(Line(number, outcome, totals, counted))
        if counted and _ending(deal, dealt[-1], totals, game.rules) and _anybody_scored(lines):
            winner = _winner(totals, seating, game.rules)
        seating = outcome.next_seating
    return Score(game, tuple(lines), totals, tally, before, winner, seating, tuple(dealt))


def with_sums_waived(score: Score) -> Score:
    """With each deal marked as unchecked whose numbers do not add up under the present rules."""
    deals = []
    for line in score.lines:
        deal = line.outcome.deal
        try:
            score_deal(deal, line.outcome.seating, score.game.rules)
        except BrokenRule:
            deal = replace(deal, unchecked=True) if isinstance(deal, Played) else deal
        deals.append(deal)
    return replay(replace(score.game, deals=tuple(deals)), score, check_sums=False)


def rematch(score: Score) -> Game:
    return replace(score.game, first_dealer=score.next_seating.dealer, deals=())


def struck_numerals(score: Score, seat: int) -> list[int]:
    """Those that were carried into a later count, oldest first."""
    if score.game.rules.tally != "carried":
        return []
    tally, struck = Tally(), list[int]()
    for line in score.lines:
        if line.counted and (count := line.outcome.written[seat]):
            struck += tally.numerals
            tally = tally.carrying(count)
    return struck


def _blank(game: Game) -> Score:
    players = len(game.players)
    tally = (Tally(),) * players
    return Score(game, (), (0,) * players, tally, tally, None, Seating(players, game.first_dealer))


def _terms(game: Game) -> object:
    """All that a deal's score depends on, apart from the deals."""
    return len(game.players), game.first_dealer, game.rules


def _ending(deal: Deal, dealt: int, totals: tuple[int, ...], rules: HouseRules) -> Ending | None:
    if max(totals) >= rules.target:
        return Ending.TARGET
    if isinstance(deal, Adjustment):
        return Ending.BY_THE_TABLE if deal.ends else None
    # Past the agreed number, play goes on only until somebody scores.
    return Ending.LAST_DEAL if rules.most_deals and dealt >= rules.most_deals else None


def _anybody_scored(lines: Sequence[Line]) -> bool:
    return any(any(line.outcome.scores) for line in lines)


def _winner(totals: tuple[int, ...], seating: Seating, rules: HouseRules) -> int:
    out = [seat for seat in seating.counting_order if totals[seat] >= rules.target]
    if out and rules.several_out == "counting_order":
        return out[0]
    return max(seating.counting_order, key=totals.__getitem__)
