"""The rules in words: one text for the rules page, "Who is right?" and the printed card."""

from typing import NamedTuple

from scorekeeper.rules import cards, melds
from scorekeeper.rules.cards import LAST_TRICK_POINTS, Rank
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.seating import MOST_IN_TALON, PLAYER_COUNTS, Seating
from scorekeeper.rules.verdicts import Ground, Verdict

from .house_rules import rule_words
from .names import meld_name, rank_name, run_name, suit_name
from .voice import _, later


class Rule(NamedTuple):
    text: str
    # The house rule that chooses this text. Without one, it is in the written rules.
    setting: str | None = None


# A section's rules, by their anchors on the rules page.
Rules = dict[str, Rule]


class Section(NamedTuple):
    title: str
    rules: Rules


# Each with its title, and the anchors of its rules in their order.
_SECTIONS = {
    "cards": (later("The cards"), "aim words"),
    "deal": (later("The deal"), "forehand cut upcard two three four"),
    "bidding": (later("Bidding"), "take second-round overcall exchange"),
    "melds": (
        later("Melds"),
        "run bela shared-card two-contests rivals longer equal-runs fours no-trick",
    ),
    "play": (later("The play"), "lead follow overtrump trick revoke"),
    "scoring": (later("Scoring"), "count bukas tie bad-points no-sum sum talon end winner"),
    "tally": (later("The tally"), "marks numerals"),
}
_SENTENCES = {
    "aim": later(
        "Two to four play, each for themselves, and score for the cards won in tricks and for "
        "melds. The %(cards)s cards hold %(points)s points."
    ),
    "words": later("The felső is also called filkó, and trumps are adu or tronf."),
    "forehand": later(
        "Play runs counter-clockwise. The forehand, on the dealer's right, is first to bid, "
        "declare, lead and count, and deals next."
    ),
    "cut": later(
        "The player on the dealer's left cuts, and cards come in threes; or knocks (ráüt), "
        "and they come in sixes. The last three of a hand stay face down until trumps are "
        "settled."
    ),
    "upcard": later(
        "One card, the upcard, is turned to propose trumps. The cards left over lie face up "
        "on it, with only the top one showing: together they are the talon."
    ),
    "two": later(
        "Two players get %(size)s cards each, and the talon of %(talon)s is out of play. The "
        "written rules deal to two in fours, but fours and a last three do not make %(size)s. "
        "Deal until each has %(size)s: how the cards are given out changes no score."
    ),
    "three": later(
        "Three players get %(size)s cards each, and the talon of %(talon)s is out of play."
    ),
    "four": later(
        "Of four players the dealer sits out, and the others get %(size)s cards each. The "
        "dealer counts the talon of %(talon)s, which holds at most %(most)s points."
    ),
    "take": later(
        "In turn, each player takes the upcard's suit as trumps or passes. The first to take "
        "is the taker."
    ),
    "second-round": later(
        "If all pass, each has one more turn to name another suit, and the last to name one "
        "is the taker. If all pass again, nobody scores and the next dealer deals."
    ),
    "overcall": later(
        "Once a suit is named, whoever has not yet had the second turn may overcall (rontás) "
        "with a stronger one; weakest first, they are %(suits)s. The upcard's suit can never "
        "be named after the first round."
    ),
    "exchange": later(
        "If the upcard's suit was taken, whoever holds the %(seven)s of trumps may exchange "
        "it for the upcard. After any other suit is chosen, nobody may exchange."
    ),
    "run": later(
        "A run is all the touching cards of one suit: a terc has three, a kvart four, then "
        "come kvint, sect, sept and opt. It is named top card first: %(example)s. Vannak is "
        "four of a kind. Only declared melds take part."
    ),
    "bela": later("The Béla is the %(king)s and %(over)s of trumps, and always counts."),
    "shared-card": later("One card may serve in a run, a four and the Béla at once."),
    "two-contests": later(
        "Runs compete only with runs, and fours only with fours, so a meld with no rival of "
        "its kind counts."
    ),
    "longer": later(
        "The longer run is stronger; then the one with the higher top card; then the one in trumps."
    ),
    "equal-runs": later(
        "Two equal runs outside trumps are both void, and still void any weaker one."
    ),
    "no-trick": later("A valid meld counts even if its owner wins no trick."),
    "lead": later("The forehand leads, and whoever wins a trick leads next."),
    "follow": later("Follow suit; if you cannot, play a trump; if you cannot, play anything."),
    "trick": later(
        "The highest trump wins the trick, or else the highest card of the suit led. From the "
        "top, trumps rank %(trumps)s, and other suits %(others)s."
    ),
    "revoke": later("What a wrong card costs is up to the table."),
    "count": later(
        "Your count (fogás) is the card points that you won, your valid melds, and %(last)s "
        "for the last trick. Everyone writes their own count, unless the taker has failed."
    ),
    "bukas": later("If anyone counts more than the taker, the taker has failed (bukás)."),
    "no-sum": later("With the talon out of play, the counts have no fixed sum."),
    "sum": later("With four players the counts add up to %(sum)s, plus melds."),
    "marks": later(
        "Counts are written in marks, hundreds first. A mark is never erased, but a later "
        "stroke can complete it, as the key shows. Bad points, and amounts too small for a "
        "mark, are written as numerals."
    ),
}
# The rules that a house rule decides. Most are simply its sentence.
_SETTINGS = {
    "two": "two_player_hand",
    "rivals": "lesser_melds",
    "fours": "four_order",
    "overtrump": "must_overtrump",
    "tie": "tied_taker",
    "bad-points": "failed_taker",
    "talon": "dealer_talon",
    "numerals": "tally",
}
# The rules that hold only for some numbers of players.
_PLAYERS = {"two": (2,), "three": (3,), "four": (4,), "no-sum": (2, 3), "sum": (4,), "talon": (4,)}

# What tables quarrel about, with the rules that answer it.
QUARRELS = {
    later("Whose meld counts?"): ("rivals", "longer"),
    later("Does a meld count without a trick?"): ("no-trick",),
    later("Who may exchange the %(seven)s?"): ("exchange",),
    later("Who may overcall (rontás)?"): ("overcall",),
    later("Which card may be played?"): ("follow", "overtrump"),
    later("Who wins the trick?"): ("trick",),
    later("What if the counts are equal?"): ("tie", "bukas"),
    later("Who has won?"): ("end", "winner"),
}

_DECIDING = {
    Ground.ALWAYS: "bela",
    Ground.UNOPPOSED: "two-contests",
    Ground.LENGTH: "longer",
    Ground.TOP: "longer",
    Ground.TRUMPS: "longer",
    Ground.ANY_DETAILS: "longer",
    Ground.WAITING: "longer",
    Ground.EQUAL: "equal-runs",
    Ground.NO_WEAKER: "equal-runs",
    Ground.FOUR_ORDER: "fours",
    Ground.AS_MANY_POINTS: "fours",
    Ground.WITH_WINNER: "rivals",
}


def rulebook(rules: HouseRules, players: int | None = None) -> dict[str, Section]:
    """The sections by their anchors. With `players`, without what concerns other numbers."""
    every = _every_rule(rules)
    left_out = {key for key, counts in _PLAYERS.items() if players and players not in counts}
    return {
        anchor: Section(_(title), {key: every[key] for key in keys.split() if key not in left_out})
        for anchor, (title, keys) in _SECTIONS.items()
    }


def quarrels(rules: HouseRules) -> list[Section]:
    every = _every_rule(rules)
    return [
        Section(_(question, seven=rank_name(Rank.SEVEN)), {key: every[key] for key in keys})
        for question, keys in QUARRELS.items()
    ]


def deciding_rule(verdict: Verdict, rules: HouseRules) -> Rule:
    return _every_rule(rules)[_DECIDING[verdict.ground]]


def meld_values() -> list[tuple[str, int]]:
    """The melds' names, grouped by their points."""
    runs: dict[int, list[str]] = {}
    for length, points in melds.RUN_POINTS.items():
        runs.setdefault(points, []).append(run_name(length))
    fours: dict[int, list[str]] = {}
    for rank, points in sorted(melds.FOUR_POINTS.items(), key=lambda four: four[1]):
        fours.setdefault(points, []).append(rank_name(rank))
    return [
        *((", ".join(names), points) for points, names in runs.items()),
        *(
            (_("four: %(ranks)s", ranks=", ".join(ranks)), points)
            for points, ranks in fours.items()
        ),
        ("Béla", melds.BELA_POINTS),
    ]


def _every_rule(rules: HouseRules) -> Rules:
    figures = _figures()
    texts = {key: rule_words(name).choices[getattr(rules, name)] for key, name in _SETTINGS.items()}
    for key, sentence in _SENTENCES.items():
        seating = Seating(max(_PLAYERS.get(key, PLAYER_COUNTS)), 0)
        size, talon = seating.hand_size(rules), seating.talon_size(rules)
        texts[key] = _(sentence, size=size, talon=talon, **figures)
    if rules.four_order != "points":
        ranks = _listed(melds.FOUR_ORDERS[rules.four_order])
        texts["fours"] = _("Fours, strongest first: %(ranks)s.", ranks=ranks)
    return {key: Rule(text, _SETTINGS.get(key)) for key, text in texts.items()} | _ending(rules)


def _figures() -> dict[str, object]:
    """What the sentences quote from the rules, so that they cannot differ from them."""
    return {
        **{rank.name.lower(): rank_name(rank) for rank in Rank},
        "cards": len(cards.DECK),
        "points": cards.DECK_POINTS,
        "last": LAST_TRICK_POINTS,
        "sum": cards.DECK_POINTS + LAST_TRICK_POINTS,
        "most": MOST_IN_TALON,
        "suits": ", ".join(map(suit_name, cards.SUITS)),
        "trumps": _listed(cards.TRUMP_ORDER),
        "others": _listed(cards.PLAIN_ORDER),
        "example": meld_name(melds.Run(0, min(melds.RUN_POINTS), Rank.ACE)),
    }


def _listed(ranks: tuple[Rank, ...]) -> str:
    return ", ".join(map(rank_name, ranks))


def _ending(rules: HouseRules) -> Rules:
    if rules.most_deals is None:
        end = later("The game ends with the first deal after which a total is %(target)s or more.")
    elif rules.has_target:
        end = later(
            "The game ends with the first deal after which a total is %(target)s or more, or at "
            "the latest with deal %(number)s, redeals included."
        )
    else:
        end = later("The game ends with deal %(number)s, redeals included.")
    if rules.has_target and rules.several_out == "counting_order":
        winner = _(
            "Of those who reached the target, the first to count wins, from the forehand on; if "
            "nobody did, the highest total wins."
        )
    else:
        winner = _(
            "The highest total then wins, and of equal totals the first to count, from the "
            "forehand on."
        )
    as_written = rules.most_deals is None and rules.target == HouseRules().target
    ending = _(end, target=rules.target, number=rules.most_deals)
    return {
        "end": Rule(ending, None if as_written else "target"),
        "winner": Rule(winner, "several_out"),
    }
