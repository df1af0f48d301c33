"""The routes, a blueprint for each subject."""

from . import (
    adjustment,
    api,
    dispute,
    entry,
    files,
    game,
    mending,
    merging,
    printing,
    share,
    start,
    table,
)

BLUEPRINTS = (
    start.blueprint,
    dispute.blueprint,
    dispute.in_game,
    game.blueprint,
    entry.blueprint,
    adjustment.blueprint,
    mending.blueprint,
    merging.blueprint,
    table.blueprint,
    table.managing,
    share.blueprint,
    printing.public,
    printing.blueprint,
    files.public,
    files.blueprint,
    files.managing,
    api.public,
    api.blueprint,
)
