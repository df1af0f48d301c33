"""The steps that move about the entry and declare melds, and how any step is taken."""

from dataclasses import dataclass, replace

from scorekeeper.record.notation import read_sum
from scorekeeper.rules.cards import Suit
from scorekeeper.rules.melds import Meld, could_be

from .commands import Step
from .draft import Draft, View, put
from .piles import recounted
from .preview import judgement_of, question_key


def take_step(draft: Draft, step: Step) -> Draft:
    if not isinstance(step, Look | Show | Open | TakeBack):
        draft = replace(draft, cleared=None)
    return recounted(step.apply(draft))


class Look(Step, form="look"):
    """Asks only what the numbers so far would write."""

    def apply(self, draft: Draft) -> Draft:
        return draft


class Show(Step, form="show"):
    """A field has changed what the table has settled."""

    def apply(self, draft: Draft) -> Draft:
        return draft


@dataclass(frozen=True)
class Open(Step, form="view {view} {index}"):
    view: View
    index: int | None = None

    def apply(self, draft: Draft) -> Draft:
        subject = self.index
        if self.view is View.PILE and subject is None:
            order = draft.seating.counting_order
            subject = next((seat for seat in order if read_sum(draft.typed[seat]) is None), None)
        return draft.showing(self.view, subject)


class TakeBack(Step, form="take back"):
    def apply(self, draft: Draft) -> Draft:
        """Numbers typed since, and melds that another phone has added, stay."""
        if draft.cleared is None:
            return draft
        return replace(draft.cleared, typed=draft.typed).with_deal(melds=draft.deal.melds)


@dataclass(frozen=True)
class ChooseTaker(Step, form="taker {seat}"):
    seat: int

    def apply(self, draft: Draft) -> Draft:
        """Bids that name someone else give way."""
        if draft.deal.taker not in (None, self.seat):
            draft = draft.with_deal(bids=None)
        return draft.with_deal(taker=self.seat).settled()


@dataclass(frozen=True)
class ChooseTrumps(Step, form="trump {suit}"):
    suit: Suit

    def apply(self, draft: Draft) -> Draft:
        return draft.with_deal(trump=self.suit).settled()


class AllPassed(Step, form="passed"):
    def apply(self, draft: Draft) -> Draft:
        return replace(draft, redeal=True)


class SomeoneTook(Step, form="played"):
    def apply(self, draft: Draft) -> Draft:
        return replace(draft, redeal=False)


@dataclass(frozen=True)
class Declare(Step, form="meld {meld}"):
    meld: Meld

    def apply(self, draft: Draft) -> Draft:
        if draft.view in (View.MELDS, View.RUNS):
            draft = draft.showing(View.MELDS)
        if hidden := next((held for held in draft.undeclared if could_be(self.meld, held)), None):
            return replace(draft, undeclared=tuple(m for m in draft.undeclared if m != hidden))
        return draft.with_deal(melds=(*(draft.deal.melds or ()), self.meld))


@dataclass(frozen=True)
class Detail(Step, form="detail {index} {meld}"):
    """Answers a question: the meld at that place, with its top card or suit."""

    index: int
    meld: Meld

    def apply(self, draft: Draft) -> Draft:
        melds = draft.deal.melds or ()
        # Another phone may have changed the list since the question was drawn.
        if self.index < len(melds) and could_be(melds[self.index], self.meld):
            return draft.with_deal(melds=put(melds, self.index, self.meld))
        return draft


@dataclass(frozen=True)
class Withdraw(Step, form="withdraw {meld}"):
    # As it was shown, which may be with details that a known hand supplied.
    meld: Meld

    def apply(self, draft: Draft) -> Draft:
        meld, named = self.meld, list(draft.deal.melds or ())
        if meld in draft.besides and meld in draft.found_melds:
            return replace(draft, undeclared=(*draft.undeclared, meld))
        if same := meld if meld in named else next((m for m in named if could_be(m, meld)), None):
            named.remove(same)
        without = draft.with_deal(melds=tuple(named))
        found = [each for each in without.melds[len(named) :] if each not in draft.besides]
        held = next((each for each in reversed(found) if could_be(meld, each)), None)
        return replace(without, undeclared=(*draft.undeclared, held)) if held else without


class AddMelds(Step, form="add melds"):
    """The numbers were typed without the valid melds."""

    def apply(self, draft: Draft) -> Draft:
        judgement, _fault = judgement_of(draft)
        typed = tuple(
            f"{text.rstrip('+ ')}+{points}" if (points := judgement.points(seat)) else text
            for seat, text in enumerate(draft.typed)
        )
        draft = replace(draft, typed=typed)
        return replace(draft, confirmed=question_key(draft))
