"""Names that `scorekeeper.merge` had in a release."""

from scorekeeper.merge.lineage import new_lineage
from scorekeeper.record.lineage import Lineage
from scorekeeper.rules.game import Game


def started_lineage(game: Game, *, whole: bool) -> Lineage:
    return new_lineage(game, complete=whole)
