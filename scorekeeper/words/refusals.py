"""The one place where a refusal becomes a sentence."""

from scorekeeper.record.decoding import Json
from scorekeeper.rules.errors import Refusal

from .names import card_name, game_name, meld_in_a_sentence, rank_name, suit_name
from .voice import _

_SECTIONS = {
    "bad_bid": "bidding",
    "bad_exchange": "exchange",
    "bad_hand": "deal",
    "bad_play": "follow",
    "bad_meld": "run",
    "meld_undecided": "longer",
    "bad_count": "scoring",
}


def cause(refusal: Refusal) -> str:
    """What is wrong, without saying in which deal."""

    def name(seat: int | None) -> str:
        return "" if seat is None else refusal.players[seat]

    melds = [f"{meld_in_a_sentence(meld)} ({name(meld.player)})" for meld in refusal.melds]
    if len(melds) > 1:
        melds = [_("%(some)s and %(last)s", some=", ".join(melds[:-1]), last=melds[-1])]
    return _(
        refusal.fault.value,
        name=name(refusal.seat),
        other=name(refusal.other_seat),
        card=refusal.card and card_name(refusal.card),
        right_card=refusal.right_card and card_name(refusal.right_card),
        suit=refusal.suit and suit_name(refusal.suit),
        rank=refusal.rank and rank_name(refusal.rank),
        melds="".join(melds),
        trick=refusal.trick,
        found=refusal.found,
        expected=refusal.expected,
        gap=refusal.gap,
        key=refusal.key,
    )


def explain(refusal: Refusal, *, on_sheet: bool = False) -> str:
    """A deal is named by its position, as in a file, unless the reader has the sheet."""
    sentence = cause(refusal)
    if refusal.deal is not None:
        number = (on_sheet and refusal.deal_number) or refusal.deal
        sentence = f"{_('Deal %(number)s', number=number)}: {sentence}"
    if refusal.game is not None:
        sentence = f"{game_name(refusal.game)}: {sentence}"
    return sentence


def error_report(refusal: Refusal) -> Json:
    return {"error": {"code": refusal.code, "deal": refusal.deal, "message": explain(refusal)}}


def rules_section(refusal: Refusal) -> str | None:
    """The anchor of the rule, or of the section of the rules, that the refusal applies."""
    return _SECTIONS.get(refusal.code)
