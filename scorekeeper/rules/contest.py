"""Which of the declared melds count."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .cards import SUITS, Cards, Suit
from .claims import check_claims
from .errors import BadHand, MeldUndecided, Refusal
from .hands import check_upcard_is_free, holder
from .house_rules import HouseRules
from .layouts import Known
from .melds import Bela, Four, Meld, Run, bela_suits, four_strength
from .run_contest import RunContest
from .verdicts import Ground, Judgement, Question, Verdict


def judge(declared: Sequence[Meld], known: Known, rules: HouseRules) -> Judgement:
    """A verdict for each meld, in their order. Impossible claims are refused."""
    melds = check_claims(declared, known)
    runs = RunContest(melds, known, winner_counts_all=rules.lesser_melds == "all")
    verdicts = []
    for index, meld in enumerate(melds):
        match meld:
            case Run():
                verdicts.append(runs.verdict(index))
            case Four():
                verdicts.append(_judge_four(meld, melds, rules))
            case Bela():
                verdicts.append(Verdict(meld, valid=True, ground=Ground.ALWAYS))
    return Judgement(tuple(verdicts), runs.question())


def check_shown(shown: Sequence[Cards], known: Known) -> None:
    """Refuse cards, shown by each seat, that cannot all be in those hands."""
    hands = known.held()
    for seat, cards in enumerate(shown):
        for card in cards:
            if (other := holder(card, hands)) not in (None, seat):
                raise Refusal(BadHand.HELD_TWICE, seat=other, other_seat=seat, card=card)
        hands[seat] = hand = tuple({*hands.get(seat, ()), *cards})
        if len(hand) > known.hand_size:
            raise Refusal(BadHand.SIZE, seat=seat, found=len(hand), expected=known.hand_size)
    if known.exchange is None:
        check_upcard_is_free(known.upcard, hands)


def asking_for_bela(judgement: Judgement, shown: Iterable[Cards], trump: Suit | None) -> Judgement:
    """Whether cards that were shown hold the Béla depends on the trumps."""
    if judgement.question or trump or not any(map(bela_suits, shown)):
        return judgement
    return replace(judgement, question=Question(MeldUndecided.TRUMP, 0, {s: {} for s in SUITS}))


def _judge_four(four: Four, melds: Sequence[Meld], rules: HouseRules) -> Verdict:
    def strength(meld: Four) -> int:
        return four_strength(meld.rank, rules.four_order)

    fours = [meld for meld in melds if isinstance(meld, Four)]
    rival = max((each for each in fours if each.player != four.player), key=strength, default=None)
    if rival is None:
        return Verdict(four, valid=True, ground=Ground.UNOPPOSED)
    if strength(four) == strength(rival):
        return Verdict(four, valid=True, ground=Ground.AS_MANY_POINTS, rival=rival)
    stronger = strength(four) > strength(rival)
    best = max(strength(each) for each in fours if each.player == four.player)
    if not stronger and rules.lesser_melds == "all" and best >= strength(rival):
        return Verdict(four, valid=True, ground=Ground.WITH_WINNER, rival=rival)
    return Verdict(four, stronger, Ground.FOUR_ORDER, rival)
