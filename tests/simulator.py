"""Deals and plays legal games from a seed, with its own reading of the rules of play."""

import random
from dataclasses import dataclass

SUITS = ["acorns", "leaves", "bells", "hearts"]
RANKS = "789XUOKA"
DECK = [rank + suit[0] for suit in SUITS for rank in RANKS]
NAMES = ["Anna", "Gergő", "Csaba", "Tünde"]


def record(deals, players=3, **more):
    """A record in which the last player deals first, so that Anna leads."""
    names = NAMES[:players] if isinstance(players, int) else list(players)
    head = {"format": "terc-game", "version": 1, "players": names}
    return {**head, "first_dealer": len(names) - 1, "deals": list(deals), **more}


def points(cards, trump):
    plain = {"X": 10, "U": 2, "O": 3, "K": 4, "A": 11}
    trumps = plain | {"U": 20, "9": 14}
    return sum((trumps if card[1] == trump[0] else plain).get(card[0], 0) for card in cards)


def power(card, led, trump):
    if card[1] == trump[0]:
        return 100 + "78OKXA9U".index(card[0])
    return "789UOKXA".index(card[0]) if card[1] == led else -1


def legal_cards(hand, trick, trump, must_overtrump):
    if not trick:
        return list(hand)
    led = trick[0][1]
    cards = [c for c in hand if c[1] == led] or [c for c in hand if c[1] == trump[0]]
    if must_overtrump and cards and cards[0][1] == trump[0]:
        best = max(power(card, led, trump) for card in trick)
        cards = [card for card in cards if power(card, led, trump) > best] or cards
    return cards or list(hand)


@dataclass
class Simulated:
    details: dict
    tricks: list
    card_points: list
    last_trick: int
    # The trick, seat and card of the one illegal card, if there was a chance to play one.
    revoke: tuple | None

    def as_tricks(self):
        return self.details | {"tricks": self.tricks}

    def as_card_points(self):
        return self.details | {"card_points": self.card_points, "last_trick": self.last_trick}


def _bid(rng, active, upcard):
    up = next(suit for suit in SUITS if suit[0] == upcard[1])
    if rng.random() < 0.6:
        passes = rng.randrange(len(active))
        return ["pass"] * passes + ["take"], active[passes], up
    bids, taker, trump = ["pass"] * len(active), None, None
    for seat in active:
        stronger = [s for s in SUITS[SUITS.index(trump) + 1 if trump else 0 :] if s != up]
        if stronger and (rng.random() < 0.5 or (seat == active[-1] and trump is None)):
            taker, trump = seat, rng.choice(stronger)
            bids.append(trump)
        else:
            bids.append("pass")
    return bids, taker, trump


def play_deal(rng, players, dealer, rules, cheat=False):
    active = [(dealer + step) % players for step in range(1, min(players, 3) + 1)]
    size = rules.get("two_player_hand", 12) if players == 2 else 9
    pack = rng.sample(DECK, len(DECK))
    hands = {seat: [pack.pop() for _ in range(size)] for seat in active}
    upcard = pack[0]
    bids, taker, trump = _bid(rng, active, upcard)
    details = {"dealer": dealer, "upcard": upcard, "bids": bids, "taker": taker, "trump": trump}
    seven = "7" + trump[0]
    for seat, hand in hands.items():
        if upcard[1] == trump[0] and seven in hand:
            hand[hand.index(seven)], pack[0] = upcard, seven
            details["exchange"] = seat
    details["hands"] = [" ".join(hands[s]) if s in hands else None for s in range(players)]

    won, tricks, leader, revoke = [0] * players, [], active[0], None
    cheat_from = rng.randrange(size - 2) if cheat else size
    for index in range(size):
        order, trick = active[active.index(leader) :] + active[: active.index(leader)], []
        for seat in order:
            cards = legal_cards(hands[seat], trick, trump, rules.get("must_overtrump"))
            illegal = [card for card in hands[seat] if card not in cards]
            if illegal and revoke is None and index >= cheat_from:
                cards = [rng.choice(illegal)]
                revoke = (index + 1, seat, cards[0])
            trick.append(rng.choice(cards))
            hands[seat].remove(trick[-1])
        powers = [power(card, trick[0][1], trump) for card in trick]
        leader = order[powers.index(max(powers))]
        won[leader] += points(trick, trump)
        tricks.append(" ".join(trick))
    if players == 4:
        won[dealer] = points(pack, trump)
    return Simulated(details, tricks, won, leader, revoke)


def house_rules(rng):
    return {
        "target": rng.choice([301, 501, 1001]),
        "lesser_melds": rng.choice(["unbeaten", "all"]),
        "four_order": rng.choice(["natural", "trick", "points"]),
        "failed_taker": rng.choice(["loses_count", "keeps_count"]),
        "dealer_talon": rng.choice(["counts", "writes_only"]),
        "several_out": rng.choice(["highest", "counting_order"]),
        "two_player_hand": rng.choice([12, 9]),
        "must_overtrump": rng.choice([False, True]),
        "tied_taker": rng.choice(["stands", "fails"]),
        "tally": rng.choice(["by_deal", "carried"]),
    }


def play_game(seed, players=None, length=10, rules=None):
    """A record with every kind of deal in it."""
    rng = random.Random(seed)
    players = players or rng.randint(2, 4)
    rules = house_rules(rng) if rules is None else rules
    deals, dealer = [], players - 1
    for _ in range(length):
        luck = rng.random()
        if luck < 0.06:
            amounts = [rng.choice([0, -20, 35]) for _ in range(players)]
            deals.append({"adjust": amounts, "note": "elosztás"})
            continue
        if luck < 0.14:
            deals.append({"redeal": True})
        else:
            deal = play_deal(rng, players, dealer, rules)
            deals.append(deal.as_tricks() if luck < 0.4 else deal.as_card_points())
        dealer = (dealer + 1) % players
    return record(deals, players, rules=rules)


def usual_deal(number: int) -> dict:
    taker = number % 3
    points = [{0: 62, 1: 21, 2: 20}[(seat - taker) % 3] for seat in range(3)]
    melds = [
        {"player": taker, "kind": "run", "length": 3, "top": "AKO"[number // 3 % 3]},
        {"player": (taker + 1) % 3, "kind": "run", "length": 3, "top": "X"},
    ]
    if number % 4 == 1:
        points = points[1:] + points[:1]
    return {
        "taker": taker,
        "trump": "hearts",
        "melds": melds if number % 2 else [{"player": taker, "kind": "bela"}],
        "card_points": points,
        "last_trick": number // 2 % 3,
    }


def usual_game(deals: int = 12, target: int = 601) -> dict:
    return record(map(usual_deal, range(deals)), rules={"target": target})
