"""The forms in which a deal is written: a draft to and from its fields."""

import json
from dataclasses import replace

from wtforms import BooleanField, FieldList, HiddenField, RadioField, SelectField, StringField
from wtforms.validators import Optional

from scorekeeper import limits
from scorekeeper.faults import BadInput, Stale
from scorekeeper.record import decode, encode, write_deal
from scorekeeper.record.deals import DealReader
from scorekeeper.record.decoding import Json
from scorekeeper.record.notation import meld_code, read_cards, read_meld_code, write_cards
from scorekeeper.record.text import read_note, read_text
from scorekeeper.record.values import (
    optional,
    read_id,
    read_list,
    read_object,
    read_within,
)
from scorekeeper.record.writing import write_meld
from scorekeeper.rules.cards import DECK, SUITS
from scorekeeper.rules.deal import ADJUSTMENTS, Adjustment
from scorekeeper.rules.errors import Refusal
from scorekeeper.rules.game import Game
from scorekeeper.rules.melds import Meld
from scorekeeper.rules.mending import reorder
from scorekeeper.rules.seating import PLAYER_COUNTS
from scorekeeper.web.forms import RevisionForm, choices

from .draft import Draft, View, read_view, typed_number

_MOST = max(PLAYER_COUNTS)
_MOST_MELDS = 40
_OF_THE_DEAL = ("upcard", "bids", "exchange", "hands", "melds")
_OF_THE_DRAFT = (
    "undeclared",
    "played",
    "piles",
    "counted",
    "redeal",
    "unchecked",
    "view",
    "subject",
)


class WriteForm(RevisionForm):
    """Where a deal goes, and what its writer had seen."""

    deal_id = HiddenField()
    # This phone's previous deal, if that was still waiting to be sent.
    follows = HiddenField()
    # The deal before which a forgotten one goes.
    before = HiddenField()
    # The players as they sat when the entry began.
    seats = HiddenField()
    dealer = SelectField(coerce=int, validate_choice=False)
    move_later_dealers = BooleanField()
    note = StringField(default="")
    points = FieldList(StringField(default=""), max_entries=_MOST)

    def typed(self, players: int) -> tuple[str, ...]:
        by_name = {field.name: field.data or "" for field in self.points}
        return tuple(by_name.get(f"points-{seat}", "") for seat in range(players))

    def order_in(self, game: Game) -> list[int]:
        """The form's seats in the game's present order, which another phone may have mended."""
        seats = read_list(decode((self.seats.data or "[]").encode()), "seats")
        if len(seats) == len(game.players) and all(name in seats for name in game.players):
            return [seats.index(name) for name in game.players]
        if any(name in seats[:seat] + seats[seat + 1 :] for seat, name in enumerate(game.players)):
            self.refusal = Refusal(Stale.PLAYERS)
        return list(range(len(game.players)))

    def place(self) -> Json:
        return {name: self[name].data for name in ("revision", "deal_id", "follows", "before")}


def seats_of(game: Game) -> str:
    return json.dumps(game.players)


class DealForm(WriteForm):
    taker = SelectField(validate_choice=False)
    trump = RadioField(choices=choices(SUITS), validators=[Optional()])
    mode = RadioField(choices=choices(["counts", "card_points"]), default="counts")
    last_trick = RadioField(validate_choice=False)
    # Bids, cards and melds, which are tapped and not typed.
    details = HiddenField()

    def draft(self, game: Game) -> Draft:
        players = len(game.players)
        reader = DealReader(players)
        details = decode((self.details.data or "{}").encode())
        found = read_object(details, "details", _OF_THE_DEAL + _OF_THE_DRAFT)
        found |= {
            name: self[name].data for name in ("taker", "trump", "last_trick") if self[name].data
        }
        deal = reader.played(found | {"id": self.deal_id.data, "dealer": self.dealer.data})
        draft = Draft(
            game.rules,
            replace(deal, note=self.note.data, melds=_sound(deal.melds or ())),
            self.typed(players),
            reader.per_player(found.get("piles", [""] * players), "piles", read_cards),
            reader.per_player(found.get("counted", [""] * players), "counted", _read_counted),
            by_card_points=self.mode.data == "card_points",
            last_trick=optional(found, "last_trick", reader.seat),
            undeclared=_sound(optional(found, "undeclared", reader.melds) or ()),
            played=optional(found, "played", read_cards) or (),
            redeal="redeal" in found,
            view=read_view(found.get("view", View.COUNTS)),
            subject=optional(found, "subject", lambda n, k: read_within(n, k, range(len(DECK)))),
        )
        return draft.reseated(self.order_in(game))


def _read_counted(value: object, key: str) -> str:
    return read_text(value, key, limits.NAME_LENGTH)


def _sound(melds: tuple[Meld, ...]) -> tuple[Meld, ...]:
    """Only melds that have a name, since a draft is drawn before the rules have seen it."""
    return tuple(read_meld_code(meld_code(meld), meld.player) for meld in melds[:_MOST_MELDS])


def draft_fields(draft: Draft, game: Game) -> Json:
    deal = draft.deal
    details = {key: value for key, value in write_deal(deal).items() if key in _OF_THE_DEAL} | {
        "undeclared": [write_meld(meld) for meld in draft.undeclared],
        "played": write_cards(draft.played),
        "piles": any(draft.piles) and [write_cards(pile) for pile in draft.piles],
        "counted": any(draft.counted) and draft.counted,
        "redeal": draft.redeal,
        "unchecked": deal.unchecked,
        "view": draft.view is not View.COUNTS and draft.view,
        "subject": None if draft.subject is None else str(draft.subject),
    }
    details = {key: value for key, value in details.items() if value or key == "exchange"}
    return {
        "seats": seats_of(game),
        "dealer": deal.dealer,
        "note": deal.note or "",
        "points": draft.typed,
        "taker": deal.taker,
        "trump": deal.trump,
        "mode": "card_points" if draft.by_card_points else "counts",
        "last_trick": draft.last_trick,
        "details": encode(details) if details else "",
    }


class AdjustmentForm(WriteForm):
    signs = FieldList(RadioField(choices=choices("+-"), default="+"), max_entries=_MOST)

    def adjustment(self, game: Game) -> Adjustment:
        players, order = len(game.players), self.order_in(game)
        minus = [field.name for field in self.signs if field.data == "-"]
        amounts = []
        for seat, text in enumerate(self.typed(players)):
            typed_minus = text.lstrip().startswith(("-", "\u2212"))
            amount = typed_number(text.lstrip()[typed_minus:], order.index(seat)) or 0
            if amount not in ADJUSTMENTS:
                most = ADJUSTMENTS[-1]
                raise Refusal(BadInput.AMOUNT, seat=order.index(seat), found=amount, expected=most)
            amounts.append(-amount if typed_minus or f"signs-{seat}" in minus else amount)
        note = read_note(self.note.data or "")
        if not any(amounts) and not note:
            raise Refusal(BadInput.NO_AMOUNT)
        return Adjustment(
            id=read_id(self.deal_id.data),
            dealer=order.index(DealReader(players).seat(self.dealer.data, "dealer")),
            note=note,
            amounts=reorder(amounts, order),
        )
