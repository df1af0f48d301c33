"""What two copies of a game say, where they differ, as the second release showed it."""

import re
from datetime import datetime
from typing import NamedTuple

from scorekeeper.merge import Choice, merge
from scorekeeper.record import Record
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.words.house_rules import rules_in_force
from scorekeeper.words.names import short_names
from scorekeeper.words.voice import _


class Statement(NamedTuple):
    words: str
    # A deal's number on that copy's sheet, and when it was written.
    number: int | None = None
    written: datetime | None = None

    @property
    def pieces(self) -> list[str]:
        return re.split(" · |, ", self.words) if self.number else [self.words]


def comparison_of(mine: Record, theirs: Record) -> tuple[list[Statement], list[Statement]]:
    """Mine, then theirs. What would be taken from one side whatever is chosen is left out."""
    here, there = (merge(mine, theirs, choice) for choice in (Choice.MINE, Choice.THEIRS))
    both = (_statements(here.record if here.disputed else mine), _statements(there.record))
    return _not_in(*both), _not_in(*reversed(both))


def _not_in(own: dict[object, Statement], other: dict[object, Statement]) -> list[Statement]:
    return [statement for key, statement in own.items() if key not in other]


def _statements(record: Record) -> dict[object, Statement]:
    game, score = record.game, record.score
    setup = [
        ", ".join(game.players),
        f"{_('First dealer')}: {game.players[game.first_dealer]}",
        *rules_in_force(game.rules),
        *([f"{_('Note')}: {record.note}"] if record.note else []),
    ]
    found: dict[object, Statement] = {words: Statement(words) for words in setup}
    names, times = short_names(game.players, 12), record.lineage.written if record.lineage else {}
    for line in score.lines:
        deal = line.outcome.deal
        dealer = f"{_('Dealer')}: {names[line.outcome.seating.dealer]}"
        words = f"{as_entered(deal, names)} · {dealer}"
        found[deal] = Statement(words, score.deal_number(line), times.get(deal.id or ""))
    return found
