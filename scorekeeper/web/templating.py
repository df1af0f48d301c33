"""What the page templates can use beyond the shared vocabulary."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from cachetools import LRUCache
from flask import Flask
from flask_wtf.csrf import generate_csrf
from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket
from markupsafe import Markup

from scorekeeper.sheet.vocabulary import VOCABULARY
from scorekeeper.words import refusals
from scorekeeper.words.voice import DECKS, LANGUAGES, current

from . import assets, change_words, context
from .settings import Settings

_MOST_CHARACTERS = 6_000_000


class _Fragments:
    """`{% call cached(name, …) %}` draws its body once for each voice and set of arguments."""

    def __init__(self) -> None:
        self._drawn: LRUCache[Hashable, Markup] = LRUCache(_MOST_CHARACTERS, getsizeof=len)
        self._lock = threading.Lock()

    def __call__(self, *depends_on: Hashable, caller: Callable[[], Markup]) -> Markup:
        key = (current.get(), depends_on)
        with self._lock, suppress(KeyError):
            return self._drawn[key]
        html = caller()
        with self._lock:
            self._drawn[key] = html
        return html


class _CompiledTemplates(FileSystemBytecodeCache):
    """Shortens the start. A full or read-only disk only makes it useless."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def install(app: Flask, settings: Settings) -> None:
    compiled = settings.data / "cache"
    with suppress(OSError):
        compiled.mkdir(mode=0o700, exist_ok=True)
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
        cached=_Fragments(),
        csrf_token=generate_csrf,
        local=context.local,
        change_name=change_words.change_name,
        change_title=change_words.change_title,
        change_versions=change_words.change_versions,
        cause=refusals.cause,
        explain=refusals.explain,
        rules_section=refusals.rules_section,
    )
