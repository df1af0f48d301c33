"""The reader's language and deck: from the address, the device's choice, or the browser."""

from functools import cache, lru_cache

from flask import Flask, g, request
from flask_babel import Babel, get_translations
from markupsafe import Markup
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from scorekeeper.resources import TRANSLATIONS
from scorekeeper.words.voice import DECKS, LANGUAGES, Voice, current


@lru_cache(maxsize=256)
def _browser_language(header: str) -> str:
    # Not `best_match`, which prefers an exact "en" to a "hu-HU" that is listed before it.
    accepted = parse_accept_header(header, LanguageAccept)
    wanted = (tag[:2].lower() for tag, quality in accepted if quality)
    return next((language for language in wanted if language in LANGUAGES), Voice().language)


def _chosen(name: str, allowed: tuple[str, ...]) -> str | None:
    given = (request.args.get(name), request.cookies.get(name))
    return next((choice for choice in given if choice in allowed), None)


@cache
def _translation(_language: str, message: str) -> Markup:
    """Asking Flask-Babel takes several look-ups of the request, and a page asks often."""
    return Markup(get_translations().gettext(message))


def _gettext(message: str, **values: object) -> Markup:
    return _translation(current.get().language, message) % values


def install(app: Flask) -> None:
    Babel(
        app,
        locale_selector=lambda: current.get().language,
        default_translation_directories=str(TRANSLATIONS),
    )
    app.jinja_env.globals["_"] = _gettext

    @app.before_request
    def choose_voice() -> None:
        browser = _browser_language(request.headers.get("Accept-Language", "")[:200])
        voice = Voice(
            _chosen("lang", tuple(LANGUAGES)) or browser, _chosen("deck", DECKS) or DECKS[0]
        )
        g.voice_token = current.set(voice)

    @app.teardown_request
    def forget_voice(_error: BaseException | None) -> None:
        if token := g.pop("voice_token", None):
            current.reset(token)
