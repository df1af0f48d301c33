"""A cache of the ledger's rendered lines.

After every save the page is rendered again for each phone, but its earlier lines are the same.
Without this cache, the load benchmark overloads the server.
"""

from collections.abc import Sequence
from functools import lru_cache

from flask import render_template
from markupsafe import Markup

from scorekeeper.rules.game import Line
from scorekeeper.words.voice import Voice, current


def ledger_line(line: Line, numbered: int | None, names: Sequence[str]) -> Markup:
    return _render(current.get(), line, numbered, tuple(names))


@lru_cache(maxsize=8000)
def _render(_voice: Voice, line: Line, numbered: int | None, names: tuple[str, ...]) -> Markup:
    """The template gets nothing but these arguments, so it cannot go stale."""
    values = {"line": line, "numbered": numbered, "names": names}
    return Markup(render_template("game/ledger_line.html", **values))
