"""What the page templates can use beyond the shared vocabulary."""

from flask import Flask, g, get_flashed_messages, request, url_for
from flask_wtf.csrf import generate_csrf

from scorekeeper.sheet.templates import environment
from scorekeeper.words import refusals
from scorekeeper.words.voice import DECKS, LANGUAGES

from . import assets, change_words, context
from .settings import Settings


def install(app: Flask, _settings: Settings | None = None) -> None:
    app.jinja_env = environment()  # type: ignore[assignment]
    app.jinja_env.globals.update(
        g=g,
        request=request,
        url_for=url_for,
        get_flashed_messages=get_flashed_messages,
        csrf_token=generate_csrf,
        DECKS=DECKS,
        LANGUAGES=LANGUAGES,
        asset=assets.asset,
        page_assets=assets.page_assets,
        local=context.local,
        change_name=change_words.change_name,
        change_title=change_words.change_title,
        change_versions=change_words.change_versions,
        cause=refusals.cause,
        explain=refusals.explain,
        rules_section=refusals.rules_section,
    )
