"""A change in the history, in words."""

from scorekeeper.rules.game import Game
from scorekeeper.sheet.ledger import as_entered
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.words.house_rules import rules_in_force
from scorekeeper.words.voice import _, later

_TITLES = {
    Action.ADD: later("Deal %(number)s written"),
    Action.CORRECT: later("Deal %(number)s corrected"),
    Action.REMOVE: later("Deal %(number)s removed"),
    Action.RENAME: later("Player renamed"),
    Action.SEATING: later("Seating changed"),
    Action.DEALER: later("First dealer changed"),
    Action.RULES: later("House rules changed"),
    Action.IMPORT: later("Deals imported"),
}


def change_name(change: Change) -> str:
    return _(_TITLES[change.action], number=change.position + 1)


def change_title(change: Change) -> str:
    if change.role is Role.DO:
        return change_name(change)
    if change.role is Role.UNDO:
        return _("Undone: %(change)s", change=change_name(change))
    return _("Redone: %(change)s", change=change_name(change))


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
        f"{as_entered(deal, game.players)} · {_('Dealer')}: {game.players[deal.dealer or 0]}"
        for deal in game.deals
        if change.deal_id in (None, deal.id)
    ]
