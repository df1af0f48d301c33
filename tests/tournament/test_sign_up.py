"""Lists of names as people paste them."""

import json
from pathlib import Path

import pytest

from scorekeeper.tournament.sign_up import likely_columns, read_lines, read_rows
from tests.tournament.night import names

CASES = json.loads(Path(__file__).with_name("sign-up.json").read_text(encoding="utf-8"))
THREE = ["Kiss Anna", "id. Tóth Béla", "Szabó-Nagy Éva"]


def read_names(text):
    """Those that are ticked, and the lines of those that are not."""
    rows = read_rows(text)
    lines = read_lines(rows, likely_columns(rows), [])
    return [e.name for e in lines if e.wanted], [e.source for e in lines if not e.wanted]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_ordinary_lists(case):
    assert read_names(case["text"])[0] == case["names"]


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("{}\n{}\n{}", []),
        ("\ufeff{}\r\n\r\n  {}\u00a0\r\n\t\r\n{},\r\n", []),
        ("{}, {}; {}", []),
        ("1. {}\n2){}\n3 - {}\n4.", ["4."]),
        ("1.{}\n#2 {}\n3\t{}", []),
        ("- {}\n• {}\n* {}", []),
        ("Jelentkezők:\n{}\n{}\n{}", ["Jelentkezők:"]),
        ("Szombaton jönnek:\n{}\n{}\nKésőbb:\n{}", ["Szombaton jönnek:", "Később:"]),
        ("Tercverseny, január 10.\n\n1. {}\n2. {}\n3. {}", ["Tercverseny, január 10."] * 2),
        ("NÉV\n{}\n{}\n{}", ["NÉV"]),
        ("1\t{}\tPécs\t+36 30 123 4567\n2\t{}\t\t\n3\t{}\tGyőr\t", []),
        ("Falu\tNév\nPécs\t{}\n\t{}\nGyőr\t{}\nSopron\t", ["Falu · Név", "Sopron"]),
        ('Lista\n"Sorszám";"Név"\n1;"{}"\n2;"{}"\n3;"{}"', ["Lista", "Sorszám · Név"]),
        ("Sorszám,Név,Falu\n1,{},Pécs\n2,{},\n3,{},Győr", ["Sorszám · Név · Falu"]),
        ("[12/20, 18:03] Mari: {}\n[12/20, 18:04] Mari: 2. {}\n{}", []),
        ("[18:03] {} 👍🏻\n{} - 06-30/123-4567\n{} (+36 30 123 4567) ❤️", []),
        ("Nevezők:\nSorszám\tNév\n1\t{}\n2\t{}\n{}", ["Nevezők:", "Sorszám · Név"]),
        ("Nevezők\nNév\n{}\n{}\n{}", ["Nevezők", "Név"]),
        ("Ki jön szombaton?\n{} (fizetett, hoz sütit)\n{} fizetve\n{}", ["Ki jön szombaton?"]),
        ("{} - {} - jön\n{}", []),
        ("{}; {}\n{}; anna@example.org", []),
        ("{} +1 fő\n{}\n{}", ["Kiss Anna +1 fő"]),
        ('"{}\n{}\n{}', []),
    ],
)
def test_the_names_are_found_and_the_rest_is_shown(text, skipped):
    assert read_names(text.format(*THREE)) == (THREE, skipped)


def test_a_name_in_two_columns_is_joined():
    text = "Vezetéknév\tKeresztnév\tFalu\nKiss\tAnna\tPécs"
    assert read_names(text)[0] == ["Kiss Anna"]


def test_one_long_line_loses_nobody():
    everyone = [f"Hosszúnevű {name}" for name in names(300)]
    assert read_names(", ".join(everyone)) == (everyone, [])


def test_a_nickname_keeps_its_quotes():
    assert read_names('Kiss István "Pityu"\nTóth Béla')[0][0] == 'Kiss István "Pityu"'


@pytest.mark.parametrize("text", ["", " \n\t\n", "Név", "12\n13"])
def test_a_list_without_names_gives_none(text):
    assert read_names(text)[0] == []
