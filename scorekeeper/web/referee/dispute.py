"""A dispute over melds. The address holds all of it, so nothing is stored."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode
from zlib import crc32

from werkzeug.datastructures import MultiDict

from scorekeeper.record.notation import (
    meld_code,
    read_cards,
    read_meld_code,
    read_suit,
    write_cards,
)
from scorekeeper.record.reading import read_rules
from scorekeeper.record.values import TRUMP_WORDS
from scorekeeper.rules.cards import Card, Cards, Suit, in_deck_order
from scorekeeper.rules.contest import asking_for_bela, check_shown, judge
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import BrokenRule
from scorekeeper.rules.game import Line
from scorekeeper.rules.house_rules import CHOICES, MELD_RULES, Choice, HouseRules, applies
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Meld, Run, could_be, find_melds, shown_as
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.rules.seating import Seating
from scorekeeper.rules.verdicts import Answer, Judgement, Question
from scorekeeper.storage.games import StoredGame

# A seat's name in the address.
SIDES = "abcd"
_MOST_PER_SIDE = 10


@dataclass(frozen=True, slots=True)
class Origin:
    """The deal of a game that a dispute is about. Only its melds are open to question."""

    number: int
    seating: Seating
    rules: HouseRules
    known: Known
    melds: tuple[Meld, ...]
    # Their ids, by seat.
    people: tuple[str, ...]

    @property
    def mark(self) -> str:
        """Tells an address that was made before the deal, its seating or its melds changed."""
        melds = sorted((meld.player, meld_code(meld)) for meld in self.melds)
        facts = (self.number, self.people, sorted(self.seating.active), melds)
        return f"{crc32(repr(facts).encode()):x}"


def written_deal(stored: StoredGame, line: Line, deal: Played) -> Origin:
    score = stored.score
    outcome, rules = line.outcome, score.game.rules
    hands = outcome.play.hands if outcome.play else deal.known_hands
    known = Known(
        outcome.seating.hand_size(rules), outcome.trump, hands, deal.upcard, deal.exchange
    )
    melds = tuple(verdict.meld for verdict in outcome.judgement.verdicts)
    return Origin(score.dealt[line.number], outcome.seating, rules, known, melds, stored.people)


def deal_being_played(stored: StoredGame) -> Origin:
    score, deal = stored.score, stored.playing or Played()
    declared, rules = declared_so_far(deal, score), score.game.rules
    seating, hands = declared.seating, deal.known_hands
    known = Known(seating.hand_size(rules), declared.trump, hands, deal.upcard, deal.exchange)
    melds = tuple(meld for meld in declared.melds if meld.player in seating.active)
    return Origin(score.coming_number, seating, rules, known, melds, stored.people)


@dataclass(frozen=True, slots=True)
class Dispute:
    named: tuple[Meld, ...]
    # Per seat: the cards that it showed.
    shown: tuple[Cards, ...]
    trump: Suit | None
    rules: HouseRules
    origin: Origin | None = None
    # The address was about other melds than the deal now has, and was set aside.
    outdated: bool = False

    @classmethod
    def start(cls, origin: Origin) -> "Dispute":
        nothing = ((),) * origin.seating.players
        return cls(origin.melds, nothing, origin.known.trump, origin.rules, origin)

    @classmethod
    def read(cls, query: MultiDict[str, str], origin: Origin | None = None) -> "Dispute":
        if origin is None:
            has_third = query.get("sides") == "3" or "c" in query or "c_cards" in query
            rules = read_rules({key: query[key] for key in MELD_RULES if key in query})
            return cls((), ((),) * (3 if has_third else 2), None, rules)._with_claims(query)
        start = cls.start(origin)
        if query.get("from") == origin.mark:
            return start._with_claims(query)
        return replace(start, outdated="from" in query)

    def _with_claims(self, query: MultiDict[str, str]) -> "Dispute":
        named: list[Meld] = []
        shown = list(self.shown)
        for seat, side in self.sides.items():
            named += (read_meld_code(code, seat) for code in query.getlist(side)[:_MOST_PER_SIDE])
            cards = read_cards(" ".join(query.getlist(f"{side}_cards")), "cards")
            shown[seat] = in_deck_order(set(cards))
        key = next((key for key in ("trump", *TRUMP_WORDS) if query.get(key)), None)
        trump = read_suit(query[key], key) if key else None
        return replace(self, named=tuple(named), shown=tuple(shown), trump=self.trump or trump)

    def fields(self) -> list[tuple[str, str]]:
        fields = [(SIDES[meld.player], meld_code(meld)) for meld in self.named]
        for seat, side in self.sides.items():
            fields.append((f"{side}_cards", write_cards(self.shown[seat])))
        fields.append(("trump", self.trump or ""))
        if self.origin:
            fields.append(("from", self.origin.mark))
        else:
            fields.append(("sides", "3" if self.shown[2:] else ""))
            for key in MELD_RULES:
                if (choice := getattr(self.rules, key)) != CHOICES[key][0]:
                    fields.append((key, str(choice)))
        return [(name, value) for name, value in fields if value]

    def link(self, **more: object) -> str:
        return "?" + urlencode([*self.fields(), *more.items()])

    @property
    def seating(self) -> Seating:
        return self.origin.seating if self.origin else Seating(len(self.shown), 0)

    @property
    def sides(self) -> dict[int, str]:
        return {seat: SIDES[seat] for seat in sorted(self.seating.active)}

    @property
    def known(self) -> Known:
        known = self.origin.known if self.origin else Known(self.seating.hand_size(self.rules))
        return replace(known, trump=self.trump)

    @property
    def melds(self) -> tuple[Meld, ...]:
        found = (find_melds(seat, cards, self.trump) for seat, cards in enumerate(self.shown))
        return shown_as(self.named, (meld for melds in found for meld in melds), self.trump)

    @property
    def contested(self) -> bool:
        sides = {meld.player for meld in self.named} | {s for s, c in enumerate(self.shown) if c}
        return len(sides) > 1

    @property
    def adds_to_origin(self) -> bool:
        """Whether it says anything that its deal does not."""
        return self.origin is not None and (
            sorted(self.melds, key=repr) != sorted(self.origin.melds, key=repr)
            or self.trump != self.origin.known.trump
        )

    def holders(self) -> dict[Card, int | None]:
        """Whose each card is known to be. None is the talon."""
        known = self.known
        hands = (*enumerate(self.shown), *known.held().items())
        found: dict[Card, int | None] = {card: seat for seat, hand in hands for card in hand}
        if known.upcard:
            found[known.in_talon(known.upcard.suit) or known.upcard] = None
        return found

    def judgement(self) -> Judgement:
        check_shown(self.shown, self.known)
        judgement = judge(self.melds, self.known, self.rules)
        return asking_for_bela(judgement, self.shown, self.trump)

    def under_other_rules(self) -> list[tuple[str, Choice, "Dispute"]]:
        """Each house rule that would change the verdict. A game has made its choice."""
        if self.origin:
            return []
        outcome, found = self._outcome(), []
        for key in MELD_RULES:
            for choice in CHOICES[key]:
                other = replace(self, rules=replace(self.rules, **{key: choice}))  # type: ignore[arg-type]
                is_open = other.rules != self.rules and applies(key, len(self.shown))
                if is_open and other._outcome() != outcome:
                    found.append((key, choice, other))
        return found

    def _outcome(self) -> list[bool | None] | None:
        try:
            return [verdict.valid for verdict in self.judgement().verdicts]
        except BrokenRule:
            return None

    def adding(self, meld: Meld) -> "Dispute":
        """Only a run can be held twice, so a second tap on another meld adds nothing."""
        if meld in self.named and not isinstance(meld, Run):
            return self
        return replace(self, named=(*self.named, meld))

    def without(self, meld: Meld) -> "Dispute":
        index = self.named.index(meld)
        return replace(self, named=self.named[:index] + self.named[index + 1 :])

    def with_sides(self, sides: int) -> "Dispute":
        named = tuple(meld for meld in self.named if meld.player < sides)
        return replace(self, named=named, shown=(*self.shown, ())[:sides])

    def with_trump(self, trump: Suit | None) -> "Dispute":
        return replace(self, trump=trump)

    def answering(self, question: Question, answer: Answer) -> "Dispute":
        if isinstance(answer, Suit):
            return self.with_trump(answer)
        exact = question.answers[answer]
        return replace(self, named=tuple(exact.get(i, meld) for i, meld in enumerate(self.named)))


def for_watchers(origin: Origin) -> Origin:
    """A watcher could read a known hand off the melds that it refuses.

    Of the hands, only the answers to the referee's questions remain, as at the table.
    """
    blind = replace(origin, known=replace(origin.known, hands={}))
    try:
        held = [verdict.meld for verdict in Dispute.start(origin).judgement().verdicts]
    except BrokenRule:
        return blind
    dispute = Dispute.start(blind)
    while question := dispute.judgement().question:
        true = [
            answer
            for answer, runs in question.answers.items()
            if runs and all(could_be(run, held[i], dispute.trump) for i, run in runs.items())
        ]
        if len(true) != 1:
            break
        dispute = dispute.answering(question, true[0])
    return replace(blind, melds=dispute.named)
