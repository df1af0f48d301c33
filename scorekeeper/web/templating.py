"""What the page templates can use beyond the shared vocabulary."""

import re
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from scorekeeper.sheet.vocabulary import VOCABULARY
from scorekeeper.words import refusals
from scorekeeper.words.voice import DECKS, LANGUAGES

from . import assets, change_words, context, forms
from .fragments import Fragments
from .settings import Settings

_MOST_CHARACTERS = 8_000_000
_INDENT = re.compile(r"^ +", re.MULTILINE)


class _Environment(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for readers of the templates. Phones need neither load nor parse it."""
        return super().preprocess(_INDENT.sub(" ", source), name, filename)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of dicts, which is slow to copy for each template drawn."""
        return {**self.globals, **(d or {})}


class _CompiledTemplates(FileSystemBytecodeCache):
    """Shortens the start. A full or read-only disk only makes it useless."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def install(app: Flask, settings: Settings) -> None:
    compiled = settings.data / "cache"
    with suppress(OSError):
        compiled.mkdir(mode=0o700, exist_ok=True)
    app.jinja_environment = _Environment
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "bytecode_cache": _CompiledTemplates(str(compiled)),
    }
    app.jinja_env.globals.update(
        VOCABULARY,
        DECKS=DECKS,
        LANGUAGES=LANGUAGES,
        asset=assets.asset,
        page_assets=assets.page_assets,
        cached=Fragments(_MOST_CHARACTERS),
        csrf_token=forms.csrf_token,
        local=context.local,
        change_name=change_words.change_name,
        change_title=change_words.change_title,
        change_versions=change_words.change_versions,
        cause=refusals.cause,
        explain=refusals.explain,
        rules_section=refusals.rules_section,
    )
