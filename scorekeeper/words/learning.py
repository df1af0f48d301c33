"""Words for a newcomer: one deal step by step, and what may be done with a hand."""

from scorekeeper.rules.cards import DECK_POINTS, LAST_TRICK_POINTS, Suit
from scorekeeper.rules.dealing import FACE_DOWN, PACKET_AFTER_CUT, packet_after_knock
from scorekeeper.rules.errors import BadPlay
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.learning import Holding
from scorekeeper.rules.scoring import Outcome
from scorekeeper.rules.seating import MOST_IN_TALON, Seating

from .house_rules import rule_words
from .names import card_name, signed, suit_name
from .rulebook import Section, rulebook
from .voice import _

EXAMPLE_NAMES = ("Anna", "Laci", "Éva", "Pál")


def packets(seating: Seating, rules: HouseRules) -> str:
    return _(
        "After a knock the cards come %(knock)s at a time, after a cut %(cut)s at a time. "
        "A hand has %(size)s cards, and its last %(down)s stay face down until trumps are settled.",
        knock=packet_after_knock(seating.players),
        cut=PACKET_AFTER_CUT,
        size=seating.hand_size(rules),
        down=FACE_DOWN,
    )


def talon(seating: Seating, rules: HouseRules) -> str:
    sentence = _(
        "One card, the upcard, is turned to propose trumps. The cards left over lie face up on "
        "it, and only the top one shows. These %(size)s are the talon.",
        size=seating.talon_size(rules),
    )
    if seating.sitting_out is None:
        return f"{sentence} " + _("It is out of play.")
    return f"{sentence} " + _(
        "The dealer sits out and counts it at the end: at most %(most)s points.", most=MOST_IN_TALON
    )


def rulebook_for(seating: Seating, rules: HouseRules) -> dict[str, Section]:
    """The rulebook without what concerns other numbers of players."""
    sections = rulebook(rules)
    dealers_talon = rule_words("dealer_talon").choices[rules.dealer_talon]
    if seating.sitting_out is None:
        least, most = (points + LAST_TRICK_POINTS for points in seating.points_in_play(rules))
        sums = _("The counts add up to %(least)s–%(most)s, plus melds.", least=least, most=most)
    else:
        whole = DECK_POINTS + LAST_TRICK_POINTS
        sums = _("The counts add up to %(sum)s, plus melds.", sum=whole) + f" {dealers_talon}"
    scoring = sections["scoring"].paragraphs
    scoring[:] = (sums if dealers_talon in paragraph else paragraph for paragraph in scoring)
    sections["deal"].paragraphs[1:] = [
        _("The player on the left of the dealer knocks (ráüt) or cuts.")
        + f" {packets(seating, rules)}",
        talon(seating, rules),
    ]
    return sections


def failure_sentence(failure: Outcome) -> str:
    """The taker has the first seat."""
    taker, *others = failure.counts
    return _(
        "Example: the taker counts %(taker)s, against %(others)s. The totals change by %(scores)s.",
        taker=taker,
        others=", ".join(map(str, others)),
        scores=", ".join(map(signed, failure.scores)),
    )


def impossible(holding: Holding) -> str | None:
    """Why these cards cannot lie like this."""
    if card := holding.in_two_places:
        return _("The %(card)s can be in one place only.", card=card_name(card))
    if len(holding.hand) > holding.hand_size:
        return _(
            "That is %(found)s cards, but a hand has at most %(most)s. Tap a card to take it out.",
            found=len(holding.hand),
            most=holding.hand_size,
        )
    if len(holding.on_the_table) > holding.most_on_the_table:
        return _(
            "Too many cards on the table: at most %(most)s can fall before yours.",
            most=holding.most_on_the_table,
        )
    return None


def why_playable(holding: Holding, trump: Suit) -> str:
    if not holding.on_the_table:
        return _("If you lead, you may play any card.")
    led = suit_name(holding.on_the_table[0].suit)
    duties = holding.duties(trump)
    if BadPlay.MUST_FOLLOW in duties:
        reason = _("The suit led is %(suit)s, and you have some: you must follow suit.", suit=led)
    elif BadPlay.MUST_TRUMP in duties:
        reason = _("The suit led is %(suit)s, and you have none: you must play a trump.", suit=led)
    else:
        reason = _("You cannot follow suit and have no trump, so you may play any card.")
    if BadPlay.MUST_OVERTRUMP in duties:
        return f"{reason} {rule_words('must_overtrump').choices[True]}"
    return reason
