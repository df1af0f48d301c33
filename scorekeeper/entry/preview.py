"""What the referee makes of a draft so far."""

import re
from dataclasses import dataclass, replace

from scorekeeper.faults import BadInput, Doubt
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.cards import Card, Cards, in_deck_order, points_of
from scorekeeper.rules.contest import asking_for_bela
from scorekeeper.rules.deal import Played
from scorekeeper.rules.doubts import Repeat, exceeded_sum, repeated_digit, with_melds_added
from scorekeeper.rules.errors import (
    SUM_FAULTS,
    BadBid,
    BadCount,
    BrokenRule,
    MeldUndecided,
    Refusal,
    Unreadable,
)
from scorekeeper.rules.hands import can_exchange
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.scoring import Outcome, judge_melds, score_deal
from scorekeeper.rules.tricks import check_play, legal_cards
from scorekeeper.rules.verdicts import Judgement
from scorekeeper.words.names import short_names
from scorekeeper.words.voice import _

from .draft import Draft, View, put

# No reason to complain while the numbers are still coming in.
_STILL_TYPING = (BadInput.NOTHING_TYPED, BadCount.UNKNOWN, BadBid.NO_TAKER, *MeldUndecided)


def judgement_of(draft: Draft) -> tuple[Judgement, Refusal | None]:
    play, trump = draft.play, draft.deal.trump
    from_tricks = play.hands if play and draft.played_out and not play_fault(draft) else {}
    deal, hands = replace(draft.deal, melds=draft.melds), from_tricks | draft.whole_hands
    try:
        judgement = judge_melds(deal, draft.seating, draft.rules, trump, hands)
    except BrokenRule as refusal:
        return Judgement(), refusal
    return asking_for_bela(judgement, deal.known_hands.values(), trump), None


def play_fault(draft: Draft) -> Refusal | None:
    try:
        if play := draft.play:
            check_play(play, draft.whole_hands, draft.rules)
    except BrokenRule as refusal:
        return refusal
    return None


def question_key(draft: Draft) -> str:
    """A doubt is raised once, and again only if one of these has changed."""
    judgement, _fault = judgement_of(draft)
    each = (f"{read_sum(text)}/{judgement.points(seat)}" for seat, text in enumerate(draft.typed))
    return " ".join(each)


def repeat_in(draft: Draft) -> Repeat | None:
    try:
        deal = draft.with_deal(unchecked=False).finished()
    except (BrokenRule, Unreadable):
        return None
    if not isinstance(deal, Played):
        return None
    terms = {
        seat: [int(term) for term in re.findall(r"\d+", text)]
        for seat, text in enumerate(draft.typed)
        if text != draft.counted[seat] and read_sum(text)
    }
    return repeated_digit(deal, draft.seating, draft.rules, terms)


def without_repeat(draft: Draft) -> Draft:
    if (repeat := repeat_in(draft)) is None:
        return draft
    text = re.sub(rf"\b0*{repeat.typed}\b", str(repeat.likely), draft.typed[repeat.seat], count=1)
    return replace(draft, typed=put(draft.typed, repeat.seat, text))


def check_last_trick(draft: Draft) -> None:
    """A counted pile holds only cards, so its player's count depends on who won the last trick."""
    if draft.redeal or draft.played_out or draft.last_trick in draft.seating.active:
        return
    if any(draft.typed[seat] == draft.counted[seat] != "" for seat in draft.seating.active):
        raise Refusal(BadInput.NO_LAST_TRICK)


def doubt_about(draft: Draft, outcome: Outcome) -> Refusal | None:
    doubt = None
    if repeat := repeat_in(draft):
        doubt = Refusal(
            Doubt.REPEATED_DIGIT, seat=repeat.seat, found=repeat.typed, expected=repeat.likely
        )
    elif (most := exceeded_sum(outcome, draft.rules)) is not None:
        doubt = Refusal(Doubt.TOO_HIGH, found=sum(outcome.counts), expected=most)
    elif (other := with_melds_added(outcome, draft.rules)) and other.failed != outcome.failed:
        melds = tuple(verdict.meld for verdict in outcome.judgement.verdicts if verdict.valid)
        doubt = Refusal(Doubt.MELDS_INCLUDED, melds=melds, found=sum(outcome.meld_points))
    return doubt if doubt and draft.confirmed != question_key(draft) else None


@dataclass(frozen=True, slots=True)
class Preview:
    draft: Draft
    players: tuple[str, ...]
    judgement: Judgement
    meld_fault: Refusal | None
    play_fault: Refusal | None
    outcome: Outcome | None
    # Why the deal could not be saved as it is.
    refusal: Refusal | None

    @property
    def seat(self) -> int:
        """The seat that the view is about."""
        subject, seating = self.draft.subject, self.draft.seating
        return subject if subject is not None and subject < seating.players else seating.forehand

    @property
    def can_overrule(self) -> bool:
        return self.refusal is not None and self.refusal.fault in SUM_FAULTS

    @property
    def repeat(self) -> Repeat | None:
        return repeat_in(self.draft)

    @property
    def lacks_last_trick(self) -> bool:
        return self.refusal is not None and self.refusal.fault is BadInput.NO_LAST_TRICK

    @property
    def has_melds_to_add(self) -> bool:
        """Melds are declared, and whole counts that include them are yet to be typed."""
        draft = self.draft
        begun = any(draft.typed) or draft.played
        return bool(draft.melds) and not (begun or draft.by_card_points or draft.redeal)

    @property
    def can_add_melds(self) -> bool:
        return bool(self.outcome and with_melds_added(self.outcome, self.draft.rules))

    @property
    def can_exchange(self) -> bool:
        deal = self.draft.deal
        return deal.upcard is not None and can_exchange(deal.upcard, deal.trump)

    @property
    def revoked_at(self) -> int | None:
        """The place of the illegal card among those played."""
        fault, played = self.play_fault, self.draft.played
        return played.index(fault.card) if fault and fault.card in played else None

    def pile_points(self, seat: int) -> int:
        trump = self.draft.deal.trump
        return points_of(self.draft.piles[seat], trump) if trump else 0

    def hand_to_play(self) -> tuple[Cards, Cards] | None:
        """If the hand whose card is wanted is known: what is left of it, and the legal cards."""
        draft = replace(self.draft, played=self.draft.played[: self.draft.subject])
        if not (play := draft.play) or play.turn not in draft.whole_hands:
            return None
        left = in_deck_order(set(draft.whole_hands[play.turn]) - set(draft.played))
        return left, legal_cards(left, play.on_the_table, play.trump, draft.rules)

    def cards_elsewhere(self) -> dict[Card, str]:
        """The cards that the view's picker cannot offer, each with a word on where it is."""
        draft, deal, seat = self.draft, self.draft.deal, self.seat
        known = Known(draft.hand_size, deal.trump, deal.known_hands, deal.upcard, deal.exchange)
        held = dict(enumerate(draft.piles)) if draft.view is View.PILE else known.held()
        in_tricks = draft.view in (View.TRICKS, View.MISSED)
        if in_tricks and (play := replace(draft, played=draft.played[: draft.subject]).play):
            seat = play.turn
        names = short_names(self.players, 9)
        found = {card: names[s] for s, cards in held.items() if s != seat for card in cards}
        if deal.upcard and seat != draft.seating.sitting_out:
            found[known.in_talon(deal.upcard.suit) or deal.upcard] = _("talon")
        if in_tricks and (draft.subject is None or draft.view is View.MISSED):
            found |= dict.fromkeys(draft.played, _("played"))
        return found


def preview_of(draft: Draft, players: tuple[str, ...], refusal: Refusal | None = None) -> Preview:
    """`refusal` is what an attempt to save has met."""
    judgement, meld_fault = judgement_of(draft)
    revoke, outcome = play_fault(draft), None
    try:
        deal = draft.with_deal(unchecked=False).finished()
        check_last_trick(draft)
        outcome = score_deal(deal, draft.seating, draft.rules)
    except (BrokenRule, Unreadable) as found:
        if found.fault in SUM_FAULTS:
            # What "Write it anyway" would write.
            outcome = score_deal(deal, draft.seating, draft.rules, check_sums=False)
        if refusal is None and found.fault not in _STILL_TYPING:
            refusal = found
    for fault in (meld_fault, revoke, refusal):
        if fault:
            fault.players = players
    return Preview(draft, players, judgement, meld_fault, revoke, outcome, refusal)
