"""The routes, a blueprint for each subject."""

from scorekeeper.web import book

from . import (
    adjustment,
    api,
    conflicts,
    dispute,
    entry,
    files,
    game,
    hand,
    joining,
    printing,
    setup,
    share,
    start,
    sync,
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
    conflicts.blueprint,
    sync.blueprint,
    sync.api,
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
