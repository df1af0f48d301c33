"""“What is in my hand?” The address holds all of it, so nothing is stored."""

from random import SystemRandom
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request

from scorekeeper.record.notation import read_cards, read_suit, write_cards
from scorekeeper.rules.cards import Card, Cards, Suit, in_deck_order
from scorekeeper.rules.deal import Played
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.learning import Holding
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.web.context import GAME, Page, stored_game, table_blueprint
from scorekeeper.words import learning

blueprint = Blueprint("hand", __name__)
in_game = table_blueprint("game_hand", GAME)


def _cards(key: str) -> Cards:
    return read_cards(" ".join(request.args.getlist(key)), key)


def _address(hand: Cards, trump: Suit | None, played: Cards = ()) -> str:
    fields = {"hand": write_cards(hand), "trump": trump or ""}
    return "?" + urlencode(fields | ({"played": write_cards(played)} if played else {}))


def _draw(rules: HouseRules, players: int | None = None, trump: Suit | None = None) -> Page:
    if (asked := request.args.get("trump")) is not None:
        trump = read_suit(asked, "trump") if asked else None
    if "deal" in request.args:
        dealt = Holding((), (), trump, rules, players).random_hand(SystemRandom())
        return redirect(request.script_root + request.path + _address(dealt, trump), 303)
    hand, played = (in_deck_order(set(_cards(key))) for key in ("hand", "played"))
    holding = Holding(hand, _cards("table"), trump, rules, players, played)

    def next_trick(*fallen: Card) -> str:
        return _address(hand, trump, (*played, *fallen)) + "#play"

    slip = learning.impossible(holding)
    picking = "pick" in request.args and not slip
    values = {"holding": holding, "slip": slip, "next_trick": next_trick, "words": learning}
    html = render_template("referee/hand_table.html" if picking else "referee/hand.html", **values)
    return html, 422 if slip else 200


@blueprint.get("/hand")
def page() -> Page:
    return _draw(HouseRules())


@in_game.get("/hand", endpoint="page")
def game_page() -> Page:
    stored = stored_game()
    trump = declared_so_far(stored.playing or Played(), stored.score).trump
    return _draw(stored.game.rules, len(stored.game.players), trump)
