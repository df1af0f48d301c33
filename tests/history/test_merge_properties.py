"""What holds for any merge, as a pure function of the base, ours and theirs."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.history.merge import Answers, merge
from scorekeeper.history.merge_deals import Pick
from scorekeeper.record.content import Content
from scorekeeper.rules.deal import Adjustment, Counts, Played, Redeal
from scorekeeper.rules.game import Game, replay
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.reseating import reseat, with_dealers

PEOPLE = ("a", "b", "c")
many = settings(max_examples=settings().max_examples * 4)
# Few enough that two copies often write the same deal.
entries = st.builds(
    lambda taker, first: Played(taker=taker, result=Counts((first, 120 - first, 35))),
    st.integers(0, 1),
    st.integers(61, 64),
) | st.sampled_from([Redeal(), Adjustment(amounts=(0, -20, 0))])


def changed(content, **fields):
    game = with_dealers(replay(replace(content.game, **fields), check_sums=False))
    return replace(content, game=game)


@st.composite
def edited(draw, content, side):
    for step in range(draw(st.integers(0, 4))):
        deals, new = list(content.game.deals), replace(draw(entries), id=f"{side}{step}")
        place = draw(st.integers(0, max(len(deals) - 1, 0)))
        match draw(
            st.sampled_from(["add"] * 3 + ["insert", "correct", "remove", "rules", "seats"])
        ):
            case "insert":
                deals.insert(place, new)
            case "correct" if deals:
                deals[place] = replace(new, id=deals[place].id, dealer=deals[place].dealer)
            case "remove" if deals:
                del deals[place]
            case "rules":
                content = changed(content, rules=HouseRules(target=draw(st.integers(901, 903))))
            case "seats":
                game = reseat(replay(content.game), draw(st.permutations(range(3))))
                content, deals = replace(content, game=game), game.deals
            case _:
                deals.append(new)
        content = changed(content, deals=tuple(deals))
    return content


@st.composite
def copies(draw):
    base = draw(edited(Content(Game(PEOPLE, 0, HouseRules(target=901))), "base"))
    return base, draw(edited(base, "ours")), draw(edited(base, "theirs"))


def results(content):
    """By id, each deal as its taker and what each person counted or was given."""
    people, found = content.game.players, {}
    for line in replay(content.game, check_sums=False).lines:
        deal, taker = line.outcome.deal, line.outcome.taker
        numbers = deal.amounts if isinstance(deal, Adjustment) else line.outcome.counts
        by_person = tuple(sorted(zip(people, numbers, strict=False)))
        found[deal.id] = (None if taker is None else people[taker], by_person)
    return found


def dealers(content):
    return [deal.dealer for deal in content.game.deals]


def sheet(content):
    return content.game.players, content.game.rules, list(results(content).values())


@many
@given(copies())
def test_a_side_that_changed_nothing_or_the_same_yields_to_the_other(three):
    base, ours, _ = three
    for sides in ((ours, base), (base, ours), (ours, ours)):
        merged = merge(base, *sides, Answers())
        assert (sheet(merged.content), merged.questions) == (sheet(ours), [])
        assert dealers(merged.content) == dealers(ours)


@many
@given(copies())
def test_both_ends_ask_or_both_come_to_the_same_sheet(three):
    base, ours, theirs = three
    here, there = merge(base, ours, theirs, Answers()), merge(base, theirs, ours, Answers())
    assert bool(here.questions) == bool(there.questions)
    if not here.questions:
        assert sheet(here.content) == sheet(there.content)


@many
@given(copies(), st.booleans())
def test_no_new_or_corrected_deal_is_lost_or_made_up(three, base_is_known):
    base, ours, theirs = three
    asked = merge(base if base_is_known else None, ours, theirs, Answers()).questions
    keeping_both = Answers({question.key: Pick.BOTH for question in asked})
    merged = merge(base if base_is_known else None, ours, theirs, keeping_both).content
    written, was = list(results(merged).values()), results(base)
    # Of two corrections of one deal, only one can stand.
    disputed = {
        q.ours.id for q in asked if q.is_about_a_deal and Pick.BOTH not in q.picks and q.ours
    }
    for side in (ours, theirs):
        new = [
            result
            for deal_id, result in results(side).items()
            if result != was.get(deal_id) and deal_id not in disputed and result not in was.values()
        ]
        assert all(written.count(result) >= new.count(result) for result in new)
    assert set(written) <= {*results(ours).values(), *results(theirs).values()}


@many
@given(copies())
def test_a_deal_that_one_side_removed_comes_back_only_after_a_question(three):
    base, ours, theirs = three
    merged = merge(base, ours, theirs, Answers())
    if not merged.questions:
        for side in map(results, (ours, theirs)):
            # A deal that was removed and typed again is still there.
            removed = {each for each, was in results(base).items() if was not in side.values()}
            assert not (removed - side.keys()) & results(merged.content).keys()
