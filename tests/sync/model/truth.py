"""What a table really played, and how near to that a copy's sheet is.

Each thing on a sheet has a rank, and a higher rank is nearer to the truth: a deal is mistyped or
right, every new name or target is higher than the last, and every new number of deals is lower.
Where two sheets meet, the right result has every deal of both, once, in the order played, and each
thing at its higher rank.
"""

from bisect import bisect
from dataclasses import dataclass, field
from typing import NamedTuple

PEOPLE = ("Anna", "Béla", "Csaba")
MISTYPED, RIGHT = 0, 1
# Six ordinary deals stay below every target, and a winning deal passes it by itself.
_MOST_DEALS, FIRST_TARGET, _ORDINARY, _WINNING = 6, 801, 70, 930
_NO_LIMIT = 9


class Typed(NamedTuple):
    """A deal as somebody wrote it. No two have the same counts, which are by person."""

    serial: int
    rank: int
    # None for the line by which the table ends a game.
    taker: str | None
    counts: dict[str, int]

    @property
    def wins(self):
        return self.counts.get(self.taker, 0) >= _WINNING

    def __str__(self):
        if self.taker is None:
            return f"line {self.serial}, which ends the game"
        return (
            f"deal {self.serial}{' (wins)' * self.wins} {'/'.join(map(str, self.counts.values()))}"
        )


def person(name):
    return name.split()[0]


def name_rank(name):
    return int(name.partition(" ")[2] or 0)


@dataclass
class Truth:
    # When each game began.
    beginnings: list
    # By serial, the deal as it was played.
    played: list = field(default_factory=list)
    # The serials of deals that were written but never played, and of those removed since.
    strays: set = field(default_factory=set)
    struck: set = field(default_factory=set)
    deals_in_game: int = 0
    is_over: bool = False
    changes: int = 0
    # The next game inherits it.
    most_deals: int = _NO_LIMIT
    # By game, the line that ends it. All of them look alike.
    _endings: dict = field(default_factory=dict)
    _typed: dict = field(default_factory=dict)

    @property
    def game(self):
        return len(self.beginnings) - 1

    @property
    def has_room(self):
        """For a further ordinary deal in this game."""
        return not self.is_over and self.deals_in_game < _MOST_DEALS

    @property
    def shorter_games(self):
        """The numbers of deals that the table could still agree on."""
        return range(0) if self.is_over else range(self.deals_in_game + 1, self.most_deals)

    def game_of(self, record):
        return bisect(self.beginnings, record.started) - 1

    def begin(self, now):
        self.beginnings.append(now)
        self.deals_in_game, self.is_over = 0, False

    def next_change(self):
        self.changes += 1
        return self.changes

    def play(self, taker, *, wins=False):
        serial, others = len(self.played), (each for each in PEOPLE if each != taker)
        counts = dict(zip(others, (50, 35), strict=True))
        counts[taker] = (_WINNING if wins else _ORDINARY) + serial
        self.played.append(self._noted(Typed(serial, RIGHT, taker, counts)))
        self.deals_in_game += 1
        self.is_over = wins or self.deals_in_game == self.most_deals
        return self.played[-1]

    def end_game(self):
        if self.game not in self._endings:
            self.played.append(Typed(len(self.played), RIGHT, None, {}))
            self._endings[self.game], self.is_over = self.played[-1], True
        return self._endings[self.game]

    def mistyped(self, deal, by):
        victim = next(each for each in PEOPLE if each != deal.taker)
        counts = deal.counts | {victim: deal.counts[victim] + by}
        return self._noted(deal._replace(rank=MISTYPED, counts=counts))

    def _noted(self, deal):
        self._typed[deal.taker, frozenset(deal.counts.items())] = deal
        return deal

    def recognise(self, record, taker, counts):
        if taker is None:
            assert self.game_of(record) in self._endings, "nobody ended this game"
            return self._endings[self.game_of(record)]
        people = [person(name) for name in record.game.players]
        key = people[taker], frozenset(zip(people, counts, strict=True))
        assert key in self._typed, f"nobody wrote {key}"
        return self._typed[key]

    def deals_of(self, record):
        outcomes = (line.outcome for line in record.score.lines)
        return [self.recognise(record, each.taker, each.counts) for each in outcomes]

    def serials_of(self, record):
        return [deal.serial for deal in self.deals_of(record) if deal.serial not in self.strays]

    def is_in_order(self, record):
        """Each deal once, as they were played."""
        return self.serials_of(record) == sorted(set(self.serials_of(record)))

    def ranks_of(self, record):
        """By thing: a deal's serial, a person, or a house rule."""
        deals = {d.serial: d.rank for d in self.deals_of(record) if d.serial not in self.struck}
        names = {person(name): name_rank(name) for name in record.game.players}
        rules = record.game.rules
        shortened = _NO_LIMIT - (rules.most_deals or _NO_LIMIT)
        return deals | names | {"target": rules.target, "most_deals": shortened}

    def best_of(self, *records):
        best = {}
        for record in records:
            for thing, rank in self.ranks_of(record).items():
                best[thing] = max(rank, best.get(thing, rank))
        return best


def short_of(ranks, wanted):
    """The wanted things that are missing, or have a lower rank."""
    return {thing: rank for thing, rank in wanted.items() if ranks.get(thing, -1) < rank}
