"""The routes, a blueprint for each subject."""

from scorekeeper.web import api, book, game, referee
from scorekeeper.web import print as printing
from scorekeeper.web.entry import views as entry
from scorekeeper.web.table import files, joining, keeping, people, questions

from . import (
    setup,
    share,
    start,
    table,
)

BLUEPRINTS = (
    start.blueprint,
    referee.public,
    referee.in_game,
    game.blueprint,
    entry.blueprint,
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
