import random
from dataclasses import replace
from itertools import product

import pytest

from scorekeeper.rules.cards import RANKS, SUITS, Card, Rank, Suit
from scorekeeper.rules.contest import judge
from scorekeeper.rules.errors import BadMeld, MeldUndecided, Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Bela, Four, Run, find_melds, possible_cards
from scorekeeper.rules.verdicts import Ground

HEARTS = Known(9, Suit.HEARTS)
ACE, KING, OVER, UNDER = Rank.ACE, Rank.KING, Rank.OVER, Rank.UNDER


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


def by_brute_force(melds, known, rules):
    """Each run's possible verdicts, from every way to lay out the cards."""
    verdicts = [set() for _ in melds]
    for trump in known.possible_trumps:
        for layout in product(*(possible_cards(meld, trump) for meld in melds)):
            hands = {seat: set() for seat in range(3)}
            for meld, cards in zip(melds, layout, strict=True):
                hands[meld.player].update(cards)
            piles = [*hands.values(), {known.upcard}]
            if sum(map(len, piles)) != len(set().union(*piles)) or max(map(len, piles)) > 9:
                continue
            runs = {
                index: Run(meld.player, meld.length, *layout[index][-1])
                for index, meld in enumerate(melds)
                if isinstance(meld, Run)
            }
            whole = {m for seat, hand in hands.items() for m in find_melds(seat, hand, trump)}
            if len(set(runs.values())) < len(runs) or not set(runs.values()) <= whole:
                continue
            rank = {i: (r.length, RANKS.index(r.top), r.suit is trump) for i, r in runs.items()}
            for index, run in runs.items():
                own = [rank[i] for i, other in runs.items() if other.player == run.player]
                mine = max(own) if rules.lesser_melds == "all" else rank[index]
                rivals = [rank[i] for i, other in runs.items() if other.player != run.player]
                verdicts[index].add(all(mine > rival for rival in rivals))
    return verdicts


@pytest.mark.parametrize("seed", range(4))
def test_the_search_agrees_with_trying_every_layout(seed):
    rng = random.Random(seed)
    for _ in range(40):
        melds = random_melds(rng, most_runs=3)
        upcard = rng.choice([None, Card(rng.choice(RANKS), rng.choice(SUITS))])
        known = Known(9, rng.choice([None, *SUITS]), upcard=upcard)
        rules = HouseRules(lesser_melds=rng.choice(["unbeaten", "all"]))
        expected = by_brute_force(melds, known, rules)
        if not any(expected):
            with pytest.raises(Refusal):
                judge(melds, known, rules)
            continue
        judgement = judge(melds, known, rules)
        for verdict, possible in zip(judgement.verdicts, expected, strict=True):
            if possible:
                assert verdict.valid == (None if len(possible) > 1 else min(possible)), melds
        assert (judgement.question is not None) == any(len(each) > 1 for each in expected)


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


def test_questions_come_as_top_card_then_trumps_then_suit():
    def asked(first, second, known):
        question = judge([first, second], known, HouseRules()).question
        return question.about, question.index

    assert asked(Run(0, 3, OVER), Run(1, 3), Known(9)) == (MeldUndecided.TOP, 1)
    assert asked(Run(0, 3, OVER), Run(1, 3, OVER), Known(9)) == (MeldUndecided.TRUMP, 0)
    assert asked(Run(0, 3, OVER), Run(1, 3, OVER), HEARTS) == (MeldUndecided.SUIT, 0)


def test_a_question_offers_only_possible_answers():
    melds = [Run(0, 3), Run(1, 3), Four(2, ACE)]
    assert ACE not in judge(melds, HEARTS, HouseRules()).question.answers
