"""A dispute over melds. The address holds all of it, so nothing is stored."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from scorekeeper.record.notation import (
    meld_code,
    read_cards,
    read_meld_code,
    read_suit,
    write_cards,
)
from scorekeeper.record.reading import read_rules
from scorekeeper.rules.cards import Cards, Rank, Suit, in_deck_order
from scorekeeper.rules.contest import asking_for_bela, judge
from scorekeeper.rules.errors import BrokenRule, MeldUndecided
from scorekeeper.rules.house_rules import CHOICES, MELD_RULES, Choice, HouseRules, applies
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Meld, Run, find_melds
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.verdicts import Judgement, Question

SIDES = "abc"
_MOST_PER_SIDE = 10


@dataclass(frozen=True, slots=True)
class Dispute:
    named: tuple[Meld, ...]
    # Per side: the cards that it showed instead of naming its melds.
    shown: tuple[Cards, ...]
    trump: Suit | None
    rules: HouseRules

    @classmethod
    def read(cls, query: MultiDict[str, str]) -> "Dispute":
        third = query.get("sides") == "3" or "c" in query or "c_cards" in query
        sides = SIDES[: 2 + third]
        return cls(
            tuple(
                read_meld_code(code, seat)
                for seat, side in enumerate(sides)
                for code in query.getlist(side)[:_MOST_PER_SIDE]
            ),
            tuple(
                in_deck_order(set(read_cards(" ".join(query.getlist(f"{side}_cards")), "cards")))
                for side in sides
            ),
            read_suit(query["trump"], "trump") if query.get("trump") else None,
            read_rules({key: query[key] for key in MELD_RULES if key in query}),
        )

    def fields(self) -> list[tuple[str, str]]:
        fields = [(SIDES[meld.player], meld_code(meld)) for meld in self.named]
        for side, cards in zip(SIDES, self.shown, strict=False):
            fields.append((f"{side}_cards", write_cards(cards)))
        fields += [("trump", self.trump or ""), ("sides", "3" if self.shown[2:] else "")]
        for key in MELD_RULES:
            if (choice := getattr(self.rules, key)) != CHOICES[key][0]:
                fields.append((key, str(choice)))
        return [(name, value) for name, value in fields if value]

    def link(self, **more: str) -> str:
        return "?" + urlencode([*self.fields(), *more.items()])

    @property
    def melds(self) -> tuple[Meld, ...]:
        found = (find_melds(seat, cards, self.trump) for seat, cards in enumerate(self.shown))
        return (*self.named, *(meld for melds in found for meld in melds))

    @property
    def contested(self) -> bool:
        sides = {meld.player for meld in self.named} | {s for s, c in enumerate(self.shown) if c}
        return len(sides) > 1

    def judgement(self) -> Judgement:
        hand_size = Seating(len(self.shown), 0).hand_size(self.rules)
        judgement = judge(self.melds, Known(hand_size, self.trump), self.rules)
        return asking_for_bela(judgement, self.shown, self.trump)

    def under_other_rules(self) -> list[tuple[str, Choice, "Dispute"]]:
        """Each house rule that would change the verdict, with the dispute under it."""
        others = [
            (key, choice, replace(self, rules=replace(self.rules, **{key: choice})))  # type: ignore[arg-type]
            for key in MELD_RULES
            for choice in CHOICES[key]
            if choice != getattr(self.rules, key) and applies(key, len(self.shown))
        ]
        outcome = self._outcome()
        return [other for other in others if other[2]._outcome() != outcome]

    def _outcome(self) -> list[bool | None] | None:
        try:
            return [verdict.valid for verdict in self.judgement().verdicts]
        except BrokenRule:
            return None

    def adding(self, seat: int, code: str) -> "Dispute":
        return replace(self, named=(*self.named, read_meld_code(code, seat)))

    def without(self, index: int) -> "Dispute":
        return replace(self, named=self.named[:index] + self.named[index + 1 :])

    def with_sides(self, sides: int) -> "Dispute":
        named = tuple(meld for meld in self.named if meld.player < sides)
        return replace(self, named=named, shown=(*self.shown, ())[:sides])

    def with_trump(self, trump: Suit | None) -> "Dispute":
        return replace(self, trump=trump)

    def answering(self, question: Question, answer: Rank | Suit) -> "Dispute":
        if question.about is MeldUndecided.TRUMP:
            return self.with_trump(Suit(answer))
        named = list(self.named)
        if isinstance(run := named[question.index], Run):
            named[question.index] = run.with_detail(answer)
        return replace(self, named=tuple(named))
