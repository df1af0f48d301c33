"""Routes whose URL builders are compiled on first use."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from werkzeug.routing import Rule


class LazyRule(Rule):
    """Werkzeug compiles two URL builders per route at start-up: a sixth of a phone's cold start.

    It has no public way to put that off, so this overrides a private method, and pyproject.toml
    bounds Werkzeug's version.
    """

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))

        def build(rule: Rule, /, **values: Any) -> tuple[str, str]:
            return compiled()(rule, **values)

        return build
