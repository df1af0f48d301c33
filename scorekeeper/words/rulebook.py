"""The rules in words, for the rules page and the printed card. Figures come from the rules."""

from typing import NamedTuple

from scorekeeper.rules.cards import DECK, DECK_POINTS, LAST_TRICK_POINTS, SUITS, Rank
from scorekeeper.rules.house_rules import CHOICES, HouseRules
from scorekeeper.rules.melds import BELA_POINTS, FOUR_ORDERS, FOUR_POINTS, RUN_POINTS, Run
from scorekeeper.rules.seating import MOST_IN_TALON, Seating

from .house_rules import length_of_game, rule_words
from .names import meld_name, rank_name, run_name, suit_name
from .voice import _


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


class MeldValue(NamedTuple):
    name: str
    points: int


def meld_values() -> list[MeldValue]:
    lengths: dict[int, list[int]] = {}
    for length, points in RUN_POINTS.items():
        lengths.setdefault(points, []).append(length)
    fours: dict[int, list[str]] = {}
    for rank, points in sorted(FOUR_POINTS.items(), key=lambda four: four[1]):
        fours.setdefault(points, []).append(rank_name(rank))
    return [
        *(MeldValue(", ".join(map(run_name, some)), points) for points, some in lengths.items()),
        *(MeldValue(_("four: %(ranks)s", ranks=", ".join(r)), p) for p, r in fours.items()),
        MeldValue("Béla", BELA_POINTS),
    ]


def rulebook(rules: HouseRules) -> dict[str, Section]:
    """The sections by their anchors, as they read under these house rules."""
    house = {key: rule_words(key).choices[getattr(rules, key)] for key in CHOICES}
    return {
        "cards": Section(_("The cards"), _cards()),
        "deal": Section(_("The deal"), _deal(rules)),
        "bidding": Section(_("Bidding"), _bidding()),
        "melds": Section(_("Melds"), [*_melds(rules), house["lesser_melds"]]),
        "play": Section(_("The play"), [_play(), house["must_overtrump"]]),
        "scoring": Section(_("Scoring"), _scoring(rules, house)),
        "tally": Section(_("The tally"), [_tally(), house["tally"]]),
    }


def _cards() -> list[str]:
    return [
        _(
            "Two to four play, each for themselves, with %(cards)s cards. The deck holds "
            "%(points)s points, and the last trick is worth %(last)s more. The %(over)s is also "
            "called filkó, and trumps are adu or tronf.",
            over=rank_name(Rank.OVER),
            cards=len(DECK),
            points=DECK_POINTS,
            last=LAST_TRICK_POINTS,
        )
    ]


def _deal(rules: HouseRules) -> list[str]:
    two, three = Seating(2, 0), Seating(3, 0)
    return [
        _(
            "Play runs counter-clockwise. The forehand, on the dealer's right, is first to bid, "
            "declare, lead and count, and deals next."
        ),
        _(
            "The player on the dealer's left cuts, and cards come in threes; or knocks (ráüt), and "
            "they come in sixes (fours for two players). Two players get %(two)s cards each, "
            "three get %(three)s. The last three stay face down until trumps are settled.",
            two=two.hand_size(rules),
            three=three.hand_size(rules),
        ),
        _(
            "One card, the upcard, is turned to propose trumps. The cards left over lie on it: "
            "together they are the talon. Of four players the dealer sits out, and counts the "
            "talon, which holds at most %(most)s points.",
            most=MOST_IN_TALON,
        ),
    ]


def _bidding() -> list[str]:
    return [
        _(
            "In turn, each player takes the upcard's suit as trumps or passes. The first to take "
            "is the taker, and whoever holds the %(seven)s of trumps may exchange it for the "
            "upcard.",
            seven=rank_name(Rank.SEVEN),
        ),
        _(
            "If all pass, each has one more turn to name another suit. Those still to speak may "
            "overcall (rontás) with a stronger one, and the last to name a suit takes. Weakest "
            "first: %(suits)s. If all pass again, nobody scores and the next dealer deals.",
            suits=", ".join(map(suit_name, SUITS)),
        ),
    ]


def _melds(rules: HouseRules) -> list[str]:
    return [
        _(
            "A run is all the touching cards of one suit: a terc has three, a kvart four, a "
            "kvint five, then come sect, sept and opt (or szext, szept and okt). It is named top "
            "card first: %(example)s. Vannak is four of a kind. The Béla is the %(king)s and "
            "%(over)s of trumps, and always counts. Only declared melds take part.",
            example=meld_name(Run(0, min(RUN_POINTS), Rank.ACE)),
            king=rank_name(Rank.KING),
            over=rank_name(Rank.OVER),
        ),
        _(
            "Runs compete only with runs, and fours only with fours. One card may serve in a run, "
            "a four and the Béla at once."
        ),
        _(
            "The longer run is stronger; then the one with the higher top card; then the one in "
            "trumps. Two equal runs outside trumps are both void, and still void any weaker one."
        ),
        _fours(rules),
    ]


def _fours(rules: HouseRules) -> str:
    if rules.four_order == "points":
        return rule_words("four_order").choices["points"]
    ranks = ", ".join(map(rank_name, FOUR_ORDERS[rules.four_order]))
    return _("Fours, strongest first: %(ranks)s.", ranks=ranks)


def _play() -> str:
    return _(
        "The forehand leads, and whoever wins a trick leads next. Follow suit; if you cannot, "
        "play a trump; if you cannot, play anything. The highest trump wins the trick, or else "
        "the highest card of the suit led. What a wrong card costs is up to the table."
    )


def _scoring(rules: HouseRules, house: dict[str, str]) -> list[str]:
    if rules.tied_taker == "fails":
        made = _("If the taker counts more than anyone else, all write their counts.")
        failed = _("If anyone counts as much or more, the taker has failed and gets bad points.")
    else:
        made = _("If nobody counts more than the taker, all write their counts.")
        made += f" {house['tied_taker']}"
        failed = _("If anyone counts more, the taker has failed and gets bad points.")
    return [
        _(
            "Your count (fogás) is the card points that you won, your valid melds, and %(last)s "
            "for the last trick.",
            last=LAST_TRICK_POINTS,
        )
        + f" {made}",
        f"{failed} {house['failed_taker']} " + _("The others write their counts."),
        _(
            "With four players the counts add up to %(sum)s, plus melds.",
            sum=DECK_POINTS + LAST_TRICK_POINTS,
        )
        + f" {house['dealer_talon']} "
        + _("With fewer, the talon is out of play, so the sum varies."),
        " ".join([*_ending(rules, house), _("Of equal totals, the first to count wins.")]),
    ]


def _ending(rules: HouseRules, house: dict[str, str]) -> list[str]:
    if rules.most_deals is None:
        reached = _("The game ends once a total is %(target)s or more.", target=rules.target)
        return [reached, house["several_out"]]
    return [
        length_of_game(rules),
        *([house["several_out"]] if rules.has_target else []),
        _("A redeal counts as a deal. After the last deal, the highest total wins."),
    ]


def _tally() -> str:
    return _(
        "Counts are written in marks, hundreds first. A mark is never erased, but a later "
        "stroke can complete it, as the key shows. Bad points, and amounts too small for a "
        "mark, are written as numerals."
    )
