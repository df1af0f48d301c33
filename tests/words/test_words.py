import ast
import random
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from werkzeug.datastructures import MultiDict

from scorekeeper.record.deals import DealReader
from scorekeeper.record.faults import BadRecord
from scorekeeper.resources import TRANSLATIONS
from scorekeeper.rules.cards import Card, Rank, Suit
from scorekeeper.rules.errors import Fault, Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.melds import Four, Run
from scorekeeper.web.referee.dispute import Dispute
from scorekeeper.words.names import card_name, meld_name
from scorekeeper.words.rulebook import rulebook
from scorekeeper.words.shortening import table_names
from scorekeeper.words.voice import LANGUAGES, Voice, catalogue, speaking
from tools.update_translations import source_messages

TRANSLATED = [language for language in LANGUAGES if language != "en"]


def messages(language):
    with (TRANSLATIONS / language / "LC_MESSAGES" / "messages.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def placeholders(text):
    return set(re.findall(r"%\((\w+)\)s", text))


def test_no_two_faults_of_a_kind_share_a_sentence():
    for kind in Fault.__subclasses__():
        assert [fault.name for fault in kind] == list(kind.__members__)


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_placeholders(language):
    translated = messages(language)
    assert {m.id for m in translated} == {m.id for m in source_messages() if m.id}
    for message in translated:
        assert message.string, message.id
        assert placeholders(message.string) == placeholders(message.id)
        if not message.context:
            assert catalogue(language).gettext(message.id) == message.string


def test_no_message_hides_from_the_catalogue_in_an_f_string():
    known = {message.id for message in source_messages()}
    for path in (Path(__file__).parents[2] / "scorekeeper").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="_"), args=[ast.Constant(value=message)]):
                    assert message in known, path


def test_no_hungarian_suffix_is_stuck_on_a_name():
    for message in messages("hu"):
        assert not re.search(r"%\((name|other|taker)\)s[\w-]", message.string), message.string


@pytest.mark.parametrize(
    ("voice", "names"),
    [
        (Voice(), ["felső of hearts", "felső terc in bells", "four ász"]),
        (Voice("hu"), ["piros filkó", "tök filkó terc", "négy ász"]),
        (Voice("en", "french"), ["queen of hearts", "queen terc in diamonds", "four aces"]),
        (Voice("hu", "french"), ["kőr dáma", "káró dáma terc", "négy ász"]),
    ],
)
def test_names_follow_the_language_and_the_deck(voice, names):
    with speaking(voice):
        card = card_name(Card(Rank.OVER, Suit.HEARTS))
        run, four = meld_name(Run(0, 3, Rank.OVER, Suit.BELLS)), meld_name(Four(0, Rank.ACE))
    assert [card, run, four] == names


@pytest.mark.parametrize(
    ("players", "most", "expected"),
    [
        ("Kovácsné Éva, Kovácsné Edit", 10, "Éva, Edit"),
        ("Szentgyörgyi István, Hőgyészi István", 10, "Sz. István, H. István"),
        ("Szentgyörgyi István, Hőgyészi István", 12, "Sz. István, H. István"),
        ("Szentgyörgyi István, Hőgyészi István", 8, "Sz. I., Hőgyészi"),
        ("Nagy Péterné, Nagy Péter", 10, "Péterné, Nagy Péter"),
        ("Anna, Kiss Anna", 8, "Anna, K. Anna"),
        ("Kovács Anna, Kelemen Anna", 10, "Kovács, Kelemen"),
        ("Kovács Anna, K. Anna, Anna", 10, "Kovács, K. Anna, Anna"),
        ("ifj. Kovács Pál, Kovács Pál", 9, "ifj. Pál, Pál"),
        ("ifj. Kovács Pál, id. Kovács Pál", 10, "ifj. Pál, id. Pál"),
        ("Kovács István II, Kovács István", 10, "István II, István"),
        ("Marika néni, dr. Tóth Bendegúz", 10, "Marika, Bendegúz"),
        ("Kovács János (1), Farkas Zoltán (Pécs)", 10, "János, Zoltán"),
        ("Kovács János (1), Kovács János (8)", 10, "János (1), János (8)"),
        ("Kiss-Kovács Anna-Mária, Tóth-Szentgyörgyi", 10, "Anna-Mária, Tóth"),
        ("Szentgyörgyi, Szentgyörgyiné", 9, "Szen…rgyi, Szen…yiné"),
        (f"{'W' * 40}, Anna", 8, "WWWWWWW…, Anna"),
        (f"{'W' * 40}, {'W' * 39}", 8, "W. 1, W. 2"),
    ],
)
def test_short_names_are_what_the_table_would_say(players, most, expected):
    assert table_names(players.split(", "), most) == expected.split(", ")


def test_short_names_always_differ_and_fit():
    chance = random.Random(1)
    words = ["Anna", "anna", "Kiss", "K.", "Kis-Kiss", "ifj.", "II", "1", "2", "-", "…", "🂡", "ß"]
    words += ["Szentgyörgyi", "Szentgyörgyiné", "W" * 19, "W" * 20]
    for _ in range(3000):
        drawn = (" ".join(chance.choices(words, k=chance.randint(1, 4))) for _ in range(4))
        players = list({name.casefold(): name for name in drawn}.values())
        most = chance.randint(2, 14)
        shorts = table_names(players, most)
        assert len({short.casefold() for short in shorts}) == len(players), players
        for name, short in zip(players, shorts, strict=True):
            assert 0 < len(short) <= most
            assert short == name or len(name) > most
            assert "…" not in short or "…" in name or max(map(len, name.split())) > most


def rules_text(**house):
    sections = rulebook(HouseRules(**house)).values()
    return " ".join(rule.text for section in sections for rule in section.rules.values())


@pytest.mark.parametrize(
    ("house", "by_default", "instead"),
    [
        ({"tied_taker": "fails"}, "has not failed", "only ties"),
        ({"tally": "carried"}, "a numeral of its own", "struck out"),
        ({"four_order": "points"}, "Fours, strongest first", "equal ones both count"),
    ],
)
def test_the_rulebook_follows_a_house_rule(house, by_default, instead):
    for words, by_house_rule in ((by_default, False), (instead, True)):
        assert (words in rules_text(**house)) == by_house_rule
        assert (words in rules_text()) != by_house_rule


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rulebook_names_the_games_own_words(language):
    with speaking(Voice(language)):
        text = rules_text()
    for word in ("filkó", "tronf", "ráüt", "rontás", "sect", "sept", "opt", "ász terc"):
        assert word in text


@pytest.mark.parametrize("key", ["adu", "Tronf", "tromf"])
def test_a_record_takes_the_games_own_words(key):
    def deal(trumps, rank):
        melds = [
            {"player": 0, "kind": "run", "length": 3, "top": rank},
            {"player": 0, "kind": "four", "rank": rank},
        ]
        found = {"taker": 0, "upcard": f"{rank}h", "counts": [180, 60], "melds": melds}
        return DealReader(2).deal(found | dict.fromkeys(trumps, "piros"))

    assert deal([key], "filkó") == deal(["trump"], "O")
    with pytest.raises(Refusal) as refused:
        deal([key, "trump"], "O")
    assert refused.value.fault is BadRecord.REPEATED_KEY


@pytest.mark.parametrize("key", ["adu", "tronf", "tromf"])
def test_a_disputes_address_takes_the_games_own_words(key):
    dispute = Dispute.read(MultiDict({"a": "run.3.filkó", key: "tök"}))
    assert (dispute.named, dispute.trump) == ((Run(0, 3, Rank.OVER),), Suit.BELLS)
