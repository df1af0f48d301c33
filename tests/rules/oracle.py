"""The contest of runs the slow way: deal the melds card by card, and take back what clashes.

It shares only the data classes with the rules. A card is a pair of a height, 0 to 7, and a suit.
"""

from scorekeeper.rules.cards import RANKS, SUITS
from scorekeeper.rules.melds import Bela, Four, Run

SEVEN, OVER, KING = 0, 5, 6
TALON = "talon"


def pair(card):
    return RANKS.index(card.rank), card.suit


def suits(run, trump):
    said = {None: SUITS, "trump": [trump], "plain": [s for s in SUITS if s is not trump]}
    return said.get(run.suit, [run.suit])


def places(run, trump=SUITS[0]):
    """The top card's height and the suit, for each way to read the declaration."""
    tops = [RANKS.index(run.top)] if run.top else range(run.length - 1, len(RANKS))
    return [(top, suit) for top in tops for suit in suits(run, trump)]


def certain_cards(melds, known, trump):
    for seat, hand in known.hands.items():
        yield from ((pair(card), seat) for card in hand)
    if known.exchange is not None:
        yield pair(known.upcard), known.exchange
        yield (SEVEN, trump), TALON
    elif known.upcard:
        yield pair(known.upcard), TALON
    for meld in melds:
        if isinstance(meld, Four):
            yield from (((RANKS.index(meld.rank), suit), meld.player) for suit in SUITS)
        elif isinstance(meld, Bela):
            yield from (((height, trump), meld.player) for height in (OVER, KING))


def layouts(melds, known, trump):
    """Each way to deal the melds, as the place of each run by its index."""
    owners = {}
    for card, owner in certain_cards(melds, known, trump):
        if owners.setdefault(card, owner) != owner:
            return
    runs = [index for index, meld in enumerate(melds) if isinstance(meld, Run)]
    runs.sort(key=lambda index: len(places(melds[index])))

    def deal(owners, in_runs, placed):
        held = list(owners.values())
        if any(held.count(owner) > known.hand_size for owner in set(held)):
            return
        for index, (top, suit) in placed.items():
            run = melds[index]
            if run.player in (owners.get((top + 1, suit)), owners.get((top - run.length, suit))):
                return
        if len(placed) == len(runs):
            yield placed
            return
        index = runs[len(placed)]
        run = melds[index]
        for top, suit in places(run, trump):
            cards = {(top - below, suit): run.player for below in range(run.length)}
            if all(c not in in_runs and owners.get(c, run.player) == run.player for c in cards):
                yield from deal(owners | cards, in_runs | set(cards), placed | {index: (top, suit)})

    yield from deal(owners, set(), {})


def possible_verdicts(melds, known, rules):
    """For each run by its index, whether it counts in some layout and fails in some: a set."""
    verdicts = {}
    for trump in [known.trump] if known.trump else SUITS:
        for placed in layouts(melds, known, trump):
            strength = {i: (melds[i].length, top, s is trump) for i, (top, s) in placed.items()}
            for index in placed:
                own = [i for i in placed if melds[i].player == melds[index].player]
                mine = max(strength[i] for i in (own if rules.lesser_melds == "all" else [index]))
                counts = all(mine > strength[i] for i in placed if i not in own)
                verdicts.setdefault(index, set()).add(counts)
    return verdicts
