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
        later("A taker who ties with the best opponent has not failed."),
        later("A taker who only ties with the best opponent has failed."),
    ),
    "tally": (
        later("Small amounts"),
        later("Each deal's small amount stays as a numeral of its own."),
        later("A numeral is struck out, and added to the next count."),
    ),
    "lesser_melds": (
        later("A player's weaker melds"),
        later("A meld counts only if it beats every meld of its kind that others declared."),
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

# A case from the table, then what happens in it under each choice.
_EXAMPLES = {
    "failed_taker": (
        later("The taker counts 60, and another 71."),
        later("The taker writes −71."),
        later("The taker writes 60 and −71."),
    ),
    "tied_taker": (
        later("The taker and another both count 60."),
        later("Both write 60."),
        later("Bukás: the taker gets 60 bad points."),
    ),
    "tally": (
        later("You count 73, and then 58."),
        later("The 3 and the 8 both stay as numerals."),
        later("The 3 is struck out, and 61 is written."),
    ),
    "lesser_melds": (
        later("You have a kvart and a low terc. Another has a higher terc."),
        later("Only your kvart counts: 50."),
        later("Both of yours count: 70."),
    ),
    "four_order": (
        later("Four %(ten)s against four %(king)s."),
        later("Only the four %(king)s count."),
        later("Only the four %(ten)s count."),
        later("Both count: 100 each."),
    ),
    "several_out": (
        later("Two go out together. The first to count has 510, the other 530."),
        later("The 530 wins."),
        later("The 510 wins."),
    ),
    "must_overtrump": (
        later("The %(ace)s of trumps is led. You hold the %(nine)s and the %(seven)s of trumps."),
        later("Either will do."),
        later("You must play the %(nine)s."),
    ),
    "two_player_hand": (
        later("Two are playing."),
        later("Each gets 12 cards."),
        later("Each gets 9 cards."),
    ),
    "dealer_talon": (
        later(
            "Four are playing. The taker counts 50, the others less, and the dealer's talon is 55."
        ),
        later("Bukás: the taker gets 55 bad points."),
        later("The taker writes 50, and the dealer 55."),
    ),
}


class RuleWords(NamedTuple):
    title: str
    # The default comes first.
    choices: dict[Choice, str]


def _worded(key: str, words: tuple[str, ...]) -> RuleWords:
    ranks = {rank.name.lower(): rank_name(rank) for rank in Rank}
    title, *sentences = (_(each, **ranks) for each in words)
    return RuleWords(title, dict(zip(CHOICES[key], sentences, strict=True)))


def rule_words(key: str) -> RuleWords:
    return _worded(key, _WORDS[key])


def rule_example(key: str) -> RuleWords:
    return _worded(key, _EXAMPLES[key])


def length_of_game(rules: HouseRules) -> str:
    deals, target = rules.most_deals, rules.target
    if deals is None:
        return _("The game goes to %(target)s.", target=target)
    if not rules.has_target:
        return _("The game ends with deal %(number)s.", number=deals)
    return _(
        "The game goes to %(target)s, but ends with deal %(number)s at the latest.",
        target=target,
        number=deals,
    )


def rules_in_force(rules: HouseRules, players: int | None = None) -> list[str]:
    return [
        length_of_game(rules),
        *(
            rule_words(key).choices[getattr(rules, key)]
            for key in CHOICES
            if (players is None or applies(key, players))
            and (rules.has_target or key != "several_out")
        ),
    ]
