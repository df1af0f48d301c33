"""What the entry's buttons ask for, and what Undo would take back."""

from dataclasses import replace

from scorekeeper.faults import BadRequest
from scorekeeper.record.notation import read_bid, read_card, read_meld_code
from scorekeeper.rules.errors import Refusal
from scorekeeper.words.names import bid_name, card_name, meld_kind
from scorekeeper.words.voice import _

from .draft import Draft, View, put
from .fields import read_view
from .finishing import play_fault
from .steps import MOST_STEPS, read_place, undone, with_step

# The buttons that end an entry. "sure" answers a doubt, and "anyway" waives the checks on sums.
SAVES = ("save", "sure", "anyway", "redeal")
# Added to any of those, once the table has said that another phone wrote a different deal.
ANOTHER_DEAL = " another"


def verb_of(button: str) -> str:
    return button.partition(" ")[0]


def pressed(draft: Draft, button: str) -> Draft:
    """The draft after any button. One that saves leaves it as it should come back if refused."""
    match button.removesuffix(ANOTHER_DEAL).split():
        case ["look" | "show" | "redeal"]:
            return draft
        case ["undo"]:
            return _staying(undone(draft))
        case ["view", view]:
            return draft.showing(read_view(view))
        case ["view", view, subject]:
            return draft.showing(read_view(view), read_place(subject))
        case ["type" | "save" | "sure" | "anyway", *numbers]:
            for person, text in zip(numbers[::2], numbers[1::2], strict=False):
                draft = replace(draft, typed=put(draft.typed, draft.seat_of(person), text))
            return draft.showing(View.COUNTS)
    if len(draft.steps) >= MOST_STEPS:
        raise Refusal(BadRequest.UNREADABLE)
    return _moved_on(with_step(draft, button), button.split())


def _staying(draft: Draft) -> Draft:
    """On its screen. Only a hand or a pile stays open for the next step."""
    return draft if draft.view in (View.HANDS, View.PILE) else draft.showing(draft.view)


def _moved_on(draft: Draft, step: list[str]) -> Draft:
    """To the screen that follows a step."""
    match step:
        case ["exchange", *_]:
            return draft.showing(View.BOARD)
        case ["pile", person, _]:
            # The pile is the count now, until that is typed over.
            return replace(draft, typed=put(draft.typed, draft.seat_of(person), ""))
        case ["play" | "missed" | "mend" | "unplay" | "excuse", *_] | ["clear", "tricks"]:
            done = draft.played_out and not play_fault(draft)
            return draft.showing(View.COUNTS if done else View.TRICKS)
    return _staying(draft)


def step_name(step: str) -> str:
    """Short enough to stand on the Undo button."""
    match step.split():
        case ["dealer", *_rest]:
            return _("dealer")
        case ["trump", _suit]:
            return _("trumps")
        case ["meld", _person, code]:
            return meld_kind(read_meld_code(code, 0))
        case ["withdraw" | "withhold" | "unplay" | "clear", *_rest]:
            return _("removal")
        case ["detail" | "excuse", *_rest]:
            return _("answer")
        case ["bid", bid]:
            return bid_name(read_bid(bid, "bids"))
        case ["exchange", *_rest]:
            return _("exchange")
        case ["upcard" | "hand" | "pile" | "play" | "missed" | "mend", *_rest, card]:
            return card_name(read_card(card, "card"))
    return _("taker")
