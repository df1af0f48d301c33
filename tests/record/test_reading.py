import codecs
import json
import unicodedata

import pytest

from scorekeeper.record import decode, read_record, report_of, write_record
from scorekeeper.record.content import read_content
from scorekeeper.record.notation import read_sum
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import replay
from scorekeeper.words.refusals import explain
from tests.samples import FAILED, HANDS, SHORT_GAME, TRICKS
from tests.simulator import play_game, record

TEXT = json.dumps(SHORT_GAME, ensure_ascii=False, indent=2)
CLEAN = report_of(read_record(SHORT_GAME).score)


def refusal_of(value):
    with pytest.raises(Refusal) as refused:
        read_record(decode(value) if isinstance(value, bytes) else value)
    return refused.value


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace('"Anna"', '" Anna\u00a0"').replace('"hearts"', '" Piros "').encode(),
        TEXT.replace('"X"', '"10"').replace('"O"', '"felső"').replace('"A"', '"a"').encode(),
        TEXT.replace('"X"', "10").replace("71", '"71"').replace("60", "60.0").encode(),
        TEXT.replace("-20", '"−20"').replace("true", '"TRUE"').replace('"bela"', '"Béla"').encode(),
        TEXT.replace('"taker"', '"Taker "').replace('"card_points"', '"Card Points"').encode(),
        TEXT.replace('"Csaba"', '"\u200fCsaba\u202c"').encode(),
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(saved):
    assert report_of(read_record(decode(saved)).score) == CLEAN


def test_cards_read_in_any_case_and_spacing():
    clean = {"taker": 0, "trump": "hearts", "tricks": TRICKS}
    typed = clean | {
        "tricks": [f" {t.upper().replace('X', '10').replace(' ', ',  ')}" for t in TRICKS]
    }
    assert read_record(record([typed])).game == read_record(record([clean])).game


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (FAILED | {"takr": 1}, "Deal 2: Unknown key: “takr”. Did you mean “taker”?"),
        (FAILED | {"taker": True}, "“taker” needs a whole number, not “true”"),
        (FAILED | {"taker": 3}, "a seat from 0 to 2, not 3"),
        (FAILED | {"TAKER": 1}, "“taker” is given twice"),
        (FAILED | {"counts": [60, 71]}, "needs 3 entries"),
        (FAILED | {"counts": [60, "1.234", 2]}, "not “1.234”"),
        (FAILED | {"counts": [60, float("nan"), 2]}, "not “nan”"),
        (FAILED | {"card_points": [1, 2, 3]}, "either “counts” or “card_points”"),
        (FAILED | {"last_trick": 0}, "“last_trick” does not go with “counts”"),
        (FAILED | {"upcard": "Zz"}, "“Zz” is no card"),
        (FAILED | {"trump": "spoons"}, "acorns, leaves, bells, hearts"),
        (FAILED | {"bids": ["take"]}, "“upcard” is missing"),
        (FAILED | {"note": "x" * 201}, "The limit is 200"),
        (FAILED | {"note": "a\x00b"}, "cannot be shown"),
        (FAILED | {"id": "first"}, "already has the id"),
        (FAILED | {"redeal": True}, "does not go with “redeal”"),
        ({"taker": 0}, "counts, card_points, tricks"),
        ({"taker": 0, "tricks": TRICKS}, "“trump” is missing"),
        ({"adjust": [10000, 0, 0]}, "-9999 … 9999"),
        (FAILED | {"ends": True}, "“ends” goes only with “adjust”"),
    ],
)
def test_an_unreadable_deal_is_named_with_its_cause(deal, words):
    refusal = refusal_of(record([FAILED | {"id": "first"}, deal]))
    assert (refusal.code, refusal.deal) == ("bad_record", 2)
    assert words in explain(refusal)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (b"{]", "not valid JSON"),
        (b"[" * 100_000, "nested"),
        (TEXT.encode("cp1250"), "Line 6 has letters in an old encoding"),
        (b" " * 2**20 + b"{}", "1 MB"),
        (TEXT.replace('"version": 1', '"version": 1, "version": 1').encode(), "given twice"),
        (TEXT.replace('"version": 1', '"version": ' + "9" * 5000).encode(), "whole number"),
        (record([], version=2, something_new=1), "Update the program"),
        (record([], ["Anna"]), "2 to 4 names"),
        (record([], ["Éva", " éva"]), "“éva”"),
        (record([], ["Anna", "\u200b"]), "cannot be empty"),
        (record([], ["Anna", "\ud800"]), "cannot be shown"),
        (record([], rules={"target": 100}), "101 … 5001"),
        (record([], rules={"two_player_hand": True}), "12, 9"),
        (record([], rules={"must_overtrump": 1}), "false, true"),
        (record([{"redeal": True}] * 501), "500 deals"),
    ],
    ids=range(15),
)
def test_a_fault_outside_the_deals_has_no_deal(value, words):
    refusal = refusal_of(value)
    assert (refusal.code, refusal.deal) == ("bad_record", None)
    assert words in explain(refusal)


def test_the_first_faulty_deal_is_reported_whatever_its_fault():
    refusal = refusal_of(record([{"taker": 0, "counts": [1, 2, 3]}, {"takr": 0}]))
    assert (refusal.code, refusal.deal) == ("bad_count", 1)


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"upcard": "Uh", "hands": HANDS}, "bad_hand"),
        ({"upcard": "Uh", "hands": HANDS, "exchange": 1}, "bad_exchange"),
        ({"upcard": "7h", "exchange": 1}, "bad_exchange"),
        ({"upcard": "Uh", "counts": None, "tricks": TRICKS}, "bad_hand"),
        ({"hands": HANDS, "trump": None}, "meld_undecided"),
        ({"hands": [HANDS[0], None, None], "melds": [{"player": 1, "kind": "bela"}]}, "bad_meld"),
        ({"counts": [1000, 0, 0], "unchecked": True}, "bad_count"),
    ],
)
def test_details_are_checked_against_each_other(more, code):
    assert refusal_of(record([FAILED | {"trump": "hearts"} | more])).code == code


def test_a_stored_game_opens_though_todays_checks_would_refuse_it():
    old = record([{"taker": 0, "counts": [3, 2, 1], "note": "x" * 300}], ["A" * 60, "B", "C"])
    assert replay(read_content(old | {"rules": {}}).game, check_sums=False).totals == (3, 2, 1)


@pytest.mark.parametrize("seed", range(10))
def test_writing_then_reading_gives_the_same_game(seed):
    first = read_record(play_game(seed))
    assert read_record(json.loads(json.dumps(write_record(first)))).game == first.game


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0", 0), (" 11 + 10+4 ", 25), ("60+", 60), ("６０", 60), ("", None), ("6 0", None)],  # noqa: RUF001
)
def test_a_typed_sum(typed, number):
    assert read_sum(typed) == number


@pytest.mark.parametrize("typed", ["1_0", "-5", "1e3", "9" * 30, "1++2", "6,5", "2²"])
def test_what_only_looks_like_a_number_is_not_one(typed):
    assert read_sum(typed) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ('{"players": [', "ends too soon"),
        ('{\n"deals": [1,\n]}', "line 2 has a comma before a closing bracket"),
        ("// our game\n{}", "“// our game” at line 1, column 1"),
        ("{“format”: 1}", "““format”: 1}” at line 1, column 2"),
    ],
)
def test_broken_json_names_the_cause(text, words):
    with pytest.raises(Refusal) as refused:
        decode(text.encode())
    assert words in explain(refused.value)


def test_a_carry_over_is_marked_only_beside_an_adjustment():
    line = {"adjust": [400, 20, 0], "carried": True}
    assert write_record(read_record(record([line])))["deals"][0].items() >= line.items()
    with pytest.raises(Refusal) as refused:
        read_record(record([{"taker": 0, "counts": [60, 71, 22], "carried": True}]))
    assert (refused.value.code, refused.value.key) == ("bad_record", "carried")


@pytest.mark.parametrize("trump", [None, "hearts"])
@pytest.mark.parametrize(
    ("suits", "reasons"),
    [(("plain", "Nem adu"), ["tied", "tied"]), (("trump", None), [None, "beaten"])],
)
def test_equal_runs_need_only_say_whether_they_are_in_trumps(suits, reasons, trump):
    terc = {"kind": "run", "length": 3, "top": "O"}
    melds = [terc | {"player": seat, "suit": suit} for seat, suit in enumerate(suits)]
    deal = {"taker": 0, "trump": trump, "counts": [80, 71, 22], "melds": melds}
    found = read_record(record([deal]))
    assert [v.reason for v in found.score.lines[0].outcome.judgement.verdicts] == reasons
    assert write_record(found)["deals"][0]["melds"][0]["suit"] == suits[0]


def test_a_plain_run_in_a_known_hand_is_the_strongest_outside_trumps():
    hands = ["Oh Kh Ah 7l 8l 9l 7a Xb Ab", None, None]
    melds = [{"player": 0, "kind": "run", "length": 3, "suit": "plain"}]
    deal = {"taker": 0, "trump": "hearts", "counts": [80, 71, 22], "hands": hands, "melds": melds}
    (verdict,) = read_record(record([deal])).score.lines[0].outcome.judgement.verdicts
    assert (verdict.meld.top, verdict.meld.suit) == ("9", "leaves")
