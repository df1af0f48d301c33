"""The points on which tables differ."""

from dataclasses import dataclass
from typing import Literal

TARGETS = range(101, 5002)
MOST_DEALS = range(1, 501)


@dataclass(frozen=True, slots=True)
class HouseRules:
    target: int = 501
    lesser_melds: Literal["unbeaten", "all"] = "unbeaten"
    four_order: Literal["natural", "trick", "points"] = "natural"
    failed_taker: Literal["loses_count", "keeps_count"] = "loses_count"
    dealer_talon: Literal["counts", "writes_only"] = "counts"
    several_out: Literal["highest", "counting_order"] = "highest"
    two_player_hand: Literal[12, 9] = 12
    must_overtrump: bool = False
    tied_taker: Literal["stands", "fails"] = "stands"
    tally: Literal["by_deal", "carried"] = "by_deal"
    # The game ends with this deal at the latest. A redeal counts as one.
    most_deals: int | None = None

    @property
    def has_target(self) -> bool:
        """A game that is played only for a number of deals is given the highest target there is."""
        return self.most_deals is None or self.target < TARGETS[-1]


Choice = str | int | bool

# The house rules that are numbers.
NUMBERS = {"target": TARGETS, "most_deals": MOST_DEALS}

# Every other house rule, with its default first.
CHOICES: dict[str, tuple[Choice, ...]] = {
    "failed_taker": ("loses_count", "keeps_count"),
    "tied_taker": ("stands", "fails"),
    "tally": ("by_deal", "carried"),
    "lesser_melds": ("unbeaten", "all"),
    "four_order": ("natural", "trick", "points"),
    "several_out": ("highest", "counting_order"),
    "must_overtrump": (False, True),
    "two_player_hand": (12, 9),
    "dealer_talon": ("counts", "writes_only"),
}

_ONLY_FOR = {"two_player_hand": 2, "dealer_talon": 4}


def applies(key: str, players: int) -> bool:
    return _ONLY_FOR.get(key, players) == players


# Those that can change a verdict on melds.
MELD_RULES = ("lesser_melds", "four_order", "two_player_hand")


# What the form offers. A record without a key keeps the default above, so that its score stays.
NEW_TABLE_RULES = HouseRules(tally="carried")
