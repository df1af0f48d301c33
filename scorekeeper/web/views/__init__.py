"""The routes, a blueprint for each subject."""

from scorekeeper.web import api, book
from scorekeeper.web.table import files, joining, keeping, people, questions

from . import (
    adjustment,
    dispute,
    entry,
    game,
    hand,
    printing,
    setup,
    share,
    start,
    table,
)

BLUEPRINTS = (
    start.blueprint,
    dispute.blueprint,
    dispute.in_game,
    hand.blueprint,
    hand.in_game,
    game.blueprint,
    entry.blueprint,
    adjustment.blueprint,
    setup.blueprint,
    questions.blueprint,
    people.blueprint,
    keeping.blueprint,
    keeping.api,
    table.blueprint,
    table.managing,
    book.blueprint,
    joining.blueprint,
    share.public,
    share.blueprint,
    printing.public,
    printing.blueprint,
    files.public,
    files.blueprint,
    files.managing,
    api.public,
    api.blueprint,
)
