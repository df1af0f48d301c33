"""The house rules in plain words."""

from typing import NamedTuple

from scorekeeper.rules.cards import Rank
from scorekeeper.rules.house_rules import CHOICES, Choice, HouseRules, applies

from .names import rank_name
from .voice import _, later

# A title, then a sentence for each choice in the order of `CHOICES`.
_WORDS = {
    "failed_taker": (
        later("What a bukás costs"),
        later("Bukás: the taker writes no count, and the highest count is subtracted."),
        later("Bukás: the taker writes their count, but the highest count is subtracted."),
    ),
    "tied_taker": (
        later("When the taker ties"),
        later("A tie is enough for the taker."),
        later("A taker who only ties has failed."),
    ),
    "tally": (
        later("Small amounts"),
        later("Each deal's small amount stays as a numeral of its own."),
        later("A numeral is struck out, and added to the next count."),
    ),
    "lesser_melds": (
        later("A player's weaker melds"),
        later("Each meld must beat all of the others' melds of its kind."),
        later("Whoever has the strongest meld counts all their melds of that kind."),
    ),
    "four_order": (
        later("One four against another"),
        later("Four of a kind: %(ten)s ranks below %(over)s."),
        later("Four of a kind: %(ten)s ranks between %(ace)s and %(king)s."),
        later("Four of a kind: only more points beat it, so equal ones both count."),
    ),
    "several_out": (
        later("When several reach the target"),
        later("If several reach the target, the highest total wins."),
        later("If several reach the target, the first to count wins."),
    ),
    "must_overtrump": (
        later("Overtrumping"),
        later("Any trump will do when a trump must be played."),
        later("Whoever must play a trump must overtrump if able."),
    ),
    "two_player_hand": (
        later("With two players"),
        later("Two players get 12 cards each."),
        later("Two players get 9 cards each."),
    ),
    "dealer_talon": (
        later("With four players"),
        later("The dealer's talon counts against the taker too."),
        later("The dealer writes the talon, but it cannot fail the taker."),
    ),
}


class RuleWords(NamedTuple):
    title: str
    # The default comes first.
    choices: dict[Choice, str]


def rule_words(key: str) -> RuleWords:
    named = (Rank.TEN, Rank.OVER, Rank.KING, Rank.ACE)
    ranks = {rank.name.lower(): rank_name(rank) for rank in named}
    title, *sentences = (_(words, **ranks) for words in _WORDS[key])
    return RuleWords(title, dict(zip(CHOICES[key], sentences, strict=True)))


def rules_in_force(rules: HouseRules, players: int | None = None) -> list[str]:
    return [
        _("The game goes to %(target)s.", target=rules.target),
        *(
            rule_words(key).choices[getattr(rules, key)]
            for key in CHOICES
            if players is None or applies(key, players)
        ),
    ]
