"""What the referee makes of a draft so far."""

from dataclasses import replace

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.cards import Card, Cards, in_deck_order
from scorekeeper.rules.counts import count_of
from scorekeeper.rules.doubts import with_melds_added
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
from scorekeeper.rules.scoring import Outcome, score_deal
from scorekeeper.rules.tricks import legal_cards
from scorekeeper.words.voice import _

from .doubts import Doubt, changed_melds, doubt_about, with_left_out_melds
from .draft import Draft, View
from .finishing import as_played, counted_pile, judgement_of, play_fault

# No reason to complain while the numbers are still coming in.
_STILL_TYPING = (BadInput.NOTHING_TYPED, BadCount.UNKNOWN, BadBid.NO_TAKER, *MeldUndecided)


class Preview:
    """`written` is the deal that the draft corrects, and `refusal` what a tap on it has met."""

    def __init__(
        self, draft: Draft, names: tuple[str, ...], written: Outcome | None, refusal: Refusal | None
    ) -> None:
        self.draft, self.names = draft, names
        self.judgement, self.meld_fault = judgement_of(draft)
        self.play_fault = play_fault(draft)
        self.doubt = changed_melds(draft, written)
        self.outcome: Outcome | None = None
        # Why the deal could not be saved as it is.
        self.refusal = refusal
        try:
            deal = as_played(draft)
            self.outcome = score_deal(deal, draft.seating, draft.rules)
            self.doubt = self.doubt or doubt_about(draft, self.outcome)
        except (BrokenRule, Unreadable) as found:
            if found.fault in SUM_FAULTS:
                # What "Write it anyway" would write.
                self.outcome = score_deal(deal, draft.seating, draft.rules, check_sums=False)
            if refusal is None and found.fault not in _STILL_TYPING:
                self.refusal = found
        question = self.doubt.question if self.doubt else None
        for fault in filter(None, (self.meld_fault, self.play_fault, self.refusal, question)):
            fault.players = names

    @property
    def seat(self) -> int:
        """The seat that the view is about."""
        subject, seating = self.draft.subject, self.draft.seating
        return subject if subject is not None and subject < seating.players else seating.forehand

    @property
    def can_overrule(self) -> bool:
        return self.refusal is not None and self.refusal.fault in SUM_FAULTS

    @property
    def mended_by_melds(self) -> Doubt | None:
        """For a sum that is refused, but would be right with the valid melds added."""
        if not (self.refusal and self.outcome):
            return None
        added = with_left_out_melds(self.draft, self.outcome)
        fits = added and with_melds_added(self.outcome, self.draft.rules, added)
        return Doubt(self.refusal, added) if fits else None

    @property
    def can_exchange(self) -> bool:
        deal = self.draft.deal
        return deal.upcard is not None and can_exchange(deal.upcard, deal.trump)

    @property
    def revoked_at(self) -> int | None:
        """The place of the illegal card among those played."""
        fault, played = self.play_fault, self.draft.played
        return played.index(fault.card) if fault and fault.card in played else None

    def pile(self, seat: int) -> str:
        return counted_pile(self.draft, seat)

    def added_up(self, seat: int) -> int | None:
        """The player's count, if the app has done any adding."""
        if self.outcome and self.outcome.card_points:
            return self.outcome.counts[seat]
        text = self.draft.typed[seat] or self.pile(seat)
        if (points := read_sum(text)) is None:
            return None
        if not self.draft.by_card_points:
            return points if "+" in text else None
        won_last = seat == self.draft.last_trick
        return count_of(points, self.judgement.points(seat), last_trick=won_last)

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
        found = {card: self.names[s] for s, cards in held.items() if s != seat for card in cards}
        if deal.upcard and seat != draft.seating.sitting_out:
            found[known.in_talon(deal.upcard.suit) or deal.upcard] = _("talon")
        if in_tricks and (draft.subject is None or draft.view is View.MISSED):
            found |= dict.fromkeys(draft.played, _("played"))
        return found
