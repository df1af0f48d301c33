"""The rules' values, written as a record."""

from scorekeeper.rules.deal import Adjustment, CardPoints, Counts, Deal, Played, Redeal, Tricks
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import CHOICES, NUMBERS, HouseRules
from scorekeeper.rules.melds import Bela, Four, Meld, Run

from .decoding import Json
from .notation import write_cards
from .reading import FORMAT, VERSION, Record


def _without_nulls(found: Json) -> Json:
    return {key: value for key, value in found.items() if value is not None}


def write_record(record: Record) -> Json:
    about = {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "started": record.started and record.started.isoformat(),
        "note": record.note,
        "follows": record.follows,
        "continues": record.continues,
    }
    return _without_nulls(about) | write_game(record.game)


def write_game(game: Game) -> Json:
    return {
        "players": list(game.players),
        "first_dealer": game.first_dealer,
        "rules": write_rules(game.rules),
        "deals": [write_deal(deal) for deal in game.deals],
    }


def write_rules(rules: HouseRules) -> Json:
    return _without_nulls({key: getattr(rules, key) for key in (*NUMBERS, *CHOICES)})


def write_meld(meld: Meld) -> Json:
    match meld:
        case Run():
            run = {"kind": "run", "length": meld.length, "top": meld.top, "suit": meld.suit}
            return _without_nulls({"player": meld.player, **run})
        case Four():
            return {"player": meld.player, "kind": "four", "rank": meld.rank}
        case Bela():
            return {"player": meld.player, "kind": "bela"}


def write_deal(deal: Deal) -> Json:
    found: Json = {"id": deal.id, "dealer": deal.dealer}
    if isinstance(deal, Adjustment):
        found["adjust"] = list(deal.amounts)
        found["ends"] = deal.ends or None
        found["carried"] = deal.carried or None
    elif deal.upcard:
        found["upcard"] = str(deal.upcard)
        found["bids"] = None if deal.bids is None else list(deal.bids)
    if isinstance(deal, Redeal):
        found["redeal"] = True
    elif isinstance(deal, Played):
        found |= _write_played(deal)
    found["note"] = deal.note
    return _without_nulls(found)


def _write_played(deal: Played) -> Json:
    found: Json = {"taker": deal.taker, "trump": deal.trump, "exchange": deal.exchange}
    if deal.hands is not None:
        found["hands"] = [hand and write_cards(hand) for hand in deal.hands]
    if deal.melds is not None:
        found["melds"] = [write_meld(meld) for meld in deal.melds]
    match deal.result:
        case Counts(counts):
            found["counts"] = list(counts)
        case CardPoints(points, last_trick):
            found |= {"card_points": list(points), "last_trick": last_trick}
        case Tricks(tricks):
            found["tricks"] = [write_cards(trick) for trick in tricks]
    found["unchecked"] = deal.unchecked or None
    return found
