"""What an import did."""

from collections.abc import Collection

from scorekeeper.record import Record

from .voice import _


def import_summary(
    added: int,
    continued: int,
    kept: int,
    *,
    waiting: int = 0,
    renumbered: int = 0,
    restored: int = 0,
) -> str:
    parts = (
        _("Games added: %(count)s.", count=added),
        renumbered
        and _("Numbered anew, as the number was taken or not given: %(count)s.", count=renumbered),
        restored and _("Deleted here, and brought back by the file: %(count)s.", count=restored),
        continued and _("Merged with the file's changes: %(count)s.", count=continued),
        kept and _("Already here, and left as they are: %(count)s.", count=kept),
        waiting and _("Different here and in the file, so you choose: %(count)s.", count=waiting),
    )
    return " ".join(part for part in parts if part)


def not_taken(
    number: int, mine: Record, theirs: Record, wanted: Record, disputed: Collection[str]
) -> str:
    """`wanted` is the game if the file had its way. Deals are counted as they stand in the file."""
    here, there = ({deal.id: deal for deal in each.game.deals} for each in (mine, wanted))
    in_file = [deal.id for deal in theirs.game.deals]
    deals = [
        _("Deal %(number)s", number=place)
        for place, deal_id in enumerate(in_file, 1)
        if deal_id in disputed or there.get(deal_id) not in (None, here.get(deal_id))
    ]
    # While added deals are in dispute, mine give way to theirs without having been removed.
    rivalry = any(each in disputed and each not in here for each in in_file)
    seen = theirs.lineage.versions if theirs.lineage else {}
    removals = [
        _("the removal of deal %(number)s here", number=place)
        for place, each in enumerate(here, 1)
        if each not in there and (each in seen or each not in disputed or not rivalry)
    ]
    order = [each for each in here if each in there] != [each for each in there if each in here]
    others = (
        order and _("the order of the deals"),
        mine.game.players != wanted.game.players and _("the names or the seating"),
        mine.game.first_dealer != wanted.game.first_dealer and _("the first dealer"),
        mine.game.rules != wanted.game.rules and _("the house rules"),
        mine.started != wanted.started and _("the date"),
        mine.note != wanted.note and _("the note"),
    )
    return _(
        "Game %(number)s is left as it is. Not taken from the file: %(parts)s. "
        "To choose, import the file on the table's page.",
        number=number,
        parts=", ".join(part for part in (*deals, *removals, *others) if part),
    )
