import random
from collections import Counter
from dataclasses import replace
from math import prod

import pytest

from scorekeeper.rules.cards import DECK, RANKS, SUITS, Card, Rank, Suit
from scorekeeper.rules.contest import judge
from scorekeeper.rules.errors import BadMeld, MeldUndecided, Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.layouts import Known, Layouts, spots_of
from scorekeeper.rules.melds import Bela, Four, Run, SuitRole, find_melds
from scorekeeper.rules.verdicts import Ground
from tests.rules.oracle import places, possible_verdicts

HEARTS = Known(9, Suit.HEARTS)
ACE, KING, OVER, UNDER = Rank.ACE, Rank.KING, Rank.OVER, Rank.UNDER
VAGUE = {"top": None, "suit": None}


def random_melds(rng, most_runs, most_others=2):
    melds = []
    for _ in range(rng.randint(1, most_runs)):
        length = rng.choice([3, 3, 3, 3, 3, 4, 4, 5])
        top = rng.choice([None, rng.choice(RANKS[length - 1 :])])
        melds.append(Run(rng.randrange(3), length, top, rng.choice([None, rng.choice(SUITS)])))
    for _ in range(rng.randint(0, most_others)):
        seat = rng.randrange(3)
        melds.append(rng.choice([Bela(seat), Four(seat, rng.choice(RANKS))]))
    return list(dict.fromkeys(m for m in melds if not isinstance(m, Run))) + [
        meld for meld in melds if isinstance(meld, Run)
    ]


def rich_deal(rng, seats, hand_size):
    """Hands with as many runs as a random number of tries can plant, and the talon."""
    hands, free = [[] for _ in range(seats)], rng.sample(DECK, len(DECK))
    for _ in range(rng.choice([3, 8, 200, 200])):
        hand, suit = rng.choice(hands), rng.choice(SUITS)
        length = rng.choice([3] * 12 + [4, 4, 4, 5, rng.randint(6, 8)])
        low = rng.choice([0, 8 - length, rng.randint(0, 8 - length)])
        cards = [Card(rank, suit) for rank in RANKS[low : low + length]]
        if set(cards) <= set(free) and len(hand) + length <= hand_size:
            hand += cards
            free = [card for card in free if card not in cards]
    for hand in hands:
        hand += [free.pop() for _ in range(hand_size - len(hand))]
    return hands, free


def random_contest(rng):
    """A real deal's melds with details left unsaid, and often one claim that may be false."""
    seats, hand_size = rng.choice([(3, 9), (2, 9), (2, 12)])
    hands, talon = rich_deal(rng, seats, hand_size)
    trump, upcard, exchange = rng.choice(SUITS), rng.choice([None, talon[0]]), None
    sevens = [card.suit for card in talon if card.rank is Rank.SEVEN]
    swaps = [(seat, c) for seat, hand in enumerate(hands) for c in hand if c.suit in sevens]
    if swaps and rng.random() < 0.6:
        exchange, upcard = rng.choice(swaps)
        trump = upcard.suit
    shown = {seat: tuple(hand) for seat, hand in enumerate(hands) if rng.random() < 0.15}
    said = trump if exchange is not None or rng.random() < 0.6 else None
    melds = [meld for seat, hand in enumerate(hands) for meld in find_melds(seat, hand, trump)]
    seat = rng.randrange(seats)
    if rng.random() < 0.6:
        run = Run(seat, 3, rng.choice(RANKS[2:]), rng.choice(SUITS))
        others = [run, Four(seat, rng.choice(RANKS)), Bela(seat)]
        melds = melds[rng.randint(0, 2) :]
        melds += [meld for meld in [rng.choice(others)] if meld not in melds]
    rng.shuffle(melds)
    for index, run in runs_of(melds).items():
        role = {"suit": SuitRole.TRUMP if run.suit is trump else SuitRole.PLAIN}
        vague = replace(run, **rng.choice([{"top": None}, {"suit": None}, role, VAGUE, VAGUE]))
        tried = [*melds[:index], vague, *melds[index + 1 :]]
        # A shown hand's vague run means its strongest, which the oracle does not model.
        if run.player not in shown and prod(len(places(r)) for r in runs_of(tried).values()) < 6000:
            melds = tried
    return melds, Known(hand_size, said, shown, upcard, exchange)


def runs_of(melds):
    return {index: meld for index, meld in enumerate(melds) if isinstance(meld, Run)}


def traits(melds, known):
    runs = runs_of(melds).values()
    found = {
        "eight runs": len(runs) == 8,
        "a long run": any(run.length > 5 for run in runs),
        "twelve cards": known.hand_size == 12,
        "a known hand": known.hands,
        "an exchange": known.exchange is not None,
        "unknown trumps": known.trump is None,
        "a run outside trumps": any(run.suit is SuitRole.PLAIN for run in runs),
        "a four or a Béla": len(runs) < len(melds),
    }
    return [trait for trait, present in found.items() if present]


def checked_outcome(melds, known, rules):
    expected = possible_verdicts(melds, known, rules)
    if not expected:
        with pytest.raises(Refusal):
            judge(melds, known, rules)
        return "impossible"
    judgement = judge(melds, known, rules)
    for index, possible in expected.items():
        valid = None if len(possible) > 1 else min(possible)
        assert judgement.verdicts[index].valid == valid, (melds, known, rules)
    is_open = any(len(possible) > 1 for possible in expected.values())
    assert (judgement.question is not None) == is_open, (melds, known, rules)
    return "open" if is_open else "decided"


def test_the_search_agrees_with_trying_every_layout():
    rng, seen = random.Random(1), Counter()
    for _ in range(1000):
        melds, known = random_contest(rng)
        if runs_of(melds):
            rules = HouseRules(lesser_melds=rng.choice(["unbeaten", "all"]))
            outcome = checked_outcome(melds, known, rules)
            seen.update((trait, outcome) for trait in traits(melds, known))
    assert len(seen) == 8 * 3, "each trait must be met impossible, decided and open"
    assert min(seen.values()) >= 3, seen


def test_a_crowded_hand_agrees_with_trying_every_layout():
    """Fours and a Béla leave a hand's runs so little room that they must share cards."""
    rng, seen = random.Random(2), Counter()
    for _ in range(150):
        melds = [Four(0, rank) for rank in rng.sample(RANKS, rng.randint(1, 2))]
        melds += [Run(0, rng.choice([3, 3, 4])), Run(0, 3, rng.choice(RANKS[2:]))]
        melds += [Run(1, 3, suit=rng.choice(SUITS)), Bela(rng.randrange(2))][: rng.randint(1, 2)]
        known = Known(rng.choice([9, 12]), rng.choice(SUITS))
        outcome = checked_outcome(melds, known, HouseRules())
        roomy = possible_verdicts(melds, replace(known, hand_size=32), HouseRules())
        if roomy != possible_verdicts(melds, known, HouseRules()):
            seen[outcome] += 1
    assert {"impossible", "decided"} <= set(seen), "the hand's size must have mattered"


def test_the_order_of_declarations_and_turning_the_seats_change_nothing():
    def judged(melds):
        try:
            return [(v.valid, v.reason) for v in judge(melds, HEARTS, HouseRules()).verdicts]
        except Refusal as refusal:
            return [refusal.code] * len(melds)

    rng = random.Random(7)
    for _ in range(200):
        melds = random_melds(rng, most_runs=6)
        order = rng.sample(range(len(melds)), len(melds))
        expected = judged(melds)
        assert judged([melds[i] for i in order]) == [expected[i] for i in order]
        assert judged([replace(m, player=(m.player + 1) % 3) for m in melds]) == expected


@pytest.mark.parametrize(
    ("melds", "fault", "detail"),
    [
        (
            [Run(0, 3, UNDER, Suit.BELLS), Run(1, 3, KING, Suit.BELLS)],
            BadMeld.SHARED_CARD,
            {"card": Card(UNDER, Suit.BELLS)},
        ),
        ([Four(0, UNDER), Run(1, 5)], BadMeld.SHARED_RANK, {"rank": UNDER}),
        ([Four(0, KING), Bela(1)], BadMeld.SHARED_CARD, {"card": Card(KING, Suit.HEARTS)}),
        ([Run(0, 3, KING), Four(0, ACE)], BadMeld.SPLIT_RUN, {"seat": 0}),
        ([Run(0, 3, UNDER, Suit.HEARTS), Bela(0)], BadMeld.SPLIT_RUN, {"seat": 0}),
        ([Run(0, 5), Run(0, 5)], BadMeld.HAND_TOO_SMALL, {"expected": 9}),
        ([Bela(2), Bela(2)], BadMeld.TWICE, {"seat": 2}),
        ([Run(0, 2)], BadMeld.LENGTH, {"found": 2}),
        ([Run(seat, 3) for seat in range(3)] * 3, BadMeld.NOT_IN_ONE_DECK, {}),
    ],
)
def test_an_impossible_claim_says_why(melds, fault, detail):
    with pytest.raises(Refusal) as refused:
        judge(melds, HEARTS, HouseRules())
    assert refused.value.fault is fault
    assert {key: getattr(refused.value, key) for key in detail} == detail


def test_nothing_can_match_a_terc_to_the_asz_of_trumps():
    judgement = judge([Run(0, 3), Run(1, 3, ACE, Suit.HEARTS)], HEARTS, HouseRules())
    assert [v.valid for v in judgement.verdicts] == [False, True]
    assert judgement.verdicts[0].ground is Ground.ANY_DETAILS


def test_a_tie_is_claimed_only_when_the_rivals_suit_is_known():
    def ground(rival_suit):
        melds = [Run(0, 3, OVER, Suit.BELLS), Run(1, 3, OVER, rival_suit)]
        return judge(melds, HEARTS, HouseRules()).verdicts[0].ground

    assert (ground(None), ground(Suit.LEAVES)) == (Ground.NO_WEAKER, Ground.EQUAL)


def test_a_top_card_is_asked_first_and_the_trumps_only_for_a_named_suit():
    def asked(first, second, known):
        question = judge([first, second], known, HouseRules()).question
        return question.about, question.index

    bells = Run(0, 3, OVER, Suit.BELLS)
    assert asked(Run(0, 3, OVER), Run(1, 3), Known(9)) == (MeldUndecided.TOP, 1)
    assert asked(bells, Run(1, 3, OVER), Known(9)) == (MeldUndecided.TRUMP, 0)
    assert asked(bells, Run(1, 3, OVER), HEARTS) == (MeldUndecided.SUIT, 1)


@pytest.mark.parametrize("known", [HEARTS, Known(9)])
def test_between_equal_runs_one_answer_decides_and_names_no_other_suit(known):
    melds = [Run(seat, 3, OVER) for seat in range(3)]
    answers = judge(melds, known, HouseRules()).question.answers
    assert list(answers) == [0, 1, 2, None]
    for whose, runs in answers.items():
        assert {run.suit for run in runs.values()} <= {known.trump, *SuitRole}
        judgement = judge([runs.get(i, run) for i, run in enumerate(melds)], known, HouseRules())
        assert [v.valid for v in judgement.verdicts] == [seat == whose for seat in range(3)]
        assert {v.reason for v in judgement.verdicts} - {None} == {
            "tied" if whose is None else "beaten"
        }


def test_true_answers_lead_to_the_verdict_of_the_real_cards():
    rng, asked = random.Random(3), Counter()
    for _ in range(120):
        seats, hand_size = rng.choice([(3, 9), (2, 12)])
        hands, trump = rich_deal(rng, seats, hand_size)[0], rng.choice(SUITS)
        rules = HouseRules(lesser_melds=rng.choice(["unbeaten", "all"]))
        real = [meld for seat, hand in enumerate(hands) for meld in find_melds(seat, hand, trump)]
        melds = [replace(meld, **VAGUE) if isinstance(meld, Run) else meld for meld in real]
        known = Known(hand_size, rng.choice([None, trump]))
        while question := (judgement := judge(melds, known, rules)).question:
            asked[question.about] += 1
            run = real[question.index]
            in_trumps = (m.player for m in real if m == Run(m.player, run.length, run.top, trump))
            answer = run.top if question.about is MeldUndecided.TOP else next(in_trumps, None)
            melds = [question.answers[answer].get(i, meld) for i, meld in enumerate(melds)]
        truth = judge(real, Known(hand_size, trump), rules)
        assert list(map(judgement.points, range(seats))) == list(map(truth.points, range(seats)))
    assert set(asked) == {MeldUndecided.TOP, MeldUndecided.SUIT}


def test_an_open_verdict_has_a_question_even_if_only_one_answer_can_be_true():
    melds = [*(Run(seat, 3, ACE) for seat in (0, 0, 1, 1)), Bela(1)]
    assert list(judge(melds, Known(12, Suit.BELLS), HouseRules()).question.answers) == [1]


def test_a_question_offers_only_possible_answers():
    melds = [Run(0, 3), Run(1, 3), Four(2, ACE)]
    assert ACE not in judge(melds, HEARTS, HouseRules()).question.answers


def test_the_example_in_the_manual():
    runs = [Run(0, 3, suit=Suit.ACORNS), Run(0, 3, ACE, Suit.LEAVES), Run(1, 3, KING)]
    melds = [*runs, Four(0, Rank.TEN)]
    layouts = Layouts(melds, HEARTS, Suit.HEARTS)
    tops = {index: sorted(spot.top for spot in spots) for index, spots in layouts.spots.items()}
    assert tops == {0: ["A", "O", "U", "X"], 1: ["A"], 2: ["K"] * 4}
    highest = spots_of(Run(0, 3, ACE), Suit.HEARTS)
    assert (layouts.exist(), layouts.exist({0: highest})) == (True, False)
    nine, twelve = (judge(melds, Known(size, Suit.HEARTS), HouseRules()) for size in (9, 12))
    assert ([v.valid for v in nine.verdicts], nine.question) == ([False, True, False, True], None)
    assert (twelve.question.about, twelve.question.index) == (MeldUndecided.TOP, 0)
