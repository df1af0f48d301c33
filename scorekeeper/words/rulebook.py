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
    counts = [Seating(count, 0) for count in PLAYER_COUNTS if players in (None, count)]
    return {
        "cards": Section(_("The cards"), _cards()),
        "deal": Section(_("The deal"), _deal(rules, counts)),
        "bidding": Section(_("Bidding"), _bidding()),
        "melds": Section(_("Melds"), _melds(rules)),
        "play": Section(_("The play"), _play(rules)),
        "scoring": Section(_("Scoring"), _scoring(rules, counts) | _ending(rules)),
        "tally": Section(_("The tally"), _tally(rules)),
    }


def quarrels(rules: HouseRules) -> list[Section]:
    every = _every_rule(rules)
    return [
        Section(_(question, seven=rank_name(Rank.SEVEN)), {key: every[key] for key in keys})
        for question, keys in QUARRELS.items()
    ]


def deciding_rule(verdict: Verdict, rules: HouseRules) -> Rule:
    return _melds(rules)[_DECIDING[verdict.ground]]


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
    return {key: rule for part in rulebook(rules).values() for key, rule in part.rules.items()}


def _written(message: str, **values: object) -> Rule:
    """The message may name any rank, as in %(ace)s."""
    return Rule(_(message, **values, **{rank.name.lower(): rank_name(rank) for rank in Rank}))


def _chosen(rules: HouseRules, key: str) -> Rule:
    return Rule(rule_words(key).choices[getattr(rules, key)], key)


def _listed(ranks: tuple[Rank, ...]) -> str:
    return ", ".join(map(rank_name, ranks))


def _cards() -> Rules:
    aim = later(
        "Two to four play, each for themselves, and score for the cards won in tricks and for "
        "melds. The %(cards)s cards hold %(points)s points."
    )
    words = later("The felső is also called filkó, and trumps are adu or tronf.")
    return {
        "aim": _written(aim, cards=len(cards.DECK), points=cards.DECK_POINTS),
        "words": _written(words),
    }


def _deal(rules: HouseRules, seatings: list[Seating]) -> Rules:
    forehand = later(
        "Play runs counter-clockwise. The forehand, on the dealer's right, is first to bid, "
        "declare, lead and count, and deals next."
    )
    cut = later(
        "The player on the dealer's left cuts, and cards come in threes; or knocks (ráüt), and "
        "they come in sixes. The last three of a hand stay face down until trumps are settled."
    )
    upcard = later(
        "One card, the upcard, is turned to propose trumps. The cards left over lie face up on "
        "it, with only the top one showing: together they are the talon."
    )
    found = {"forehand": _written(forehand), "cut": _written(cut), "upcard": _written(upcard)}
    for seating in seatings:
        found |= _hands(rules, seating)
    return found


def _hands(rules: HouseRules, seating: Seating) -> Rules:
    sizes = {"size": seating.hand_size(rules), "talon": seating.talon_size(rules)}
    if seating.sitting_out is not None:
        four = later(
            "Of four players the dealer sits out, and the others get %(size)s cards each. The "
            "dealer counts the talon of %(talon)s, which holds at most %(most)s points."
        )
        return {"four": _written(four, most=MOST_IN_TALON, **sizes)}
    if seating.players > min(PLAYER_COUNTS):
        three = later(
            "Three players get %(size)s cards each, and the talon of %(talon)s is out of play."
        )
        return {"three": _written(three, **sizes)}
    two = _(
        "Two players get %(size)s cards each, and the talon of %(talon)s is out of play. The "
        "written rules deal to two in fours, but fours and a last three do not make %(size)s. "
        "Deal until each has %(size)s: how the cards are given out changes no score.",
        **sizes,
    )
    return {"two": Rule(two, "two_player_hand")}


def _bidding() -> Rules:
    take = later(
        "In turn, each player takes the upcard's suit as trumps or passes. The first to take is "
        "the taker."
    )
    second_round = later(
        "If all pass, each has one more turn to name another suit, and the last to name one is "
        "the taker. If all pass again, nobody scores and the next dealer deals."
    )
    overcall = later(
        "Once a suit is named, whoever has not yet had the second turn may overcall (rontás) with "
        "a stronger one; weakest first, they are %(suits)s. The upcard's suit can never be named "
        "after the first round."
    )
    exchange = later(
        "If the upcard's suit was taken, whoever holds the %(seven)s of trumps may exchange it "
        "for the upcard. After any other suit is chosen, nobody may exchange."
    )
    return {
        "take": _written(take),
        "second-round": _written(second_round),
        "overcall": _written(overcall, suits=", ".join(map(suit_name, cards.SUITS))),
        "exchange": _written(exchange),
    }


def _melds(rules: HouseRules) -> Rules:
    run = later(
        "A run is all the touching cards of one suit: a terc has three, a kvart four, then come "
        "kvint, sect, sept and opt. It is named top card first: %(example)s. Vannak is four of a "
        "kind. Only declared melds take part."
    )
    bela = later("The Béla is the %(king)s and %(over)s of trumps, and always counts.")
    two_contests = later(
        "Runs compete only with runs, and fours only with fours, so a meld with no rival of its "
        "kind counts."
    )
    longer = later(
        "The longer run is stronger; then the one with the higher top card; then the one in trumps."
    )
    equal = later("Two equal runs outside trumps are both void, and still void any weaker one.")
    example = meld_name(melds.Run(0, min(melds.RUN_POINTS), Rank.ACE))
    return {
        "run": _written(run, example=example),
        "bela": _written(bela),
        "shared-card": _written(later("One card may serve in a run, a four and the Béla at once.")),
        "two-contests": _written(two_contests),
        "rivals": _chosen(rules, "lesser_melds"),
        "longer": _written(longer),
        "equal-runs": _written(equal),
        "fours": _fours(rules),
        "no-trick": _written(later("A valid meld counts even if its owner wins no trick.")),
    }


def _fours(rules: HouseRules) -> Rule:
    if rules.four_order == "points":
        return _chosen(rules, "four_order")
    ranks = _listed(melds.FOUR_ORDERS[rules.four_order])
    return Rule(_("Fours, strongest first: %(ranks)s.", ranks=ranks), "four_order")


def _play(rules: HouseRules) -> Rules:
    lead = later("The forehand leads, and whoever wins a trick leads next.")
    follow = later("Follow suit; if you cannot, play a trump; if you cannot, play anything.")
    trick = later(
        "The highest trump wins the trick, or else the highest card of the suit led. From the top, "
        "trumps rank %(trumps)s, and other suits %(others)s."
    )
    return {
        "lead": _written(lead),
        "follow": _written(follow),
        "overtrump": _chosen(rules, "must_overtrump"),
        "trick": _written(
            trick, trumps=_listed(cards.TRUMP_ORDER), others=_listed(cards.PLAIN_ORDER)
        ),
        "revoke": _written(later("What a wrong card costs is up to the table.")),
    }


def _scoring(rules: HouseRules, seatings: list[Seating]) -> Rules:
    count = later(
        "Your count (fogás) is the card points that you won, your valid melds, and %(last)s for "
        "the last trick. Everyone writes their own count, unless the taker has failed."
    )
    failed = later("If anyone counts more than the taker, the taker has failed (bukás).")
    found = {
        "count": _written(count, last=LAST_TRICK_POINTS),
        "bukas": _written(failed),
        "tie": _chosen(rules, "tied_taker"),
        "bad-points": _chosen(rules, "failed_taker"),
    }
    if any(seating.sitting_out is None for seating in seatings):
        varies = later("With the talon out of play, the counts have no fixed sum.")
        found["no-sum"] = _written(varies)
    if any(seating.sitting_out is not None for seating in seatings):
        fixed = later("With four players the counts add up to %(sum)s, plus melds.")
        found["sum"] = _written(fixed, sum=cards.DECK_POINTS + LAST_TRICK_POINTS)
        found["talon"] = _chosen(rules, "dealer_talon")
    return found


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


def _tally(rules: HouseRules) -> Rules:
    marks = later(
        "Counts are written in marks, hundreds first. A mark is never erased, but a later "
        "stroke can complete it, as the key shows. Bad points, and amounts too small for a "
        "mark, are written as numerals."
    )
    return {"marks": _written(marks), "numerals": _chosen(rules, "tally")}
