"""The drawings in static/cards/."""

from xml.etree import ElementTree

import pytest

from scorekeeper.resources import STATIC
from scorekeeper.rules.cards import DECK, RANKS, SUITS
from scorekeeper.words.voice import DECKS

PIPS = {"hungarian": (7, 8, 9, 10, 1, 1, 2, 2), "french": (7, 8, 9, 10, 1, 1, 1, 1)}


def parts_of(deck):
    sprite = ElementTree.parse(STATIC / "cards" / f"{deck}.svg")
    return {part.get("id"): part for part in sprite.iterfind(".//*[@id]")}


def uses(part):
    return [use.get("href").removeprefix("#") for use in part.iterfind(".//{*}use")]


@pytest.mark.parametrize("deck", DECKS)
def test_every_face_has_its_index_and_its_pips(deck):
    parts = parts_of(deck)
    for rank, suit in DECK:
        used = uses(parts[f"{suit}-{rank}"])
        assert [name for name in used if name in SUITS] == [suit] * PIPS[deck][RANKS.index(rank)]
        assert f"index-{rank}" in used


@pytest.mark.parametrize("deck", DECKS)
def test_a_card_known_in_part_shows_only_what_is_known(deck):
    parts = parts_of(deck)
    for rank in RANKS:
        assert f"index-{rank}" in uses(parts[f"any-{rank}"])
        assert not set(SUITS) & set(uses(parts[f"any-{rank}"]))
    for suit in SUITS:
        assert uses(parts[f"{suit}-any"]) == ["any-any", suit]


@pytest.mark.parametrize("deck", DECKS)
def test_every_part_that_is_used_is_drawn(deck):
    parts = parts_of(deck)
    assert {name for part in parts.values() for name in uses(part)} <= set(parts)
