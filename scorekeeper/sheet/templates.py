"""The one Jinja environment, for pages and for print."""

from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.resources import TEMPLATES

from .vocabulary import VOCABULARY


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja's ChainMap is walked key by key at every include and import.

        So globals must be added before the first template is loaded.
        """
        return {**self.globals, **(d or {})}


def environment() -> Environment:
    made = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(VOCABULARY)
    return made
