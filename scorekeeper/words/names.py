"""The names of cards, melds, bids, numbers and dates."""

from datetime import date
from typing import Literal

from scorekeeper.rules.bidding import Bid, Call
from scorekeeper.rules.cards import RANKS, SUITS, Card, Rank, Suit
from scorekeeper.rules.melds import RUN_POINTS, Bela, Four, Meld, Run, SuitRole

from .voice import _, current, later, pgettext

_RANKS = {
    "hungarian": ("VII", "VIII", "IX", "X", "alsó", later("felső"), "király", "ász"),
    "french": ("7", "8", "9", "10", later("jack"), later("queen"), later("king"), later("ace")),
}
_FRENCH_INDICES = ("7", "8", "9", "10", "J", "Q", "K", "A")
_RUNS = ("terc", "kvart", "kvint", later("sect"), later("sept"), later("opt"))


def suit_name(suit: Suit) -> str:
    if current.get().deck == "french":
        names = (_("clubs"), _("spades"), _("diamonds"), pgettext("French deck", "hearts"))
    else:
        names = (_("acorns"), _("leaves"), _("bells"), _("hearts"))
    return names[SUITS.index(suit)]


def _rank_word(rank: Rank) -> str:
    return _RANKS[current.get().deck][RANKS.index(rank)]


def rank_name(rank: Rank) -> str:
    return _(_rank_word(rank))


def rank_on_card(rank: Rank) -> str:
    french = current.get().deck == "french"
    return _FRENCH_INDICES[RANKS.index(rank)] if french else rank_name(rank)


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s", rank=rank_name(card.rank), suit=suit_name(card.suit))


def run_name(length: int) -> str:
    return _(_RUNS[length - min(RUN_POINTS)])


def meld_kind(meld: Meld) -> str:
    """Its name without a run's details."""
    match meld:
        case Run():
            return run_name(meld.length)
        case Four() if current.get().deck == "french":
            return _("four %(rank)ss", rank=rank_name(meld.rank))
        case Four():
            return _("four %(rank)s", rank=rank_name(meld.rank))
        case Bela():
            return "Béla"


def _top_name(rank: Rank) -> str:
    """As it is said before a run's name."""
    spoken = {
        "IX": pgettext("top of a run", "IX"),
        "X": pgettext("top of a run", "X"),
        "9": pgettext("top of a run", "9"),
        "10": pgettext("top of a run", "10"),
    }
    return spoken.get(_rank_word(rank)) or rank_name(rank)


def meld_name(meld: Meld) -> str:
    name = meld_kind(meld)
    if not isinstance(meld, Run):
        return name
    if meld.top:
        name = f"{_top_name(meld.top)} {name}"
    match meld.suit:
        case SuitRole.TRUMP:
            return _("%(run)s in trumps", run=name)
        case SuitRole.PLAIN:
            return _("%(run)s outside trumps", run=name)
        case Suit():
            return _("%(run)s in %(suit)s", run=name, suit=suit_name(meld.suit))
    return name


def meld_in_a_sentence(meld: Meld) -> str:
    name = meld_name(meld)
    if isinstance(meld, Run):
        return _("an %(run)s", run=name) if name[0] in "aáeiou" else _("a %(run)s", run=name)
    return _("the Béla") if isinstance(meld, Bela) else name


def bid_name(bid: Bid) -> str:
    if isinstance(bid, Suit):
        return suit_name(bid)
    return _("pass") if bid is Call.PASS else _("take")


def game_name(*sheet_numbers: int) -> str:
    """A game has several sheets if the company changed on the way."""
    return _("Game %(number)s", number="+".join(map(str, sheet_numbers)))


def dotted(*parts: str) -> str:
    """Those that are not empty, as one line."""
    return " · ".join(filter(None, parts))


def number(value: int) -> str:
    """With a true minus sign, which is as wide as a digit and read aloud as one."""
    return str(value).replace("-", "\u2212")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def out_of(part: int, whole: int) -> str:
    return _("%(part)s of %(whole)s", part=part, whole=whole) if whole else "–"


def percent(part: int, whole: int) -> str:
    return f"{round(100 * part / whole)}%" if whole else "–"


def date_name(moment: date, *, with_time: bool = False) -> str:
    from babel.dates import format_date  # Slow to import, and the first page needs no date.

    language = current.get().language
    day = format_date(moment, "long", "en_GB" if language == "en" else language)
    return f"{day} {moment:%H:%M}" if with_time else day


def month_name(month: int, width: Literal["wide", "narrow"] = "wide") -> str:
    from babel.dates import get_month_names

    return str(get_month_names(width, "stand-alone", current.get().language)[month])
