"""What the referee makes of a draft so far."""

from dataclasses import dataclass, replace

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.cards import Card, points_of
from scorekeeper.rules.errors import SUM_FAULTS, BadCount, MeldUndecided, Refusal
from scorekeeper.rules.hands import can_exchange
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.scoring import Outcome, judge_melds, score_deal
from scorekeeper.rules.tricks import check_play
from scorekeeper.rules.verdicts import Judgement
from scorekeeper.sheet.ledger import count_parts
from scorekeeper.words.names import short_names
from scorekeeper.words.voice import _

from .draft import Draft, View

# No reason to complain while the numbers are still coming in.
_STILL_TYPING = (BadInput.NOTHING_TYPED, BadCount.UNKNOWN, *MeldUndecided)


def judgement_of(draft: Draft) -> tuple[Judgement, Refusal | None]:
    play = draft.play
    from_tricks = play.hands if play and draft.played_out and not play_fault(draft) else {}
    deal = replace(draft.deal, melds=draft.melds)
    try:
        hands = from_tricks | draft.whole_hands
        return judge_melds(deal, draft.seating, draft.rules, deal.trump, hands), None
    except Refusal as refusal:
        return Judgement(), refusal


def play_fault(draft: Draft) -> Refusal | None:
    try:
        if play := draft.play:
            check_play(play, draft.whole_hands, draft.rules)
    except Refusal as refusal:
        return refusal
    return None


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

    def arithmetic(self, seat: int) -> str:
        draft, outcome = self.draft, self.outcome
        points, melds = read_sum(draft.typed[seat]), self.judgement.points(seat)
        last_trick = outcome.last_trick if outcome else draft.last_trick
        if outcome and outcome.card_points:
            points = outcome.card_points[seat]
        elif not draft.by_card_points:
            total = f"= {points}" if points is not None and "+" in draft.typed[seat] else ""
            return " ".join([total, _("with %(points)s for melds", points=melds) if melds else ""])
        parts = count_parts(points or 0, melds, last_trick=seat == last_trick)
        if points is None:
            return " + ".join(["…", *map(str, parts[1:])]) if parts[1:] else ""
        if parts[1:]:
            return f"{' + '.join(map(str, parts))} = {sum(parts)}"
        return "" if draft.typed[seat].strip() == str(points) else f"= {points}"

    def cards_elsewhere(self) -> dict[Card, str]:
        """The cards that the view's picker cannot offer, each with a word on where it is."""
        draft, deal, seat = self.draft, self.draft.deal, self.seat
        known = Known(draft.hand_size, deal.trump, deal.known_hands, deal.upcard, deal.exchange)
        held = dict(enumerate(draft.piles)) if draft.view is View.PILE else known.held()
        if draft.view is View.TRICKS and (play := draft.play):
            if draft.subject is not None:
                return {}
            seat = play.turn
        names = short_names(self.players, 9)
        found = {card: names[s] for s, cards in held.items() if s != seat for card in cards}
        if deal.upcard and seat != draft.seating.sitting_out:
            found[known.in_talon(deal.upcard.suit) or deal.upcard] = _("talon")
        if draft.view is View.TRICKS:
            found |= dict.fromkeys(draft.played, _("played"))
        return found


def preview_of(draft: Draft, players: tuple[str, ...], refusal: Refusal | None = None) -> Preview:
    """`refusal` is what an attempt to save has met."""
    judgement, meld_fault = judgement_of(draft)
    revoke, outcome = play_fault(draft), None
    try:
        deal = draft.with_deal(unchecked=False).finished()
        outcome = score_deal(deal, draft.seating, draft.rules)
    except Refusal as found:
        if found.fault in SUM_FAULTS:
            # What "Write it anyway" would write.
            outcome = score_deal(deal, draft.seating, draft.rules, check_sums=False)
        if refusal is None and found.fault not in _STILL_TYPING:
            refusal = found
    for fault in (meld_fault, revoke, refusal):
        if fault:
            fault.players = players
    return Preview(draft, players, judgement, meld_fault, revoke, outcome, refusal)
