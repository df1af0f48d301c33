"""Deals and names that many tests share."""

from tests.simulator import record

FAILED = {"taker": 0, "counts": [60, 71, 22]}
MADE = {"taker": 1, "counts": [30, 90, 25]}
WITH_MELDS = {
    "taker": 2,
    "trump": "hearts",
    "card_points": [30, 41, 66],
    "last_trick": 2,
    "melds": [
        {"player": 0, "kind": "run", "length": 3, "top": "O"},
        {"player": 0, "kind": "four", "rank": "X"},
        {"player": 1, "kind": "run", "length": 3, "top": "A"},
        {"player": 2, "kind": "bela"},
    ],
}
PENALTY = {"adjust": [0, -20, 0], "note": "misdeal"}
# Its totals are 59, 112 and -108.
SHORT_GAME = record([FAILED, {"redeal": True}, WITH_MELDS, PENALTY])

HANDS = ["Uh 9h Kh Oh Aa Xa 7l 8l 9l", "Ah Xh 7a 8a 9a Ua Kb Ob 7b", "8h Ka Oa Al Xl Kl Ab Xb 8b"]
# Played from those hands with hearts as trumps, they count 118, 0 and 37.
TRICKS = [
    *("Uh Xh 8h", "9h Ah 8b", "Aa 7a Oa", "Xa 8a Ka", "7l 7b Kl"),
    *("Ab Oh Ob", "8l 9a Xl", "Xb Kh Kb", "9l Ua Al"),
]
DETAILED = {"upcard": "7h", "bids": ["take"], "hands": HANDS, "tricks": TRICKS, "id": "only"}
PLAYED = " ".join(TRICKS).split()

LONG_NAMES = [
    "Árvíztűrő Tükörfúrógépné Őzbarna Éva Ági",
    "Kőműves-Szűcs Gergő Bendegúz Örs Ödön II",
    "W" * 40,
    "Tünde",
]
