"""The contest of runs. A verdict stands when every possible layout of the cards gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from .cards import RANKS, SUITS, Rank, Suit
from .errors import MeldUndecided
from .layouts import Known, Layouts, spots_of, strength_steps
from .melds import Meld, Run, SuitRole, run_strength
from .verdicts import Answer, Ground, Question, Verdict


class RunContest:
    """Runs are named by their index among all the declared melds."""

    def __init__(self, melds: Sequence[Meld], known: Known, *, winner_counts_all: bool) -> None:
        self._melds = melds
        self._known = known
        self._winner_counts_all = winner_counts_all
        self._runs = {index: meld for index, meld in enumerate(melds) if isinstance(meld, Run)}
        self._verdicts: dict[Run, Verdict] = {}
        self._leads: dict[tuple[Run, tuple[int, ...], bool], bool] = {}

    def verdict(self, index: int) -> Verdict:
        run = self._runs[index]
        if run not in self._verdicts:
            self._verdicts[run] = self._decide(index)
        return self._verdicts[run]

    def question(self) -> Question | None:
        """Top cards first, those of open runs before the others. Then whose run is in trumps."""
        waiting = [index for index in self._runs if self.verdict(index).valid is None]
        if not waiting:
            return None
        length = max(self._runs[index].length for index in waiting)
        as_long = [index for index, run in self._runs.items() if run.length == length]
        tops: dict[int, Rank] = {}
        for index in sorted(as_long, key=lambda index: index not in waiting):
            run = self._runs[index]
            possible = [top for top in run.tops if self._allows({index: replace(run, top=top)})]
            if len(possible) > 1:
                return Question(
                    MeldUndecided.TOP, index, {t: {index: replace(run, top=t)} for t in possible}
                )
            tops[index] = possible[0]
        highest = max((tops[index] for index in as_long if index in waiting), key=RANKS.index)
        equals = {index: self._runs[index] for index in as_long if tops[index] is highest}
        trumps = self._possible_trumps()
        if len(trumps) > 1 and any(isinstance(run.suit, Suit) for run in equals.values()):
            return Question(MeldUndecided.TRUMP, min(equals), {suit: {} for suit in trumps})
        unsaid = {index: run for index, run in equals.items() if run.suit is None}
        return Question(MeldUndecided.SUIT, min(unsaid), self._whose_in_trumps(unsaid))

    @cached_property
    def _layouts(self) -> list[Layouts]:
        each = (Layouts(self._melds, self._known, alike[0]) for alike in self._alike_trumps)
        return [layouts for layouts in each if layouts.exist()]

    @cached_property
    def _alike_trumps(self) -> list[list[Suit]]:
        return self._known.alike_trumps(self._melds)

    def _rivals(self, index: int) -> list[int]:
        return [i for i, run in self._runs.items() if run.player != self._runs[index].player]

    def _champions(self, index: int) -> list[int]:
        """The runs of which one must beat every rival for this run to count."""
        if not self._winner_counts_all:
            return [index]
        return [i for i, run in self._runs.items() if run.player == self._runs[index].player]

    def _decide(self, index: int) -> Verdict:
        run, rivals, champions = self._runs[index], self._rivals(index), self._champions(index)
        if not rivals:
            return Verdict(run, valid=True, ground=Ground.UNOPPOSED)
        rival = max((self._runs[i] for i in rivals), key=self._sure_strength)
        longest = max(self._runs[i].length for i in champions)
        if longest != rival.length:
            valid = longest > rival.length
        else:
            valid = any(self._can_lead(i, rivals, or_tie=False) for i in champions)
            if valid and self._can_be_matched(champions, rivals):
                return Verdict(run, valid=None, ground=Ground.WAITING, rival=rival)
        if valid and self._winner_counts_all and self._can_be_matched([index], rivals):
            ground = Ground.WITH_WINNER
        elif run.length != rival.length:
            ground = Ground.LENGTH
        elif not valid and self._can_lead(index, rivals, or_tie=True):
            plain = rival.in_trumps(self._known.trump) is False
            all_said = plain and len(run.tops) == len(rival.tops) == 1
            ground = Ground.EQUAL if all_said else Ground.NO_WEAKER
        else:
            ground = _ground_of_equal_lengths(run, rival)
        return Verdict(run, valid, ground, rival)

    def _sure_strength(self, run: Run) -> tuple[int, int, bool]:
        in_trumps = bool(run.in_trumps(self._known.trump))
        return run_strength(run.length, run.tops[0], in_trumps=in_trumps)

    def _can_lead(self, index: int, rivals: list[int], *, or_tie: bool) -> bool:
        """Whether the run can be stronger than all of `rivals`, or else as strong."""
        question = (self._runs[index], tuple(rivals), or_tie)
        if question not in self._leads:
            self._leads[question] = any(
                _leads_in(layouts, index, rivals, or_tie=or_tie) for layouts in self._layouts
            )
        return self._leads[question]

    def _can_be_matched(self, champions: list[int], rivals: list[int]) -> bool:
        return any(self._can_lead(rival, champions, or_tie=True) for rival in rivals)

    def _possible_trumps(self) -> list[Suit]:
        tried = {layouts.trump for layouts in self._layouts}
        possible = {suit for alike in self._alike_trumps if alike[0] in tried for suit in alike}
        return [suit for suit in SUITS if suit in possible]

    def _whose_in_trumps(self, equals: dict[int, Run]) -> dict[Answer, dict[int, Run]]:
        answers: dict[Answer, dict[int, Run]] = {}
        for index, run in equals.items():
            in_trumps = {index: replace(run, suit=self._known.trump or SuitRole.TRUMP)}
            answers.setdefault(run.player, in_trumps)
        answers[None] = {index: replace(run, suit=SuitRole.PLAIN) for index, run in equals.items()}
        return {answer: runs for answer, runs in answers.items() if self._allows(runs)}

    def _allows(self, runs: Mapping[int, Run]) -> bool:
        """Whether the runs at these places can be as exact as this."""
        return any(
            layouts.exist({index: spots_of(run, layouts.trump) for index, run in runs.items()})
            for layouts in self._layouts
        )


def _leads_in(layouts: Layouts, index: int, rivals: list[int], *, or_tie: bool) -> bool:
    for equal, weaker in reversed(strength_steps(layouts.trump)):
        if layouts.spots[index] & equal:
            held_down = dict.fromkeys(rivals, weaker | equal if or_tie else weaker)
            if not layouts.exist(held_down):
                # Rivals that cannot be this weak cannot be weaker still.
                return False
            if layouts.exist({index: equal} | held_down):
                return True
    return False


def _ground_of_equal_lengths(run: Run, rival: Run) -> Ground:
    if not set(run.tops) & set(rival.tops):
        return Ground.TOP
    if len(run.tops) == len(rival.tops) == 1:
        return Ground.TRUMPS
    return Ground.ANY_DETAILS
