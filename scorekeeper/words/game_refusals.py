"""A sentence for each way in which a deal can break the rules."""

from scorekeeper.rules.errors import (
    BadBid,
    BadCount,
    BadExchange,
    BadHand,
    BadMeld,
    BadPlay,
    Fault,
    MeldUndecided,
)

from .voice import later

SENTENCES: dict[Fault, str] = {
    BadBid.AFTER_THE_END: later("Bid %(found)s comes after the bidding has ended."),
    BadBid.SUIT_IN_FIRST_ROUND: later(
        "%(name)s can only take or pass in the first round, not name a suit."
    ),
    BadBid.TAKE_IN_SECOND_ROUND: later(
        "%(name)s can only name another suit or pass in the second round."
    ),
    BadBid.UPCARD_SUIT: later(
        "%(name)s cannot name the suit of the upcard (%(card)s) in the second round."
    ),
    BadBid.TOO_WEAK: later("%(name)s can only overcall with a suit stronger than %(suit)s."),
    BadBid.UNFINISHED: later("The bidding is not finished: %(name)s is next."),
    BadBid.ALL_PASSED: later("Everyone passed twice, so this is a redeal and has no result."),
    BadBid.NOT_A_REDEAL: later("This is no redeal: by the bids, %(name)s took."),
    BadBid.NO_TAKER: later("Choose who took."),
    BadBid.OTHER_TAKER: later("By the bids the taker is %(name)s, not %(other)s."),
    BadBid.OTHER_TRUMP: later("By the bids the trumps are %(suit)s."),
    BadBid.TAKER_SITS_OUT: later("%(name)s deals and sits out, so cannot take."),
    BadHand.SIZE: later("The hand of %(name)s needs %(expected)s cards, not %(found)s."),
    BadHand.SITS_OUT: later("%(name)s deals and sits out, so has no hand."),
    BadHand.HELD_TWICE: later("The %(card)s is held twice (%(name)s, %(other)s)."),
    BadHand.UPCARD: later(
        "The %(card)s is the upcard: %(name)s can hold it only after an exchange."
    ),
    BadPlay.NO_TRUMP: later("Tricks need the trumps."),
    BadPlay.TRICK_COUNT: later("The deal needs %(expected)s tricks, not %(found)s."),
    BadPlay.TRICK_SIZE: later("Trick %(trick)s needs %(expected)s cards, not %(found)s."),
    BadPlay.PLAYED_TWICE: later(
        "Trick %(trick)s: %(name)s plays the %(card)s, which has already been played."
    ),
    BadPlay.NOT_IN_HAND: later(
        "Trick %(trick)s: %(name)s plays the %(card)s, which is not in that hand."
    ),
    BadPlay.MUST_FOLLOW: later(
        "Trick %(trick)s: %(name)s played the %(card)s, "
        "but had to follow suit and held the %(right_card)s."
    ),
    BadPlay.MUST_TRUMP: later(
        "Trick %(trick)s: %(name)s played the %(card)s, "
        "but had to trump and held the %(right_card)s."
    ),
    BadPlay.MUST_OVERTRUMP: later(
        "Trick %(trick)s: %(name)s played the %(card)s, "
        "but had to overtrump and held the %(right_card)s."
    ),
    BadPlay.OTHER_SEATING: later(
        "Its bids or tricks would fall to other players. Correct that deal first."
    ),
    BadExchange.SITS_OUT: later("%(name)s deals and sits out, so cannot exchange."),
    BadExchange.OTHER_TRUMP: later(
        "%(name)s cannot exchange: the upcard is the %(card)s, but the trumps are %(suit)s."
    ),
    BadExchange.UPCARD_IS_SEVEN: later(
        "%(name)s has nothing to exchange: the upcard is the %(card)s itself."
    ),
    BadExchange.UPCARD_NOT_HELD: later("After the exchange, %(name)s must hold the %(card)s."),
    BadExchange.SEVEN_STILL_HELD: later(
        "After the exchange the %(card)s lies in the talon, so %(name)s cannot hold it."
    ),
    BadMeld.SITS_OUT: later("%(name)s deals and sits out, so declares nothing."),
    BadMeld.LENGTH: later("%(name)s: a run has 3 to 8 cards, not %(found)s."),
    BadMeld.TOP: later("There is no such run: %(melds)s. Its lowest possible top card: %(rank)s."),
    BadMeld.TWICE: later("Declared twice: %(melds)s."),
    BadMeld.NOT_IN_HAND: later("The hand does not hold this as a whole meld: %(melds)s."),
    BadMeld.SHARED_CARD: later("Impossible: %(melds)s would both need the %(card)s."),
    BadMeld.SHARED_RANK: later("Impossible: %(melds)s would both need the same %(rank)s."),
    BadMeld.CARD_IN_OTHER_HAND: later(
        "Impossible: %(melds)s needs the %(card)s, which %(other)s holds."
    ),
    BadMeld.CARD_IN_TALON: later(
        "Impossible: %(melds)s needs the %(card)s, which lies in the talon."
    ),
    BadMeld.SPLIT_RUN: later(
        "A run is all the touching cards of its suit, so this cannot be: %(melds)s."
    ),
    BadMeld.HAND_TOO_SMALL: later("This does not fit in a hand of %(expected)s cards: %(melds)s."),
    BadMeld.NOT_IN_ONE_DECK: later("The deck has not enough free cards for this: %(melds)s."),
    MeldUndecided.TOP: later("The verdict needs the top card of %(melds)s."),
    MeldUndecided.SUIT: later("The verdict needs the suit of %(melds)s."),
    MeldUndecided.TRUMP: later("The verdict on %(melds)s needs the trumps."),
    BadCount.RANGE: later("%(name)s: the number must be 0 to %(expected)s, not %(found)s."),
    BadCount.UNKNOWN: later("%(name)s: the points are missing, and cannot be worked out."),
    BadCount.NOTHING_LEFT: later(
        "The others already have %(found)s points, and only %(expected)s are in play."
    ),
    BadCount.LAST_TRICK_SITS_OUT: later("%(name)s deals and sits out, so wins no trick."),
    BadCount.TOO_FEW: later("The sum is %(found)s: %(gap)s short of %(expected)s."),
    BadCount.TOO_MANY: later("The sum is %(found)s: %(gap)s more than %(expected)s."),
    BadCount.NOT_IN_TENS: later(
        "The sum is %(found)s: %(gap)s more than %(expected)s, and melds add only whole tens."
    ),
    BadCount.BELOW_MELDS: later(
        "%(name)s counts %(found)s, but the valid melds alone make %(expected)s."
    ),
    BadCount.TALON_TOO_BIG: later(
        "%(name)s counts the talon, which holds at most %(expected)s, not %(found)s."
    ),
    BadCount.TALON_DIFFERS: later(
        "%(name)s counts the talon, which by the hands holds %(expected)s, not %(found)s."
    ),
}
