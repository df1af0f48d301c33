from dataclasses import MISSING, fields
from itertools import product

import pytest

from scorekeeper.entry import COMMANDS, read_command
from scorekeeper.entry.draft import View
from scorekeeper.record.notation import read_bid
from scorekeeper.rules.cards import DECK, SUITS, Rank
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.melds import Bela, Four, Run

VALUES = {
    "seat": range(4),
    "index": (0, 31),
    "card": DECK,
    "suit": SUITS,
    "view": View,
    "bid": [read_bid(word, "bids") for word in ("pass", "take", *map(str, SUITS))],
    "choice": ("theirs", "mine", "both"),
    "meld": (
        *(Run(0, 3), Run(1, 4, DECK[-1].rank), Run(2, 3, DECK[-1].rank, SUITS[0])),
        *(Run(0, 3, None, SUITS[1]), Four(3, Rank.SEVEN), Bela(0)),
    ),
}


@pytest.mark.parametrize("kind", COMMANDS.values())
def test_a_commands_text_reads_back_as_itself(kind):
    choices = [[*VALUES[f.name], *[None] * (f.default is not MISSING)] for f in fields(kind)]
    for values in product(*choices):
        assert read_command(str(kind(*values)), 4) == kind(*values)


@pytest.mark.parametrize("text", ["", "taker", "taker 3", "save now", "meld 0 run.2", "view me"])
def test_other_text_is_refused(text):
    with pytest.raises(Refusal):
        read_command(text, 3)
