"""The one Jinja environment, for pages and for print."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.resources import TEMPLATES

from .vocabulary import VOCABULARY


def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(VOCABULARY)
    return made
