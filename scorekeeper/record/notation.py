"""How cards, suits, bids and sums are typed."""

import re
from collections.abc import Iterable

from scorekeeper.rules.bidding import Bid, Call
from scorekeeper.rules.cards import DECK, RANKS, SUITS, Card, Cards, Rank, Suit
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.melds import RUN_POINTS, Bela, Four, Meld, Run, SuitRole

from .faults import BadRecord
from .text import fold, quoted
from .values import TRUMP_WORDS, read_within, read_word

_SUIT_SPELLINGS = ("a makk ♣", "l zold ♠", "b tok ♦", "h piros ♥")
_RANK_SPELLINGS = ("vii", "viii", "ix", "10", "also", "felso filko", "kiraly", "asz")

_SUITS = {
    word: suit
    for suit, spellings in zip(SUITS, _SUIT_SPELLINGS, strict=True)
    for word in (suit.value, *spellings.split())
}
_RANKS = {
    word: rank
    for rank, spellings in zip(RANKS, _RANK_SPELLINGS, strict=True)
    for word in (rank.lower(), *spellings.split())
}
_RUN_SUITS: dict[str, Suit | SuitRole] = {
    **_SUITS,
    **dict.fromkeys(("plain", "nem_adu"), SuitRole.PLAIN),
    **dict.fromkeys(("trump", "trumps", *TRUMP_WORDS), SuitRole.TRUMP),
}
_BIDS: dict[str, Bid] = {
    **dict.fromkeys(("pass", "passz", "passzol"), Call.PASS),
    **dict.fromkeys(("take", "felvesz"), Call.TAKE),
    **_SUITS,
}
_CARDS = {r + s: Card(rank, suit) for r, rank in _RANKS.items() for s, suit in _SUITS.items()}
_SUM = re.compile(r"\+?\d{1,9}(\+\d{1,9}){0,40}\+?")


def read_suit(value: object, key: str) -> Suit:
    return read_word(value, key, _SUITS)


def read_run_suit(value: object, key: str) -> Suit | SuitRole:
    return read_word(value, key, _RUN_SUITS)


def read_rank(value: object, key: str) -> Rank:
    return read_word(value, key, _RANKS)


def read_bid(value: object, key: str) -> Bid:
    return read_word(value, key, _BIDS)


def read_card(value: object, key: str) -> Card:
    if isinstance(value, str) and (card := _CARDS.get(fold(value))):
        return card
    raise Refusal(BadRecord.NOT_A_CARD, key=key, found=quoted(value))


def read_cards(value: object, key: str) -> Cards:
    codes = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(codes, list):
        raise Refusal(BadRecord.NOT_A_CARD, key=key, found=quoted(value))
    return tuple(read_card(code, key) for code in codes[: 2 * len(DECK)])


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read_meld_code(code: str, player: int) -> Meld:
    """`run.3`, `run.3.O.hearts`, `run.3..plain`, `four.X` or `bela`: fit for an address."""
    match [*code.split("."), "", ""]:
        case ["run", length, top, suit, *_]:
            return Run(
                player,
                read_within(length, "length", range(min(RUN_POINTS), max(RUN_POINTS) + 1)),
                read_rank(top, "top") if top else None,
                read_run_suit(suit, "suit") if suit else None,
            )
        case ["four", rank, *_]:
            return Four(player, read_rank(rank, "rank"))
        case ["bela", *_]:
            return Bela(player)
    raise Refusal(
        BadRecord.NOT_A_CHOICE, key="kind", found=quoted(code), expected="run, four, bela"
    )


def meld_code(meld: Meld) -> str:
    if isinstance(meld, Run):
        return f"run.{meld.length}.{meld.top or ''}.{meld.suit or ''}".rstrip(".")
    return f"four.{meld.rank}" if isinstance(meld, Four) else "bela"


def read_sum(typed: str) -> int | None:
    """A number or a sum like `11+10+4`. None if it is neither: `6 0` could mean two things."""
    text = "+".join(part.strip() for part in typed.split("+"))
    return sum(map(int, re.findall(r"\d+", text))) if _SUM.fullmatch(text) else None
