"""Reading stakes, and the arithmetic of settling up."""

import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import pytest

from scorekeeper.book.games import games_of
from scorekeeper.book.settling import Evening, also_changed, amount_name
from scorekeeper.record import read_record
from scorekeeper.record.stakes import Played, Stakes, joined_stakes, stakes_on, typed_stakes
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.summary import summary_of
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import LANGUAGES, Voice, speaking
from tests.samples import FAILED
from tests.simulator import record

PEOPLE = ("Anna", "Béla", "Csaba", "Dóra", "Éva", "Feri", "Gergő")


def evening_of(records, stakes):
    sheets = [summary_of(number, read_record(each)) for number, each in enumerate(records)]
    return Evening(None, games_of(sheets, lambda moment: moment), stakes)


def bukas(taker, players):
    counts = [10 if seat == taker else 60 for seat in range(players)]
    return {"taker": taker, "dealer": (taker + 1) % players, "counts": counts, "unchecked": True}


@pytest.mark.parametrize("seed", range(5))
def test_money_is_conserved_and_each_gets_what_game_by_game_would_give(seed):
    rng = random.Random(seed)
    for _ in range(40):
        stakes = Stakes(*(Decimal(rng.choice((0, 10, 50, 333, 10000))) / 100 for _ in range(2)))
        records, purses, kitty = [], Counter(), Counter()
        for _ in range(rng.randint(0, 9)):
            names = rng.sample(PEOPLE, rng.randint(2, 4))
            takers = rng.choices(range(len(names)), k=rng.randint(0, 3))
            deals = [bukas(taker, len(names)) for taker in takers]
            if winner := rng.choice([*names, None]):
                deals.append({"adjust": [2000 * (name == winner) for name in names]})
                for name in names:
                    purses[name] -= stakes.game
                    purses[winner] += stakes.game
                for taker in takers:
                    kitty[names[taker]] += stakes.bukas
            records.append(record(deals, names))
        settlement, moved = evening_of(records, stakes), Counter()
        for payer, payee, amount in settlement.payments:
            assert purses[payer] < 0 < amount
            assert purses[payee] > 0
            moved[payer] -= amount
            moved[payee] += amount
        assert (moved, moved.total()) == (purses, 0)
        assert len(settlement.payments) <= max(sum(map(bool, purses.values())) - 1, 0)
        assert settlement.kitty == +kitty


def test_equal_debts_are_paired_to_save_a_payment():
    games = ["AD", "AD", "AE", "AE", "BC", "BC", "BC"]
    records = [record([{"adjust": [600, 0]}], list(players)) for players in games]
    payments = evening_of(records, Stakes(Decimal(1))).payments
    assert payments == [("C", "B", 3), ("D", "A", 2), ("E", "A", 2)]


def test_a_bukas_after_the_end_is_free_and_a_name_counts_in_any_case():
    games = (
        record([{"adjust": [0, 600, 0]}, FAILED]),
        record([{"adjust": [600, 0]}], ["ANNA", "Éva"]),
    )
    anna, *_ = evening_of(games, Stakes()).players
    assert (anna.name, anna.won, anna.beaten, anna.lost, anna.failed) == ("ANNA", 1, 1, 1, 0)


def march(day):
    return date(2026, 3, 1) + timedelta(days=day - 1)


def test_a_stake_holds_from_its_evening_until_the_next_one():
    low, high = Stakes(Decimal(100)), Stakes(Decimal(500))
    dated = {march(7): low, march(21): high, march(28): Stakes()}
    evenings = [march(day) for day in (1, 7, 14, 21, 28)]
    assert [stakes_on(day, dated) for day in evenings] == [Stakes(), low, low, high, Stakes()]
    assert also_changed(march(7), dated, evenings) == [march(14)]


@pytest.mark.parametrize("seed", range(3))
def test_in_a_join_each_evening_keeps_its_stakes(seed):
    rng, days = random.Random(seed), [march(day) for day in range(1, 13)]
    for _ in range(200):
        evenings = rng.sample(days, 8)
        ours, theirs = (
            Played({d: Stakes(Decimal(rng.randrange(4))) for d in rng.sample(days, 3)}, own)
            for own in (evenings[:4], evenings[4:])
        )
        joined = ours.stakes | joined_stakes(ours, theirs)
        for table in (ours, theirs):
            for evening in table.evenings:
                assert stakes_on(evening, joined) == stakes_on(evening, table.stakes)


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        ("1000", ["1000", " 1 000 ", "1\u00a0000", "1.000", "1,000", "1000,-", "1 000 ft."]),
        ("0.5", ["0,5", "0.50", ",5", "½", "1/2", "fél", "Half", "0,5Ft"]),
        ("1.5", ["1,5", "1½", "1 ½"]),
        ("1234.5", ["1.234,50", "1,234.5"]),
        ("0", ["", " ", "0"]),
    ],
)
def test_amounts_are_read_as_people_type_them(amount, spellings):
    for typed in spellings:
        assert typed_stakes(typed, "", " Ft") == Stakes(Decimal(amount), unit="Ft"), typed


def test_a_unit_may_stand_after_an_amount():
    assert typed_stakes("1", "fél fröccs", "") == Stakes(Decimal(1), Decimal("0.5"), "fröccs")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *(((each, "", ""), "is no amount") for each in ("-5", "sok", "0,125", "1 0", "1e3", ",")),
        *(((each, "", ""), "is no amount") for each in ("1 és fél", "1/25", "1/4", "NaN", "1,2,3")),
        (("", "9" * 5000, ""), "is no amount"),
        (("1 000 001", "", ""), "at most 1000000"),
        (("5 ezer", "", "Ft"), "“ezer” and “Ft”"),
        (("1 sör", "1 fröccs", ""), "the same unit"),
        (("1", "", "x" * 21), "at most 20 characters"),
        (("1 " + "x" * 21, "", ""), "at most 20 characters"),
    ],
)
def test_what_is_no_stake_is_refused_with_its_cause(typed, words):
    with pytest.raises(Refusal) as refused:
        typed_stakes(*typed)
    assert words in explain(refused.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_amount_reads_back_as_it_is_shown(language):
    with speaking(Voice(language)):
        for amount in map(Decimal, ("0.05", "0.5", "100", "1000", "12345.67", "1000000")):
            assert typed_stakes(amount_name(amount), "", "").game == amount
