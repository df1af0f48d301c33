"""What the page templates can use beyond the shared vocabulary."""

from flask import Flask, g, get_flashed_messages, request, url_for
from flask_wtf.csrf import generate_csrf

from scorekeeper.history import keeping, questions, sentences
from scorekeeper.rules.errors import Outage
from scorekeeper.sheet.templates import environment
from scorekeeper.words import refusals
from scorekeeper.words.house_rules import rule_example
from scorekeeper.words.shortening import longest_word
from scorekeeper.words.voice import DECKS, LANGUAGES, pgettext

from . import assets, context
from .addresses import asked_way_back, own_address, pinned, way_back
from .device import large_text
from .table import reminder, share
from .table.keeping import can_keep


def _whole_page() -> bool:
    """A script gets only the live parts, or the load benchmark fails.

    A phone keeps its answers, to show again at once.
    """
    return not context.from_script() or context.services().home.in_phone


def _open_questions() -> list[questions.OpenQuestion]:
    try:
        return questions.of_table(context.table())
    except Outage:
        # The page that reports an outage must still be drawn.
        return []


def _sync_status() -> keeping.Status | None:
    if not context.services().home.in_phone or "table" not in g:
        return None
    try:
        return keeping.status(context.table())
    except Outage:
        return None


def install(app: Flask) -> None:
    app.jinja_env = environment()  # type: ignore[assignment]
    app.jinja_env.globals.update(
        g=g,
        request=request,
        url_for=url_for,
        get_flashed_messages=get_flashed_messages,
        csrf_token=generate_csrf,
        pgettext=pgettext,
        longest_word=longest_word,
        DECKS=DECKS,
        LANGUAGES=LANGUAGES,
        asset=assets.asset,
        page_assets=assets.page_assets,
        release=assets.version,
        local=context.local,
        own_address=own_address,
        pinned=pinned,
        way_back=way_back,
        asked_way_back=asked_way_back,
        whole_page=_whole_page,
        posted_plainly=lambda: request.method == "POST" and not context.from_script(),
        deal_numbers=sentences.deal_numbers,
        in_phone=lambda: context.services().home.in_phone,
        sync_status=_sync_status,
        large_text=large_text,
        unsent_games=reminder.unsent_games,
        can_be_given=share.can_be_given,
        can_keep=can_keep,
        open_questions=_open_questions,
        change_title=sentences.change_title,
        change_versions=sentences.change_versions,
        rule_example=rule_example,
        cause=refusals.cause,
        explain=refusals.explain,
        rules_section=refusals.rules_section,
    )
