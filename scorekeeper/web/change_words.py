"""A change in the history, in words."""

from collections.abc import Sequence

from scorekeeper.rules.deal import Adjustment, is_ending
from scorekeeper.rules.game import Game
from scorekeeper.sheet.ledger import (
    as_entered,
    is_bare_ending,
    is_carry_over,
    is_from_paper,
    is_penalty,
)
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.words.house_rules import rules_in_force
from scorekeeper.words.voice import _, later

from .context import stored_game

_TITLES = {
    Action.ADD: later("Deal %(number)s written"),
    Action.CORRECT: later("Deal %(number)s corrected"),
    Action.REMOVE: later("Deal %(number)s removed"),
    Action.RENAME: later("Player renamed"),
    Action.SEATING: later("Seating changed"),
    Action.DEALER: later("First dealer changed"),
    Action.RULES: later("House rules changed"),
    Action.ABOUT: later("Date or note changed"),
    Action.IMPORT: later("Two copies merged"),
    Action.SYNC: later("Two copies merged"),
}
_PENALTY_TITLES = {
    Action.ADD: later("Penalty written"),
    Action.CORRECT: later("Penalty corrected"),
    Action.REMOVE: later("Penalty removed"),
}
_CARRY_OVER_TITLES = {
    Action.ADD: later("Totals carried over"),
    Action.CORRECT: later("Carry-over corrected"),
    Action.REMOVE: later("Carry-over removed"),
}
_ENDING_TITLES = {
    Action.ADD: later("The table ended the game"),
    Action.CORRECT: later("Ending corrected"),
    Action.REMOVE: later("Ending removed"),
}
_PAPER_TITLES = {
    Action.ADD: later("Result from paper written"),
    Action.CORRECT: later("Result from paper corrected"),
    Action.REMOVE: later("Result from paper removed"),
}
_ADJUSTMENT_TITLES = {
    Action.ADD: later("Adjustment written"),
    Action.CORRECT: later("Adjustment corrected"),
    Action.REMOVE: later("Adjustment removed"),
}


def change_name(change: Change, game: Game | None = None) -> str:
    """`game` is as the change left it. For what can be undone or redone, that is how it is now."""
    deals = (*change.after.deals, *change.before.deals)
    deal = next((deal for deal in deals if deal.id == change.deal_id), None)
    if deal and is_ending(deal):
        return _((_PAPER_TITLES if is_from_paper(deal) else _ENDING_TITLES)[change.action])
    if isinstance(deal, Adjustment):
        titles = _PENALTY_TITLES if is_penalty(deal) else _ADJUSTMENT_TITLES
        return _((_CARRY_OVER_TITLES if is_carry_over(deal) else titles)[change.action])
    earlier = (game or stored_game().game).deals[: change.position]
    unnumbered = sum(isinstance(deal, Adjustment) for deal in earlier)
    first = change.position + 1 - unnumbered
    if change.action in (Action.IMPORT, Action.SYNC):
        dealt = (deal for deal in change.after.deals if not isinstance(deal, Adjustment))
        if taken := [n for n, deal in enumerate(dealt, first) if deal not in change.before.deals]:
            return _("%(deals)s: entered elsewhere", deals=deal_numbers(taken))
    return _(_TITLES[change.action], number=first)


def deal_numbers(numbers: Sequence[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if first == last:
        return _("Deal %(number)s", number=first)
    unbroken = last - first + 1 == len(numbers)
    listed = f"{first}–{last}" if unbroken else ", ".join(map(str, numbers))
    return _("Deals %(numbers)s", numbers=listed)


def change_title(change: Change, game: Game | None = None) -> str:
    name = change_name(change, game)
    if change.role is Role.DO:
        return name
    if change.role is Role.UNDO:
        return _("Undone: %(change)s", change=name)
    return _("Redone: %(change)s", change=name)


def change_versions(change: Change) -> tuple[list[str], list[str]]:
    """What there was before, and what after."""
    before, after = _facts(change, change.before), _facts(change, change.after)
    return [f for f in before if f not in after], [f for f in after if f not in before]


def _facts(change: Change, game: Game) -> list[str]:
    if change.action in (Action.RENAME, Action.SEATING):
        return [", ".join(game.players)]
    if change.action is Action.RULES:
        return rules_in_force(game.rules)
    if change.action is Action.DEALER:
        return [game.players[game.first_dealer]]
    return [
        as_entered(deal, game.players)
        + ("" if is_ending(deal) else f" · {_('Dealer')}: {game.players[deal.dealer or 0]}")
        for deal in game.deals
        # The title says all that there is to say of an ending.
        if change.deal_id is None or (change.deal_id == deal.id and not is_bare_ending(deal))
    ]
