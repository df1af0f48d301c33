"""What a button of the entry asks for. A command is written into its button, and read back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, replace
from typing import ClassVar, Self

from scorekeeper.faults import BadRequest
from scorekeeper.record.notation import (
    meld_code,
    read_bid,
    read_card,
    read_meld_code,
    read_suit,
)
from scorekeeper.record.values import read_within, read_word
from scorekeeper.rules.cards import DECK
from scorekeeper.rules.errors import Refusal, Unreadable
from scorekeeper.rules.melds import Meld

from .draft import Draft, View


def read_view(value: object, key: str = "view") -> View:
    return read_word(value, key, {view.value: view for view in View})


def read_index(value: object, key: str) -> int:
    return read_within(value, key, range(2 * len(DECK)))


def _readers(players: int) -> dict[str, Callable[[list[str]], object]]:
    """By the name of a command's field: how it is taken from the front of the words."""

    def seat(words: list[str]) -> int:
        return read_within(words.pop(0), "seat", range(players))

    def choice(words: list[str]) -> str:
        word = read_word(words[0], "do", {word: word for word in ("theirs", "mine", "both")})
        words.clear()
        return word

    return {
        "choice": choice,
        "seat": seat,
        "meld": lambda words: read_meld_code(player=seat(words), code=words.pop(0)),
        "card": lambda words: read_card(words.pop(0), "card"),
        "suit": lambda words: read_suit(words.pop(0), "trump"),
        "bid": lambda words: read_bid(words.pop(0), "bids"),
        "view": lambda words: read_view(words.pop(0)),
        "index": lambda words: read_index(words.pop(0), "index"),
    }


@dataclass(frozen=True)
class Command:
    # Its words and `{fields}`, as in "pile {seat} {card}". A last field may be optional.
    form: ClassVar[str]
    by_name: ClassVar[dict[str, type["Command"]]] = {}

    def __init_subclass__(cls, form: str = "") -> None:
        if form:
            cls.form, cls.by_name[cls.__name__] = form, cls

    def __str__(self) -> str:
        return self.form.format_map({k: _written(v) for k, v in vars(self).items()}).strip()

    @classmethod
    def _read(cls, words: list[str], players: int) -> Self | None:
        optional = {field.name for field in fields(cls) if field.default is not MISSING}
        values = {}
        for part in cls.form.split():
            if (name := part.strip("{}")) == part:
                if words.pop(0) != part:
                    return None
            elif words or name not in optional:
                values[name] = _readers(players)[name](words)
        return None if words else cls(**values)


def _written(value: object) -> str:
    if isinstance(value, Meld):
        return f"{value.player} {meld_code(value)}"
    return "" if value is None else str(value)


class Step(Command):
    """Changes the draft, and writes nothing on the sheet."""

    def apply(self, draft: Draft) -> Draft:
        raise NotImplementedError

    def reseated(self, order: Sequence[int]) -> Self:
        """`order` is the seats that it was tapped with, in the game's present order."""
        values = dict(vars(self))
        if values.get("seat") is not None:
            values["seat"] = order.index(values["seat"])
        if meld := values.get("meld"):
            values["meld"] = replace(meld, player=order.index(meld.player))
        return type(self)(**values)


def read_command(text: str, players: int) -> Command:
    for kind in Command.by_name.values():
        with suppress(Unreadable, IndexError):
            if command := kind._read(text.split(maxsplit=8), players):
                return command
    raise Refusal(BadRequest.UNREADABLE)
