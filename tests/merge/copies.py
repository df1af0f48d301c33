"""A copy of a game that is edited as JSON, and notes each change as the store does."""

import json
from dataclasses import replace
from itertools import count

from scorekeeper.merge import merge
from scorekeeper.merge.lineage import new_lineage, up_to_date, with_ids
from scorekeeper.record import encode, read_record, write_record
from scorekeeper.rules.game import replay
from scorekeeper.rules.reseating import reseat

NAMES = ["Anna", "Gergő", "Csaba", "Dóra"]
_ids = count()


def deal(mark, players=3, **more):
    """Known by its mark, wherever its players sit."""
    sits_out = {"dealer": 3} if players == 4 else {}
    counts = [100 + mark, 30, 20, 10][:players]
    return {"taker": 0, "counts": counts, "unchecked": True, **sits_out, **more}


def marks(record):
    return [max(line.outcome.counts) - 100 for line in record.score.lines]


def through_a_file(record):
    return read_record(json.loads(encode(write_record(record))), stored=True)


def without_ids(record):
    return replace(record.game, deals=tuple(replace(d, id=None) for d in record.game.deals))


class Copy:
    def __init__(self, record):
        self.record = record

    @classmethod
    def begun(cls, *deal_marks, players=3):
        setup = {"format": "terc-game", "version": 1, "players": NAMES[:players], "deals": []}
        record = read_record(setup | {"rules": {"target": 5001}})
        copy = cls(replace(record, lineage=new_lineage(record.game, complete=True)))
        return copy.add(*(deal(mark, players) for mark in deal_marks))

    def fork(self):
        return Copy(through_a_file(self.record))

    @property
    def bare(self):
        """As the first release exports it."""
        return replace(self.record, lineage=None)

    def become(self, game):
        record = with_ids(replace(self.record, score=replay(game, check_sums=False)))
        self.record = replace(record, lineage=up_to_date(record.lineage, record))
        return self

    def edit(self, change):
        change(found := write_record(self.bare))
        return self.become(read_record(found, stored=True).game)

    def add(self, *deals):
        for each in deals:
            self.insert(len(self.record.game.deals), each)
        return self

    def insert(self, index, new):
        return self.edit(lambda r: r["deals"].insert(index, new | {"id": f"d{next(_ids)}"}))

    def correct(self, index, **changes):
        return self.edit(lambda r: r["deals"][index].update(changes))

    def remove(self, index):
        return self.edit(lambda r: r["deals"].pop(index))

    def rename(self, seat, name):
        return self.edit(lambda r: r["players"].__setitem__(seat, name))

    def reseat(self, order):
        return self.become(reseat(self.record.score, order))

    def first_dealer(self, seat):
        return self.edit(lambda r: r.update(first_dealer=seat))

    def rules(self, **rules):
        return self.edit(lambda r: r["rules"].update(rules))

    def take(self, theirs, choice=None):
        merged = merge(self.record, theirs, choice)
        self.record = through_a_file(merged.record)
        return merged
