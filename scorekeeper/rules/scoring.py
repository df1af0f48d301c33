"""From what happened in a deal to what each player writes."""

from dataclasses import dataclass, field, replace

from .bidding import Bidding, finished_bidding
from .cards import Suit
from .contest import judge
from .counts import check_card_points, check_counts, check_range, count_of, fill_in, in_play
from .deal import Adjustment, CardPoints, Counts, Deal, Played, Redeal, Tricks
from .errors import BadBid, BadCount, BadMeld, BadPlay, MeldUndecided, Refusal
from .hands import Hands, check_exchange, check_hands, check_upcard_is_free
from .house_rules import HouseRules
from .layouts import Known
from .melds import Bela, Meld, bela_suits
from .seating import Seating
from .tricks import Play, check_cards, check_complete, lay_out, revokes
from .verdicts import Judgement


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """A scored deal. What only a played deal has is None or empty for the others."""

    deal: Deal
    seating: Seating
    # Per seat: what is written in marks, and the bad points.
    written: tuple[int, ...]
    bad: tuple[int, ...]
    taker: int | None = None
    trump: Suit | None = None
    bidding: Bidding | None = None
    play: Play | None = None
    # Those that the table let stand.
    revokes: tuple[Refusal, ...] = ()
    judgement: Judgement = field(default_factory=Judgement)
    meld_points: tuple[int, ...] = ()
    card_points: tuple[int, ...] | None = None
    last_trick: int | None = None
    counts: tuple[int, ...] = ()
    # Of those measured against the taker, the one with the highest count.
    best_opponent: int | None = None
    failed: bool = False

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(good - bad for good, bad in zip(self.written, self.bad, strict=True))

    @property
    def has_details(self) -> bool:
        """Whether its melds, bids or tricks are known."""
        return bool(self.judgement.verdicts or self.bidding or self.play)

    @property
    def next_seating(self) -> Seating:
        return self.seating if isinstance(self.deal, Adjustment) else self.seating.next()


def score_deal(
    deal: Deal, seating: Seating, rules: HouseRules, *, check_sums: bool = True
) -> Outcome:
    nothing = (0,) * seating.players
    match deal:
        case Adjustment(amounts=amounts):
            written = tuple(max(amount, 0) for amount in amounts)
            return Outcome(deal, seating, written, tuple(max(-amount, 0) for amount in amounts))
        case Redeal():
            bidding = _bidding_of(deal, seating)
            if bidding and not bidding.all_passed:
                raise Refusal(BadBid.NOT_A_REDEAL, seat=bidding.taker)
            return Outcome(deal, seating, nothing, nothing, bidding=bidding)
        case Played():
            outcome = _referee(deal, Outcome(deal, seating, nothing, nothing), rules)
            outcome = _count(deal, outcome, rules, check_sums=check_sums and not deal.unchecked)
            return _write(outcome, rules)


def redeclared(
    written: Outcome,
    melds: tuple[Meld, ...],
    trump: Suit | None,
    rules: HouseRules,
    *,
    keep_counts: bool = False,
) -> Outcome:
    """A written deal with other melds. Whole counts gain and lose with them, unless kept."""
    if not isinstance(written.deal, Played):
        return written
    deal = replace(written.deal, melds=melds, trump=trump)
    if isinstance(deal.result, Counts) and not keep_counts:
        now = score_deal(deal, written.seating, rules, check_sums=False).meld_points
        each = zip(written.counts, written.meld_points, now, strict=True)
        deal = replace(deal, result=Counts(tuple(count - old + new for count, old, new in each)))
    return score_deal(deal, written.seating, rules)


def contract(
    deal: Played, seating: Seating, bidding: Bidding | None
) -> tuple[int | None, Suit | None]:
    """The taker and the trumps, as far as they are settled."""
    if bidding and bidding.taker is not None:
        bidding.check_agrees(deal.taker, deal.trump)
        return bidding.taker, bidding.trump
    if deal.taker is not None and deal.taker == seating.sitting_out:
        raise Refusal(BadBid.TAKER_SITS_OUT, seat=deal.taker)
    if deal.trump is None and deal.upcard and deal.exchange is not None:
        return deal.taker, deal.upcard.suit
    return deal.taker, deal.trump


def judge_melds(
    deal: Played, seating: Seating, rules: HouseRules, trump: Suit | None, hands: Hands
) -> Judgement:
    """`hands` are all that are known, be it from the deal's hands or from its tricks."""
    if deal.melds is None and trump is None:
        for seat, hand in deal.known_hands.items():
            if bela_suits(hand):
                raise Refusal(MeldUndecided.TRUMP, seat=seat, melds=(Bela(seat),))
    melds = deal.declared(trump)
    for meld in melds:
        if meld.player == seating.sitting_out:
            raise Refusal(BadMeld.SITS_OUT, seat=meld.player)
    known = Known(seating.hand_size(rules), trump, hands, deal.upcard, deal.exchange)
    return judge(melds, known, rules)


def _bidding_of(deal: Played | Redeal, seating: Seating) -> Bidding | None:
    if deal.upcard is None or deal.bids is None:
        return None
    return finished_bidding(seating, deal.upcard, deal.bids)


def _referee(deal: Played, outcome: Outcome, rules: HouseRules) -> Outcome:
    """Check the bids, the cards and the melds, in the order in which faults are reported."""
    seating = outcome.seating
    bidding = _bidding_of(deal, seating)
    if bidding and bidding.all_passed:
        raise Refusal(BadBid.ALL_PASSED)
    taker, trump = contract(deal, seating, bidding)
    if taker is None:
        raise Refusal(BadBid.NO_TAKER)
    hands, play = deal.known_hands, None
    revoked: tuple[Refusal, ...] = ()
    check_hands(hands, seating, seating.hand_size(rules))
    upcard_in_talon = deal.upcard if deal.exchange is None else None
    check_upcard_is_free(upcard_in_talon, hands)
    if isinstance(deal.result, Tricks):
        if trump is None:
            raise Refusal(BadPlay.NO_TRUMP)
        check_complete(deal.result.tricks, seating, rules)
        play = lay_out([card for trick in deal.result.tricks for card in trick], seating, trump)
        check_upcard_is_free(upcard_in_talon, play.hands | hands)
        check_cards(play, hands)
        revoked = tuple(revokes(play, hands, rules))
        if revoked and not deal.unchecked:
            raise revoked[0]
        hands = play.hands
    if deal.exchange is not None:
        check_exchange(deal.exchange, deal.upcard, trump, hands, seating)
    judgement = judge_melds(deal, seating, rules, trump, hands)
    if question := judgement.question:
        meld = judgement.verdicts[question.index].meld
        raise Refusal(question.about, seat=meld.player, melds=(meld,))
    return replace(
        outcome,
        taker=taker,
        trump=trump,
        bidding=bidding,
        play=play,
        revokes=revoked,
        judgement=judgement,
        meld_points=tuple(judgement.points(seat) for seat in range(seating.players)),
    )


def _count(deal: Played, outcome: Outcome, rules: HouseRules, *, check_sums: bool) -> Outcome:
    seating, play, result = outcome.seating, outcome.play, deal.result
    total = in_play(seating, rules, deal.known_hands, outcome.trump)
    if isinstance(result, Counts):
        check_range(result.counts)
        if check_sums:
            check_counts(result.counts, outcome.meld_points, total)
        return replace(outcome, counts=result.counts)
    if play:
        result = play.card_points
    if not isinstance(result, CardPoints):
        raise Refusal(BadCount.UNKNOWN, seat=seating.forehand)
    check_range(result.points)
    if result.last_trick == seating.sitting_out:
        raise Refusal(BadCount.LAST_TRICK_SITS_OUT, seat=result.last_trick)
    points = fill_in(result.points, total)
    if check_sums:
        check_card_points(points, total)
    counts = tuple(
        count_of(points[seat], melds, last_trick=seat == result.last_trick)
        for seat, melds in enumerate(outcome.meld_points)
    )
    return replace(outcome, card_points=points, last_trick=result.last_trick, counts=counts)


def _write(outcome: Outcome, rules: HouseRules) -> Outcome:
    """Apply the bukás."""
    seating, counts, taker = outcome.seating, outcome.counts, outcome.taker
    measured = seating.active if rules.dealer_talon == "writes_only" else seating.counting_order
    best = max((seat for seat in measured if seat != taker), key=counts.__getitem__)
    written, bad = list(counts), [0] * seating.players
    lead = 0 if taker is None else counts[taker] - counts[best]
    failed = lead < 0 or (lead == 0 and rules.tied_taker == "fails")
    if taker is not None and failed:
        bad[taker] = counts[best]
        if rules.failed_taker == "loses_count":
            written[taker] = 0
    return replace(
        outcome, written=tuple(written), bad=tuple(bad), best_opponent=best, failed=failed
    )
