"""The slowest list of melds that a seeded search can find."""

import gc
import random
import time
from contextlib import suppress
from pathlib import Path

from scorekeeper.rules import layouts
from scorekeeper.rules.cards import DECK, RANKS, SUITS, Rank, Suit
from scorekeeper.rules.contest import judge
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.layouts import Known
from scorekeeper.rules.melds import Bela, Four, Meld, Run

from .common import report

SEARCHES, STEPS = 60, 200


def _milliseconds(melds: list[Meld], known: Known, rules: HouseRules) -> float:
    def once() -> float:
        layouts._fillings.cache_clear()
        started = time.perf_counter()
        with suppress(Refusal):
            judge(melds, known, rules)
        return time.perf_counter() - started

    return min(once(), once()) * 1000


def _any_meld(rng: random.Random, players: int) -> Meld:
    seat, length = rng.randrange(players), rng.choice([3, 3, 3, 3, 3, 4, 4, 5])
    top = rng.choice([None, None, rng.choice(RANKS[length - 1 :])])
    run = Run(seat, length, top, rng.choice([None, None, None, rng.choice(SUITS)]))
    return rng.choices([run, Four(seat, rng.choice(RANKS)), Bela(seat)], [10, 2, 1])[0]


def _climb(rng: random.Random) -> float:
    """Keeps each change to the list that makes it slower to judge."""
    players = rng.choice([2, 3, 3])
    trump, upcard = rng.choice([None, None, Suit.HEARTS]), rng.choice([None, rng.choice(DECK)])
    known = Known(12 if players == 2 else 9, trump, upcard=upcard)
    rules = HouseRules(lesser_melds=rng.choice(["unbeaten", "all"]))
    melds, slowest = [_any_meld(rng, players) for _ in range(6)], 0.0
    for _ in range(STEPS):
        tried = rng.sample(melds, max(len(melds) - rng.choice([0, 1, 1, 2]), 1))
        tried.append(_any_meld(rng, players))
        if (took := _milliseconds(tried, known, rules)) > slowest:
            melds, slowest = tried, took
    return slowest


def melds(_folder: Path) -> None:
    gc.collect()
    nine_tercs = [Run(seat, 3) for seat in range(3)] * 3
    for what, tercs in (("nine", nine_tercs), ("eight", nine_tercs[1:])):
        took = _milliseconds(tercs, Known(9), HouseRules())
        report(f"judging {what} tercs among three players", took, None, "ms")
    full_hand = [Bela(0), Four(0, Rank.ACE), *[Run(0, 3)] * 4]
    against = [Run(1, 3, suit=suit) for suit in (None, Suit.HEARTS, Suit.LEAVES, Suit.ACORNS)]
    took = _milliseconds(full_hand + against, Known(12), HouseRules(lesser_melds="all"))
    report("judging eight tercs, a four and the Béla", took, None, "ms")
    rng = random.Random(1)
    slowest = max(_climb(rng) for _ in range(SEARCHES))
    report(f"the slowest of {SEARCHES * STEPS:,} searched lists", slowest, None, "ms")
