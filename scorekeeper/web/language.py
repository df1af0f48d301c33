"""The reader's language, deck and text size: from the address, the device, or the browser."""

from flask import Flask, g, request

from scorekeeper.words.voice import DECKS, LANGUAGES, Voice, current


def _browser_language() -> str:
    # Not `best_match`, which prefers an exact "en" to a "hu-HU" that is listed before it.
    wanted = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((language for language in wanted if language in LANGUAGES), Voice().language)


def _chosen(name: str, allowed: tuple[str, ...]) -> str | None:
    given = (request.args.get(name), request.cookies.get(name))
    return next((choice for choice in given if choice in allowed), None)


TEXT_SIZES = ("usual", "large")


def large_text() -> bool:
    return _chosen("text", TEXT_SIZES) == "large"


def install(app: Flask) -> None:
    @app.before_request
    def set_voice() -> None:
        voice = Voice(
            _chosen("lang", tuple(LANGUAGES)) or _browser_language(),
            _chosen("deck", DECKS) or DECKS[0],
        )
        g.voice_token = current.set(voice)

    @app.teardown_request
    def reset_voice(_error: BaseException | None) -> None:
        if token := g.pop("voice_token", None):
            current.reset(token)
