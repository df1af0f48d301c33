"""Records as the first three releases wrote them: in files, and in their databases."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import product

from scorekeeper.record import read_record
from scorekeeper.record.content import digest
from scorekeeper.record.decoding import Json
from scorekeeper.record.text import person
from scorekeeper.record.values import evening_of
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import CHOICES

# The app marked totals that were carried over by the ids that it gave them.
_CARRIED = re.compile(r"carry-(on-)?[0-9a-f]{16,32}")
# A game's id was a stem, which followed from the game before, and a suffix of its own.
_GAME_ID = re.compile(r"([0-9a-f]{16})(-[0-9a-f]{8})?")
_RULES_THAT_CHANGE_SUMS = ("lesser_melds", "four_order", "two_player_hand")


def mark_carried(game: Json) -> Json:
    def marked(deal: object) -> object:
        if isinstance(deal, dict) and "adjust" in deal and _CARRIED.fullmatch(str(deal.get("id"))):
            return deal | {"carried": True}
        return deal

    return game | {"deals": [marked(deal) for deal in game["deals"]]}


def goes_on(game: Json) -> bool:
    """Whether it took over the totals of the game before."""
    ids = (str(deal.get("id")) for deal in game["deals"] if isinstance(deal, dict))
    return any(_CARRIED.fullmatch(each) and each.startswith("carry-on-") for each in ids)


def stem_of(uid: str) -> str:
    return own[1] if (own := _GAME_ID.fullmatch(uid)) else uid


def next_stems(uid: str) -> set[str]:
    return {digest(stem_of(uid)), digest(uid)}


def sibling_id(uid: str, game: Json) -> str:
    """The same for two games that two copies began by themselves, and that were one."""
    evening = evening_of(datetime.fromisoformat(game["started"]))
    return digest([stem_of(uid), sorted(map(person, game["players"])), str(evening)])


def upgraded_file(value: object) -> object:
    """A game's or a table's file, as this release would have written it. Others pass unchanged."""
    if not isinstance(value, dict):
        return value
    if not isinstance(games := value.get("games"), list):
        return _upgraded_game(value, {})
    before: dict[str, str] = {}
    upgraded = []
    for game in games:
        upgraded.append(_upgraded_game(game, before))
        if isinstance(game, dict) and isinstance(uid := game.get("id"), str):
            before |= dict.fromkeys(next_stems(uid), uid)
    return value | {"games": upgraded}


def _upgraded_game(game: object, before: dict[str, str]) -> object:
    """`before` has the ids of earlier games, by the stems of those that could follow them."""
    if not isinstance(game, dict) or "history" in game or not isinstance(game.get("deals"), list):
        return game
    game = mark_carried(game)
    if "lineage" not in game:
        return game
    # A file that is not as the release wrote it gets its message from the reader.
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        game["aliases"] = [sibling_id(game["id"], game)]
        if earlier := before.get(stem_of(game["id"])):
            game["follows"] = earlier
            if goes_on(game):
                game["continues"] = earlier
        if any(" " in game["lineage"]["versions"].get(f":{key}", "") for key in CHOICES):
            game["deals"] = [_with_sums_waived(game, deal) for deal in game["deals"]]
    return game


def _with_sums_waived(game: Json, deal: Json) -> Json:
    """A merge of version 2 could put a deal under house rules in which it does not add up."""

    def adds_up(rules: Json) -> bool:
        try:
            read_record(game | {"rules": game["rules"] | rules, "deals": [deal]})
        except Refusal:
            return False
        return True

    others = product(*(CHOICES[key] for key in _RULES_THAT_CHANGE_SUMS))
    other_rules = (dict(zip(_RULES_THAT_CHANGE_SUMS, each, strict=True)) for each in others)
    if not adds_up({}) and any(map(adds_up, other_rules)):
        return deal | {"unchecked": True}
    return deal
