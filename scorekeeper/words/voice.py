"""The current language and deck (together a "voice"), and translation into that language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from scorekeeper.resources import TRANSLATIONS
from scorekeeper.rules.errors import later as later

LANGUAGES = {"en": "English", "hu": "Magyar"}
DECKS = ("hungarian", "french")


class Voice(NamedTuple):
    language: str = "en"
    deck: str = "hungarian"


_DEFAULT = Voice()
current = ContextVar("voice", default=_DEFAULT)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = current.set(voice)
    try:
        yield
    finally:
        current.reset(token)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", TRANSLATIONS, [language], fallback=True)


def _(message: str, **values: object) -> str:
    return catalogue(current.get().language).gettext(message) % values


def pgettext(context: str, message: str) -> str:
    return catalogue(current.get().language).pgettext(context, message)
