from dataclasses import replace

import pytest

from scorekeeper.entry import read_command
from scorekeeper.entry.draft import Draft
from scorekeeper.entry.sharing import following
from scorekeeper.entry.steps import take_step
from scorekeeper.rules.deal import Played
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.scoring import score_deal
from scorekeeper.rules.seating import Seating
from tests.samples import HANDS, PLAYED

BLANK = Draft.of(Played(), Seating(3, 2), HouseRules())


def after(*steps, draft=BLANK):
    for step in steps:
        draft = take_step(draft, read_command(step, 3))
    return draft


def hand(seat):
    return [f"hand {seat} {card}" for card in HANDS[seat].split()]


@pytest.mark.parametrize("back", [["clear bids"], ["unbid"], ["unbid", "unbid"], ["upcard 8a"]])
@pytest.mark.parametrize("before", [[], ["taker 2", "trump bells"]])
def test_without_the_bids_the_taker_and_trumps_are_as_before(before, back):
    bid, chosen = after(*before, "upcard Kl", "bid take"), after(*before).deal
    assert (bid.deal.taker, bid.deal.trump) == (0, "leaves")
    deal = after(*back, draft=bid).deal
    assert (deal.taker, deal.trump) == (chosen.taker, chosen.trump)


def test_the_last_trick_is_added_to_a_typed_count_and_moves_on():
    draft = after("trump hearts", "pile 0 last", draft=replace(BLANK, typed=("57", "30", "")))
    assert draft.typed == ("57+10", "30", "")
    assert after("pile 1 last", draft=draft).typed == ("57", "30+10", "")


def test_an_answer_never_turns_one_meld_into_another():
    draft = after("meld 0 run.4")
    assert after("detail 0 0 run.3.K", draft=draft) == draft


def test_the_exchange_swaps_the_seven_in_a_known_hand():
    bid = after("upcard Kl", "bid take", *hand(0))
    exchanged = after("exchange 0", draft=bid)
    assert set(map(str, exchanged.deal.hands[0])) == set(HANDS[0].replace("7l", "Kl").split())
    assert after("exchange", draft=exchanged).deal == bid.deal


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        (["meld 1 bela"], ["meld 2 run.4"], ["meld 2 run.4", "meld 1 bela"]),
        (["meld 1 bela"], ["meld 1 bela"], ["meld 1 bela"]),
        (["withdraw 0 run.3"], ["meld 1 bela"], ["withdraw 0 run.3", "meld 1 bela"]),
        (["withdraw 0 run.3"], ["withdraw 0 run.3"], ["withdraw 0 run.3"]),
        (["taker 1"], ["taker 2", "trump bells"], ["taker 1", "trump bells"]),
    ],
)
def test_what_two_phones_changed_is_put_together(mine, theirs, both):
    seen = after("meld 0 run.3")
    playing = after(*theirs, draft=seen).declared()
    joined = following(after(*mine, draft=seen), seen.declared(), playing)
    assert joined.declared() == after(*both, draft=seen).declared()


def test_a_hand_from_another_phone_leaves_the_one_being_tapped_in():
    joined = following(after("hand 1 Ah"), Played(), after(*hand(0)).declared())
    assert {seat: len(cards) for seat, cards in joined.deal.known_hands.items()} == {0: 9, 1: 1}


KVART = [f"hand 0 {rank}h" for rank in "789X"]


def points(draft):
    return sorted(meld.points for meld in draft.melds)


@pytest.mark.parametrize(
    ("added", "worth"), [("meld 1 bela", 20), ("meld 0 four.A", 100), ("meld 0 run.4", 50)]
)
@pytest.mark.parametrize("rest", ["", "Ka Al Ab Ah 7b"], ids=["a few cards", "a whole hand"])
def test_a_found_meld_follows_its_hand_after_another_was_added(rest, added, worth):
    mine = after(*KVART, *(f"hand 0 {card}" for card in rest.split()))
    seen = mine.declared()
    playing = replace(seen, melds=(*seen.melds, read_command(added, 3).meld))
    joined = following(mine, seen, playing)
    assert points(joined) == sorted([50, worth])
    assert points(after("hand 0 8h", draft=joined)) == [worth]
    assert points(after("withdraw 0 run.4.X.hearts", draft=joined)) == [worth]
    assert points(after(added.replace("meld", "withdraw"), draft=joined)) == [50]


def test_a_found_meld_follows_its_hand_in_a_reopened_deal():
    written = after("trump hearts", *hand(0)).declared()
    reopened = Draft.of(written, BLANK.in_turn, BLANK.rules)
    assert (points(reopened), points(after("hand 0 Kh", draft=reopened))) == ([20] * 3, [20])


def test_a_found_bela_follows_trumps_that_another_phone_changed():
    mine = after("trump hearts", "hand 0 Kh", "hand 0 Oh")
    theirs = Draft.of(mine.declared(), BLANK.in_turn, BLANK.rules)
    playing = after("trump bells", "meld 1 run.4", draft=theirs).declared()
    assert points(following(mine, mine.declared(), playing)) == [50]


def test_melds_stay_when_another_phone_takes_a_spare_card_out_of_the_hand():
    whole = after("trump hearts", *hand(0))
    playing = after("hand 0 Aa", draft=whole).declared()
    assert points(following(whole, whole.declared(), playing)) == [20] * 3


def test_tricks_as_they_fell_leave_the_talon_to_the_dealer_and_declare_nothing_more():
    draft = replace(Draft.of(Played(), Seating(4, 3), HouseRules()), names=tuple("ABCD"))
    cards = ({"7a": "7b", "7b": "7a"}.get(card, card) for card in PLAYED)
    steps = ("taker 0", "trump hearts", "meld 0 run.3", *(f"play {card}" for card in cards))
    with pytest.raises(Refusal):
        score_deal(after(*steps, draft=draft).finished(), draft.seating, draft.rules)
    deal = after(*steps, "excuse 7b", draft=draft).finished()
    assert score_deal(deal, draft.seating, draft.rules).counts == (138, 0, 37, 7)
