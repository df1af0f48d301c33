"""Words for a newcomer: an example, and what may be done with a hand."""

from scorekeeper.rules.cards import Suit
from scorekeeper.rules.errors import BadPlay
from scorekeeper.rules.learning import Holding
from scorekeeper.rules.scoring import Outcome

from .house_rules import rule_words
from .names import card_name, signed, suit_name
from .voice import _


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
