"""Names in alphabetical order."""

import unicodedata

import pytest
from pyuca import Collator

from scorekeeper.pocket import contents
from scorekeeper.words.collation import name_key
from scorekeeper.words.voice import Voice, speaking


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("hu", "Ádám Béla Éva Ödön Zoltán"),
        ("en", "Ádám Béla Éva Ödön Zoltán"),
        ("hu", "Ádám Anna Áron Attila Eva Éva Ezékiel"),
        ("hu", "Olga Ottó Ózd Ödön Őrs Örzse Pál Ubul Úr Uzonka Üde Űr Üveges Vera"),
        ("en", "Ödön Olga Őrs Ottó Ubul Üde Uzonka"),
        ("hu", "Cecil Czakó Csaba Dóra Dzurák Dzsenifer Gizi Gzegorz Gyula Zoltán Zsófi"),
        ("en", "Cecil Csaba Czakó Zoltán Zsófi Zuzka"),
        ("hu", "Kasza kaszinó Kassza Kaszt Nagy Nándi Nzinga Nyíri"),
        ("hu", "anna Béla cili CSABA Łukasz Márk Øystein Pál Šárka Tibor Иван"),
    ],
)
def test_names_sort_as_the_language_has_them(language, names):
    wanted = names.split()
    backwards = wanted[::-1]
    with speaking(Voice(language)):
        assert sorted(backwards, key=name_key) == wanted


def test_a_title_sorts_by_the_name_that_follows():
    wanted = ["Dragon Ida", "özv. Kiss Jánosné", "Dr.Nagy Éva", "Tóth Pál", "id. Tóth Pál"]
    wanted += ["ifj. Tóth Pál", "ifj. dr. Varga Ede", "Dr Zala Ede", "Zoltán"]
    with speaking(Voice("hu")):
        assert sorted(wanted[5:] + wanted[:5], key=name_key) == wanted


def test_an_accent_typed_apart_sorts_like_the_whole_letter():
    with speaking(Voice("hu")):
        assert name_key(unicodedata.normalize("NFD", "Ödön")) == name_key("ödön")


def test_the_pocket_edition_has_a_short_table_that_sorts_european_names_alike(tmp_path):
    (table,) = (data for name, data in contents.libraries().items() if "allkeys" in name)
    (tmp_path / "keys").write_bytes(table)
    names = "Ödön Łukasz O’Neil Anna-Mária Nguyễn Straße Иван Ζωή II. Béla"  # noqa: RUF001
    assert Collator(tmp_path / "keys").sort_key(names) == Collator().sort_key(names)
    assert len(table) < 100_000
