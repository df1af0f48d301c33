import random

import pytest

from scorekeeper.record import read_record, report_of
from scorekeeper.rules.errors import BadPlay, Refusal
from scorekeeper.rules.game import replay
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.reseating import dealers_following_on, reorder, reseat
from scorekeeper.rules.seating import MOST_IN_TALON, Seating
from scorekeeper.rules.tally import Shape, Tally
from scorekeeper.sheet.ledger import row_of
from scorekeeper.words.voice import Voice, speaking
from tests.simulator import house_rules, play_deal, play_game, record


def worth(tally):
    return sum(mark.value for mark in tally.marks) + sum(tally.numerals) - sum(tally.bad)


def scored(deal, players, rules):
    return report_of(read_record(record([deal], players, rules=rules)).score)["deals"][0]


def test_a_tally_adds_up_and_no_mark_disappears_or_shrinks():
    rng = random.Random(1)
    for _ in range(100):
        tally, total = Tally(), 0
        for _ in range(30):
            count, bad = rng.randrange(300), rng.choice([0, 0, 0, rng.randrange(200)])
            before, tally, total = tally, tally.after(count, bad), total + count - bad
            assert worth(tally) == total
            assert len(tally.marks) >= len(before.marks)
            for old, new in zip(before.marks, tally.marks, strict=False):
                assert old.value <= new.value <= 100
                assert new.shape is old.shape or (old.shape, new.shape) == (Shape.TICK, Shape.V)


@pytest.mark.seeds(30)
def test_turning_the_seats_turns_the_result(seed):
    score = read_record(play_game(seed)).score
    order = [*range(1, len(score.totals)), 0]
    turned = replay(reseat(score, order))
    assert [worth(tally) for tally in score.tally] == list(score.totals)
    assert turned.totals == reorder(score.totals, order)
    assert turned.tally == reorder(score.tally, order)
    assert turned.winner == (None if score.winner is None else order.index(score.winner))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_tricks_card_points_and_counts_score_the_same(players):
    rng = random.Random(players)
    for _ in range(80):
        rules = house_rules(rng)
        deal = play_deal(rng, players, rng.randrange(players), rules)
        by_tricks = scored(deal.as_tricks(), players, rules)
        counts = [
            won + melds + 10 * (seat == deal.last_trick)
            for seat, (won, melds) in enumerate(
                zip(deal.card_points, by_tricks["meld_points"], strict=True)
            )
        ]
        assert scored(deal.as_card_points(), players, rules) == by_tricks
        assert scored(deal.details | {"counts": counts}, players, rules) == by_tricks


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("with_hands", [True, False])
def test_one_illegal_card_is_always_caught(players, with_hands):
    rng = random.Random(players)
    deals = [
        (rules := house_rules(rng), play_deal(rng, players, 0, rules, True)) for _ in range(60)
    ]
    cheats = [(rules, deal) for rules, deal in deals if deal.revoke]
    assert len(cheats) > 40
    for rules, deal in cheats:
        with pytest.raises(Refusal) as refused:
            scored(deal.as_tricks() | ({} if with_hands else {"hands": None}), players, rules)
        found = refused.value
        assert (found.code, found.trick, found.seat, str(found.card)) == ("bad_play", *deal.revoke)
        assert str(found.right_card) in deal.details["hands"][found.seat]


def test_an_unchecked_revoke_stands_and_scores_as_the_cards_fell():
    deal = next(d for n in range(9) if (d := play_deal(random.Random(n), 3, 0, {}, True)).revoke)
    stood = deal.as_tricks() | {"unchecked": True}
    assert scored(stood, 3, {}) == scored(deal.as_card_points(), 3, {})
    score = read_record(record([stood])).score
    trick, seat, _card = deal.revoke
    name, remarks = score.game.players[seat], row_of(score.lines[0], score.game.players).remarks
    assert remarks[0].startswith(f"Revoke ({name}, trick {trick}")
    with speaking(Voice("hu")):
        assert row_of(score.lines[0], score.game.players).remarks[0] != remarks[0]
    twice = stood | {"tricks": [stood["tricks"][0], *stood["tricks"][:-1]]}
    with pytest.raises(Refusal) as refused:
        scored(twice, 3, {})
    assert refused.value.code == "bad_play"


def test_the_points_in_play_follow_from_the_deck():
    usual, short = HouseRules(), HouseRules(two_player_hand=9)
    assert Seating(2, 0).points_in_play(usual) == (54, 152)
    assert Seating(2, 0).points_in_play(short) == (18, 146)
    assert Seating(3, 0).points_in_play(short) == (85, 152)
    assert Seating(4, 0).points_in_play(usual) == (152, 152)
    assert MOST_IN_TALON == 67


def test_a_new_seating_cannot_silently_give_the_bids_to_someone_else():
    bid = {"upcard": "Kl", "bids": ["take"], "counts": [50, 50, 50]}
    score = read_record(record([{"redeal": True}, bid])).score
    with pytest.raises(Refusal) as refused:
        reseat(score, [0, 2, 1])
    assert (refused.value.fault, refused.value.deal) == (BadPlay.OTHER_SEATING, 2)


def test_later_dealers_can_follow_a_corrected_one():
    deals = [{"redeal": True, "dealer": dealer} for dealer in (1, 1, 2)]
    game = dealers_following_on(read_record(record(deals)).game, 1)
    assert [deal.dealer for deal in game.deals] == [1, 2, 0]
