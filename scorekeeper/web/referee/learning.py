"""The rules page, and “What is in my hand?”, whose address holds all of it."""

from dataclasses import replace
from random import SystemRandom
from urllib.parse import urlencode

from flask import redirect, render_template, request

from scorekeeper.record.notation import read_cards, read_suit, write_cards
from scorekeeper.record.values import read_within
from scorekeeper.rules import example
from scorekeeper.rules.cards import DECK, Card, Cards, Suit, in_deck_order
from scorekeeper.rules.deal import Played
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules import NEW_TABLE_RULES, HouseRules
from scorekeeper.rules.learning import Holding
from scorekeeper.rules.playing import declared_so_far
from scorekeeper.rules.seating import PLAYER_COUNTS, Seating
from scorekeeper.web.addresses import asked_way_back
from scorekeeper.web.context import GAME, Page, stored_game
from scorekeeper.words import learning

from . import blueprint

_EXAMPLE_NAMES = ("Anna", "Laci", "Éva", "Pál")


def _rules_page(game: Game, *, own: bool) -> str:
    """Unless it is the reader's `own`, the game only lends its players to the examples."""
    seating = Seating(len(game.players), game.first_dealer)
    return render_template(
        "referee/rules.html",
        own=own,
        back=asked_way_back(),
        players=game.players,
        rules=game.rules,
        example=example.example_deal(seating, game.rules),
        failure=learning.failure_sentence(example.example_failure(seating.players, game.rules)),
        player_counts=PLAYER_COUNTS,
        examples=example,
    )


@blueprint.get("/rules")
def rules() -> str:
    players = read_within(request.args.get("players", 3), "players", PLAYER_COUNTS)
    return _rules_page(Game(_EXAMPLE_NAMES[:players], players - 1, NEW_TABLE_RULES), own=False)


@blueprint.get(f"{GAME}/rules")
def game_rules() -> str:
    return _rules_page(stored_game().game, own=True)


def _cards(key: str) -> Cards:
    return read_cards(" ".join(request.args.getlist(key)), key)


def _fields(holding: Holding) -> dict[str, str]:
    """The trumps are given even when there are none, or a game's would take their place."""
    fields = {"hand": write_cards(holding.hand), "trump": holding.trump or ""}
    fallen = {"table": holding.on_the_table, "played": holding.played}
    return fields | {key: write_cards(cards) for key, cards in fallen.items() if cards}


def _address(holding: Holding) -> str:
    return "?" + urlencode(_fields(holding))


def _hand_page(rules: HouseRules, players: int | None = None, trump: Suit | None = None) -> Page:
    if (asked := request.args.get("trump")) is not None:
        trump = read_suit(asked, "trump") if asked else None
    if "deal" in request.args:
        empty = Holding((), (), trump, rules, players)
        dealt = replace(empty, hand=in_deck_order(SystemRandom().sample(DECK, empty.hand_size)))
        return redirect(request.script_root + request.path + _address(dealt), 303)
    hand, played = (in_deck_order(set(_cards(key))) for key in ("hand", "played"))
    holding = Holding(hand, _cards("table"), trump, rules, players, played)

    def next_trick(*fallen: Card) -> str:
        return _address(replace(holding, on_the_table=(), played=(*played, *fallen))) + "#play"

    slip = learning.impossible(holding)
    if "pick" in request.args and not slip:
        fields, back = _fields(holding), _address(holding) + "#play"
        return render_template("referee/hand_table.html", holding=holding, fields=fields, back=back)
    html = render_template(
        "referee/hand.html", holding=holding, slip=slip, next_trick=next_trick, words=learning
    )
    return html, 422 if slip else 200


@blueprint.get("/hand")
def hand() -> Page:
    return _hand_page(HouseRules())


@blueprint.get(f"{GAME}/hand")
def game_hand() -> Page:
    stored = stored_game()
    trump = declared_so_far(stored.playing or Played(), stored.score).trump
    return _hand_page(stored.game.rules, len(stored.game.players), trump)
