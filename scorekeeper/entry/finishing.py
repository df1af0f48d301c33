"""From a draft to the deal that it would write, and back."""

from dataclasses import replace

from scorekeeper.faults import BadInput
from scorekeeper.record.notation import read_sum
from scorekeeper.record.text import quoted
from scorekeeper.rules.bidding import finished_bidding
from scorekeeper.rules.contest import asking_for_bela
from scorekeeper.rules.counts import count_parts
from scorekeeper.rules.deal import CardPoints, Counts, Played, Redeal, Result, Tricks
from scorekeeper.rules.errors import BadBid, BrokenRule, Refusal
from scorekeeper.rules.scoring import judge_melds
from scorekeeper.rules.tricks import check_play, revokes
from scorekeeper.rules.verdicts import Judgement

from .draft import Draft, View
from .steps import holding, with_steps


def typed_number(text: str, seat: int) -> int | None:
    """None for an empty field, which is not zero."""
    number = read_sum(text)
    if number is None and text.strip():
        raise Refusal(BadInput.NOT_A_SUM, seat=seat, found=quoted(text))
    return number


def judgement_of(draft: Draft) -> tuple[Judgement, Refusal | None]:
    """The verdicts on its melds, or else why those cannot be true."""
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


def counted_pile(draft: Draft, seat: int) -> str:
    """What stands for the player's number while none is typed, such as "36+20+10"."""
    if not (draft.piles[seat] and draft.deal.trump):
        return ""
    points = draft.pile_points(seat)
    if draft.by_card_points:
        return str(points)
    melds = judgement_of(draft)[0].points(seat)
    return "+".join(map(str, count_parts(points, melds, last_trick=draft.last_trick == seat)))


def as_redeal(draft: Draft) -> Redeal:
    deal, bidding = draft.declared(), draft.bidding
    bids = deal.bids if bidding and bidding.all_passed else None
    return Redeal(dealer=deal.dealer, note=deal.note, upcard=deal.upcard, bids=bids)


def as_played(draft: Draft) -> Played:
    """The deal as it would be saved. The rules have yet to score it."""
    deal = draft.declared()
    # The bids come first, so that a fault in them is told before any number is typed.
    if deal.upcard and deal.bids:
        bidding = finished_bidding(draft.seating, deal.upcard, deal.bids)
        if bidding.all_passed:
            raise Refusal(BadBid.ALL_PASSED)
        bidding.check_agrees(deal.taker, deal.trump)
    if deal.taker is None:
        raise Refusal(BadBid.NO_TAKER)
    if not (draft.played_out and (play := draft.play)):
        return replace(deal, result=_typed_result(draft))
    # An unchecked deal lets every revoke stand, so each must have been excused here.
    check_play(play, draft.whole_hands, draft.rules)
    revoked = any(revokes(play, draft.whole_hands, draft.rules))
    return replace(deal, result=Tricks(tuple(t.cards for t in play.tricks)), unchecked=revoked)


def _typed_result(draft: Draft) -> Result:
    texts = [text or counted_pile(draft, seat) for seat, text in enumerate(draft.typed)]
    numbers = tuple(typed_number(text, seat) for seat, text in enumerate(texts))
    empty = [seat for seat in draft.seating.counting_order if numbers[seat] is None]
    # One player's card points may follow from the others'. The rules know when.
    if len(empty) > (1 if draft.by_card_points else 0):
        raise Refusal(BadInput.NOTHING_TYPED, seat=empty[0])
    # A pile holds only cards, so its player's count depends on the last trick too.
    by_pile = any(texts[seat] != draft.typed[seat] for seat in draft.seating.active)
    if draft.last_trick is None and (draft.by_card_points or by_pile):
        raise Refusal(BadInput.NO_LAST_TRICK)
    if draft.last_trick is not None and draft.by_card_points:
        return CardPoints(numbers, draft.last_trick)
    return Counts(tuple(number or 0 for number in numbers))


def reopened(blank: Draft, deal: Played | Redeal) -> Draft:
    """A written deal as a draft, to be corrected."""
    dealer = None if deal.dealer == blank.in_turn.dealer else deal.dealer
    blank = replace(blank, note=deal.note or "")
    if isinstance(deal, Redeal):
        return holding(blank, Played(dealer=dealer, upcard=deal.upcard, bids=deal.bids))
    draft = holding(blank, replace(deal, dealer=dealer)).showing(View.COUNTS)
    match deal.result:
        case Counts(counts):
            return replace(draft, typed=tuple(map(str, counts)), by_card_points=False)
        case CardPoints(points, last_trick):
            typed = tuple("" if number is None else str(number) for number in points)
            return replace(draft, typed=typed, by_card_points=True, last_trick=last_trick)
        case Tricks(tricks):
            draft = with_steps(draft, (f"play {card}" for trick in tricks for card in trick))
    found = revokes(draft.play, draft.whole_hands, draft.rules) if draft.play else ()
    return with_steps(draft, [f"excuse {revoke.card}" for revoke in found])
