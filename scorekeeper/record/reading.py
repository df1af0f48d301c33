"""A whole record, read and scored."""

from dataclasses import dataclass, replace
from datetime import datetime

from scorekeeper import limits
from scorekeeper.rules.deal import Deal
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.game import Game, Score, replay
from scorekeeper.rules.house_rules import CHOICES, NUMBERS, HouseRules

from .deals import DealReader
from .decoding import Json
from .faults import BadRecord
from .text import fold, quoted, read_note, read_players
from .values import (
    optional,
    read_id,
    read_list,
    read_moment,
    read_number,
    read_object,
    read_within,
    read_word,
    required,
)

FORMAT = "terc-game"
VERSION = 1

_OWN_KEYS = ("id", "started", "note", "follows", "continues")
_GAME_KEYS = ("players", "first_dealer", "rules", "deals")
# Only an import reads these. Earlier releases wrote `lineage`.
_EXPORT_KEYS = (
    "number",
    "history",
    "people",
    "waiting",
    "playing",
    "deleted",
    "aliases",
    "lineage",
)
KEYS = ("format", "version", *_OWN_KEYS, *_GAME_KEYS, *_EXPORT_KEYS)


@dataclass(frozen=True, slots=True)
class Record:
    score: Score
    # Tells an import that it has seen this game before.
    id: str | None = None
    started: datetime | None = None
    note: str | None = None
    # The id of the game after which it was begun.
    follows: str | None = None
    # The id of the game whose totals it took over when the company changed.
    continues: str | None = None

    @property
    def game(self) -> Game:
        return self.score.game


def format_of(value: object) -> str | None:
    if not isinstance(value, dict):
        return None
    named = (item for key, item in value.items() if fold(key) == "format")
    return next((fold(item) for item in named if isinstance(item, str)), None)


def read_document(value: object, name: str, keys: tuple[str, ...]) -> Json:
    """Check the format and version first: a newer version may have keys that we do not know."""
    if isinstance(value, dict):
        head = {fold(key): item for key, item in value.items()}
        if "format" in head and format_of(value) != name:
            raise Refusal(BadRecord.FORMAT, found=quoted(head["format"]), expected=name)
        if "version" in head and (version := read_number(head["version"], "version")) > VERSION:
            raise Refusal(BadRecord.NEWER_VERSION, found=version, expected=VERSION)
    found = read_object(value, name, keys)
    required(found, "format")
    read_within(required(found, "version"), "version", range(1, VERSION + 1))
    return found


def read_record(value: object, *, check_sums: bool = True) -> Record:
    """Read and score a record, or refuse its first faulty deal."""
    found = read_document(value, FORMAT, KEYS)
    players = read_players(read_list(required(found, "players"), "players"))
    reader = DealReader(len(players))
    game = Game(
        players,
        optional(found, "first_dealer", reader.seat) or 0,
        read_rules(found.get("rules", {})),
    )
    game_id, started = optional(found, "id", read_id), optional(found, "started", read_moment)
    note = read_note(found.get("note", ""))
    items = read_list(required(found, "deals"), "deals")
    check_deal_count(len(items))
    deals: list[Deal] = []
    ids: set[str | None] = set()
    for number, item in enumerate(items, 1):
        try:
            deal = reader.deal(item)
            if deal.id and deal.id in ids:
                raise Refusal(BadRecord.REPEATED_ID, found=deal.id)
        except Unreadable as refusal:
            # An earlier deal may be readable and still break the rules.
            replay(replace(game, deals=tuple(deals)))
            raise refusal.at(number, players) from None
        deals.append(deal)
        ids.add(deal.id)
    score = replay(replace(game, deals=tuple(deals)), check_sums=check_sums)
    follows, continues = (optional(found, key, read_id) for key in ("follows", "continues"))
    return Record(score, game_id, started, note, follows, continues)


def read_deal(value: object, players: int) -> Deal:
    return DealReader(players).deal(value)


def read_rules(value: object) -> HouseRules:
    found = read_object(value, "rules", (*NUMBERS, *CHOICES))
    chosen: Json = {
        key: read_within(item, key, NUMBERS[key])
        if key in NUMBERS
        else read_word(item, key, {fold(str(choice)): choice for choice in CHOICES[key]})
        for key, item in found.items()
    }
    return HouseRules(**chosen)


def check_deal_count(count: int) -> None:
    if count > limits.DEALS_PER_GAME:
        raise Refusal(BadRecord.TOO_MANY_DEALS, expected=limits.DEALS_PER_GAME)
