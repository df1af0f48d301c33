"""What a change or an import did, in words."""

from collections.abc import Sequence

from scorekeeper.record.content import Content
from scorekeeper.rules.deal import Adjustment, Deal, is_ending
from scorekeeper.rules.game import Game
from scorekeeper.sheet.ledger import as_entered, is_bare_ending, is_from_paper, is_penalty
from scorekeeper.storage import facts, games, versions
from scorekeeper.storage.changes import Action, Change, Role
from scorekeeper.storage.games import StoredGame
from scorekeeper.storage.tables import Table
from scorekeeper.words.house_rules import rules_in_force
from scorekeeper.words.voice import _, later, pgettext

from .imports import Fate, Imported
from .lines import lines_of, under_base_ids
from .questions import OpenQuestion

_TITLES = {
    Action.PLAYER: later("Player changed"),
    Action.SEATING: later("Seating changed"),
    Action.DEALER: later("First dealer changed"),
    Action.RULES: later("House rules changed"),
    Action.ABOUT: later("Date or note changed"),
    Action.DELETE: later("Game deleted"),
    Action.RESTORE: later("Game brought back"),
    Action.MOVE: later("Deals moved to the next game"),
    Action.PASS_ON: later("Brought in line with the earlier sheet"),
}
# Each has the titles for adding, correcting and removing.
_OF_A_DEAL = (Action.ADD, Action.CORRECT, Action.REMOVE)
_DEAL = (
    later("Deal %(number)s written"),
    later("Deal %(number)s corrected"),
    later("Deal %(number)s removed"),
)
_PENALTY = later("Penalty written"), later("Penalty corrected"), later("Penalty removed")
_CARRIED = later("Totals carried over"), later("Carry-over corrected"), later("Carry-over removed")
_ENDING = later("The table ended the game"), later("Ending corrected"), later("Ending removed")
_PAPER = (
    later("Result from paper written"),
    later("Result from paper corrected"),
    later("Result from paper removed"),
)
_ADJUSTMENT = (
    later("Adjustment written"),
    later("Adjustment corrected"),
    later("Adjustment removed"),
)

_RENUMBERED = later("Numbered anew, as the number was taken or not given: %(count)s.")
_FATES = {
    Fate.RESTORED: later("Deleted here, and brought back by the file: %(count)s."),
    Fate.LEFT_DELETED: later("Deleted here, and left so: %(count)s."),
    Fate.MERGED: later("Merged with the file's changes: %(count)s."),
    Fate.UNCHANGED: later("Already here, and left as they are: %(count)s."),
    Fate.WAITING: later("Different here and in the file, so you choose: %(count)s."),
}
_SUBJECTS = {
    "player": later("Who played?"),
    "seating": later("Seating order"),
    "first_dealer": later("First dealer"),
    "started": later("Date"),
    "note": later("Note"),
}


def change_name(table: Table, stored: StoredGame, change: Change) -> str:
    if change.action in _TITLES:
        return _(_TITLES[change.action])

    def deals(version_id: str) -> tuple[Deal, ...]:
        is_head = version_id == stored.head.id
        version = stored.head if is_head else versions.find(table, stored.id, version_id)
        return version.content.game.deals

    if change.action in _OF_A_DEAL:
        after = deals(change.after)
        is_there = any(deal.id == change.deal_id for deal in after)
        for number, deal in _numbered(after if is_there else deals(change.before)):
            if deal.id == change.deal_id:
                return _(_titles_for(deal)[_OF_A_DEAL.index(change.action)], number=number)
    return _merge_name(*versions.around(table, stored.id, change))


def _merge_name(before: Content, after: Content) -> str:
    """Neither another dealer nor another phone's entry for it makes a deal new."""
    old, new = (lines_of(each.game, range(len(each.game.players))) for each in (before, after))
    had = {line.id: line.result for line in old}
    numbered = zip(_numbered(after.game.deals), under_base_ids(new, old), strict=True)
    dealt = {number: line for (number, deal), line in numbered if not isinstance(deal, Adjustment)}
    if added := [number for number, line in dealt.items() if line.id not in had]:
        return _("%(deals)s: entered elsewhere", deals=deal_numbers(added))
    corrected = [number for number, line in dealt.items() if line.result != had[line.id]]
    if len(corrected) == 1 and before.game.players == after.game.players:
        return _("Deal %(number)s corrected", number=corrected[0])
    return _("Two copies merged")


def _numbered(deals: Sequence[Deal]) -> list[tuple[int, Deal]]:
    """As on the sheet, where an adjustment takes no number."""
    number, found = 0, []
    for deal in deals:
        number += not isinstance(deal, Adjustment)
        found.append((number, deal))
    return found


def _titles_for(deal: Deal) -> tuple[str, str, str]:
    if not isinstance(deal, Adjustment):
        return _DEAL
    if deal.ends:
        return _PAPER if is_from_paper(deal) else _ENDING
    if deal.carried:
        return _CARRIED
    return _PENALTY if is_penalty(deal) else _ADJUSTMENT


def deal_numbers(numbers: Sequence[int]) -> str:
    first, last = numbers[0], numbers[-1]
    if first == last:
        return _("Deal %(number)s", number=first)
    unbroken = last - first + 1 == len(numbers)
    comma = pgettext("between deals' numbers", ", ")
    listed = f"{first}–{last}" if unbroken else comma.join(map(str, numbers))
    return _("Deals %(numbers)s", numbers=listed)


def change_title(table: Table, stored: StoredGame, change: Change) -> str:
    name = change_name(table, stored, change)
    if change.role is Role.DO:
        return name
    if change.role is Role.UNDO:
        return _("Undone: %(change)s", change=name)
    return _("Redone: %(change)s", change=name)


def change_versions(
    table: Table, stored: StoredGame, change: Change
) -> tuple[list[str], list[str]]:
    """What there was before, and what after."""
    before, after = versions.around(table, stored.id, change)
    return _differing(table, change, before, after), _differing(table, change, after, before)


def _differing(table: Table, change: Change, content: Content, other: Content) -> list[str]:
    game = games.with_names(table, content.game)
    if change.action is Action.PLAYER:
        # Each under their own name, even if they have been merged since.
        people = facts.people(table).facts
        return [", ".join(people[each].value["name"] for each in content.game.players)]
    if change.action is Action.SEATING:
        return [", ".join(game.players)]
    if change.action is Action.DEALER:
        return [game.players[game.first_dealer]]
    other_rules = rules_in_force(other.game.rules)
    rules = [each for each in rules_in_force(game.rules) if each not in other_rules]
    own = [deal for deal in game.deals if deal not in other.game.deals]
    # Later deals may have got other dealers, and the title says all about a bare ending.
    shown = (each for each in own if change.deal_id in (None, each.id) and not is_bare_ending(each))
    return [*rules, *(_in_one_line(deal, game) for deal in shown)]


def _in_one_line(deal: Deal, game: Game) -> str:
    dealer = "" if is_ending(deal) else f" · {_('Dealer')}: {game.players[deal.dealer or 0]}"
    return as_entered(deal, game.players) + dealer


def subject_of(key: str) -> str:
    """Of a question about the set-up."""
    return _(_SUBJECTS.get(key.partition("-")[0], later("House rules")))


def import_summary(done: Imported) -> str:
    counts = [(_RENUMBERED, done.renumbered)]
    counts += [(words, done.fates[fate]) for fate, words in _FATES.items()]
    added = _("Games added: %(count)s.", count=done.fates[Fate.ADDED])
    return " ".join([added, *(_(words, count=count) for words, count in counts if count)])


def not_taken(question: OpenQuestion) -> str:
    """Deals are counted as they stand in the file."""
    merged, our_deals = question.merged(), question.stored.content.game.deals
    offered = (place.theirs or place.ours for place in merged.places)
    new_ids = {line.deal.id for line in offered if line and line.deal not in our_deals}
    in_file = enumerate(question.theirs.content.game.deals, 1)
    parts = [_("Deal %(number)s", number=place) for place, deal in in_file if deal.id in new_ids]
    subjects = (subject_of(each.key) for each in merged.questions if not each.is_about_a_deal)
    parts += dict.fromkeys(subjects)
    return _(
        "Game %(number)s is left as it is. Not taken from the file: %(parts)s. "
        "To choose, open the table's page.",
        number=question.stored.number,
        parts=", ".join(parts) or _("a deal's removal"),
    )
