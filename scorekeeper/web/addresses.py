"""A game's part of an address: its number, and after a tilde perhaps its id, as in `2~5f3a`.

A number is only a label, which a kept phone changes when it meets the server. Where there is an
id, it decides. It is in the path, so that relative links and forms keep it too.
"""

from werkzeug.routing import BaseConverter


class Pinned(int):
    """A game's number, with the id of the game that had it."""

    game_id: str


def pinned(number: int, game_id: str | None) -> int:
    if not game_id:
        return number
    both = Pinned(number)
    both.game_id = game_id
    return both


class NumberConverter(BaseConverter):
    regex = "[0-9]{1,9}(?:~[A-Za-z0-9_-]+)?"
    weight = 50

    def to_python(self, value: str) -> int:
        number, _, game_id = value.partition("~")
        return pinned(int(number), game_id)

    def to_url(self, value: int) -> str:
        return f"{value:d}~{value.game_id}" if isinstance(value, Pinned) else str(int(value))
