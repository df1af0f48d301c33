import pytest

from scorekeeper.entry.buttons import pressed
from scorekeeper.entry.draft import Draft
from scorekeeper.entry.finishing import as_played
from scorekeeper.entry.sharing import following, write_shared
from scorekeeper.entry.steps import holding
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.scoring import score_deal
from scorekeeper.rules.seating import Seating
from tests.samples import HANDS, PLAYED

BLANK = Draft.blank(HouseRules(), Seating(3, 2), ("0", "1", "2"))
KVART = [f"hand 0 {rank}h" for rank in "789X"]


def after(*steps, draft=BLANK):
    for step in steps:
        draft = pressed(draft, step)
    return draft


def hand(seat):
    return [f"hand {seat} {card}" for card in HANDS[seat].split()]


def points(draft):
    return sorted(meld.points for meld in draft.melds)


def joined(mine, seen, theirs):
    return following(mine, write_shared(BLANK, seen.declared()), theirs.declared())


@pytest.mark.parametrize("text", ["", "taker", "taker 3", "meld 0 run.2", "view me", "play 6h"])
def test_other_text_is_refused(text):
    with pytest.raises(Refusal):
        after(text)


@pytest.mark.parametrize("before", [[], ["taker 2", "trump bells"]])
def test_undoing_a_bid_brings_back_the_taker_and_trumps(before):
    bid = after(*before, "upcard Kl", "bid take")
    assert (bid.deal.taker, bid.deal.trump) == (0, "leaves")
    assert after("undo", "undo", draft=bid) == after(*before)


def test_a_step_that_changes_nothing_leaves_nothing_to_undo():
    draft = after("taker 1", "meld 0 bela", "meld 0 run.4")
    for step in ("taker 1", "meld 0 bela", "withdraw 2 bela", "detail 0 run.3.K 1"):
        assert after(step, draft=draft) == draft


def test_the_exchange_swaps_the_seven_in_a_known_hand():
    bid = after("upcard Kl", "bid take", *hand(0))
    exchanged = after("exchange 0", draft=bid)
    assert set(map(str, exchanged.deal.hands[0])) == set(HANDS[0].replace("7l", "Kl").split())
    assert after("exchange", draft=exchanged).deal == bid.deal
    assert holding(BLANK, exchanged.declared()).declared() == exchanged.declared()


@pytest.mark.parametrize("changed", [["Xh"], ["Xh", "7h"], ["Xh", "Uh", "Oh"]])
def test_a_run_that_was_not_declared_stays_so_when_its_cards_change(changed):
    draft = after(*KVART[:3], "withdraw 0 run.3.9.hearts", *(f"hand 0 {c}" for c in changed))
    (run,) = draft.found_melds
    assert points(draft) == []
    assert points(after(f"meld 0 run.{run.length}", draft=draft)) == [run.points]


def test_another_run_is_declared_beside_one_that_was_not():
    draft = after(*KVART[:3], "withdraw 0 run.3.9.hearts", *(f"hand 0 {r}h" for r in "OKA"))
    assert [meld.top for meld in draft.melds] == ["A"]


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        (["meld 1 bela"], ["meld 2 run.4"], ["meld 2 run.4", "meld 1 bela"]),
        (["meld 1 bela"], ["meld 1 bela"], ["meld 1 bela"]),
        (["taker 1"], ["withdraw 0 run.3"], ["taker 1", "withdraw 0 run.3"]),
        (["taker 1"], ["taker 2", "trump bells"], ["taker 1", "trump bells"]),
    ],
)
def test_what_two_phones_changed_is_put_together(mine, theirs, both):
    seen = after("meld 0 run.3")
    found = joined(after(*mine, draft=seen), seen, after(*theirs, draft=seen))
    assert found.declared() == after(*both, draft=seen).declared()


def test_what_another_phone_adds_leaves_the_cards_being_tapped_in():
    seen = after("trump hearts")
    mine = after("hand 1 Ah", "play Uh", "pile 2 Xa", draft=seen)
    found = joined(mine, seen, after(*hand(0), draft=seen))
    assert {seat: len(cards) for seat, cards in found.deal.known_hands.items()} == {0: 9, 1: 1}
    assert (found.played, found.piles) == (mine.played, mine.piles)


@pytest.mark.parametrize(("added", "worth"), [("meld 1 bela", 20), ("meld 0 four.A", 100)])
@pytest.mark.parametrize("rest", ["", "Ka Al Ab Ah 7b"], ids=["a few cards", "a whole hand"])
def test_a_found_meld_follows_its_hand_after_another_was_added(rest, added, worth):
    mine = after(*KVART, *(f"hand 0 {card}" for card in rest.split()))
    found = joined(mine, mine, after(added, draft=holding(BLANK, mine.declared())))
    assert points(found) == sorted([50, worth])
    assert points(after("hand 0 8h", draft=found)) == [worth]
    assert points(after("withdraw 0 run.4.X.hearts", draft=found)) == [worth]
    assert points(after(added.replace("meld", "withdraw"), draft=found)) == [50]


def test_a_found_meld_follows_its_hand_in_a_reopened_deal():
    reopened = holding(BLANK, after("trump hearts", *hand(0)).declared())
    assert (points(reopened), points(after("hand 0 Kh", draft=reopened))) == ([20] * 3, [20])


def test_tricks_as_they_fell_leave_the_talon_to_the_dealer_and_declare_nothing_more():
    draft = Draft.blank(HouseRules(), Seating(4, 3), tuple("0123"))
    cards = ({"7a": "7b", "7b": "7a"}.get(card, card) for card in PLAYED)
    steps = ("taker 0", "trump hearts", "meld 0 run.3", *(f"play {card}" for card in cards))
    with pytest.raises(Refusal):
        as_played(after(*steps, draft=draft))
    deal = as_played(after(*steps, "excuse 7b", draft=draft))
    assert score_deal(deal, draft.seating, draft.rules).counts == (138, 0, 37, 7)
