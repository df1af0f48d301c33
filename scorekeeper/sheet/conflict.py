"""A conflict as a sheet with ticks: a line for each question of the merge."""

from dataclasses import fields, replace
from datetime import datetime
from typing import NamedTuple

from scorekeeper.merge import Merge
from scorekeeper.merge.added import Written
from scorekeeper.merge.lineage import FIRST_DEALER, NOTE, SEATS, STARTED, correction_key
from scorekeeper.merge.questions import Chooser, Pick, Question
from scorekeeper.merge.records import ORDER
from scorekeeper.record import Record
from scorekeeper.rules.deal import Adjustment, Played
from scorekeeper.words.house_rules import rules_in_force
from scorekeeper.words.names import date_name, meld_name, short_names, signed, suit_name
from scorekeeper.words.voice import _

from .ledger import is_bare_ending, kind_name


class Version(NamedTuple):
    pick: Pick
    # Where and when it was written.
    place: str
    at: datetime | None
    # The taker's name, or what stands there instead.
    title: str
    # A deal's numbers, by seat.
    cells: tuple[str, ...] = ()
    details: str = ""


class Line(NamedTuple):
    question: Question
    picked: Pick
    # What is asked, unless it is a deal.
    subject: str
    # The numbers that its deals would get on the sheet, and their ids.
    numbers: list[int]
    ids: set[str]
    versions: list[Version]


def ticked_sheet(
    copies: tuple[Record, Record], places: tuple[str, str], merged: Merge, choice: Chooser
) -> list[Line]:
    score, lines = merged.record.score, []
    names = short_names(score.game.players, 12)
    numbers = {line.outcome.deal.id: score.deal_number(line) for line in score.lines}
    for question in merged.questions:
        sides = zip((Pick.MINE, Pick.THEIRS), places, copies, strict=True)
        sides_asked = [side for side in sides if side[0] in question.picks]
        if question.key.startswith(":"):
            versions = [
                Version(pick, place, None, _setup_words(question.key, copy, copies))
                for pick, place, copy in sides_asked
            ]
        else:
            versions = [_deal(question, *side, names) for side in sides_asked]
        picked = choice(question)
        ids = {each.id for each in question.picked(picked)}
        own = sorted(number for each in ids if (number := numbers.get(each)))
        lines.append(Line(question, picked, _subject(question.key), own, ids, versions))
    return lines


def _deal(question: Question, pick: Pick, place: str, copy: Record, names: list[str]) -> Version:
    if not (found := question.picked(pick)):
        return Version(pick, place, None, _("Removed"))
    deal, taker = found[0].deal, found[0].taker
    cells = map(signed, deal.amounts) if isinstance(deal, Adjustment) else map(str, found[0].counts)
    shown, details = () if is_bare_ending(deal) else tuple(cells), _details(found[0], names)
    if question.mine and question.theirs and question.mine.same_as(question.theirs):
        details.append(f"{_('Dealer')}: {names[deal.dealer or 0]}")
    title = kind_name(deal) if taker is None else names[taker]
    return Version(pick, place, _when(copy, found[0].id), title, shown, " · ".join(details))


def _details(written: Written, names: list[str]) -> list[str]:
    deal = written.deal
    found = [deal.note]
    if isinstance(deal, Played):
        melds = [f"{meld_name(meld)} ({names[meld.player]})" for meld in deal.melds or ()]
        found = [deal.trump and suit_name(deal.trump), *melds, deal.note]
    return [each for each in found if each]


def _when(copy: Record, deal_id: str) -> datetime | None:
    """When this copy's version of the deal was written, which may have been as a correction."""
    if copy.lineage is None:
        return None
    past, times = copy.lineage.versions.get(deal_id), copy.lineage.written
    return (past and times.get(correction_key(deal_id, past[-1].digest))) or times.get(deal_id)


def _subject(part: str) -> str:
    if part.startswith(":name"):
        return _("Which name is right?")
    subjects = {
        SEATS: _("Seating order"),
        FIRST_DEALER: _("First dealer"),
        STARTED: _("Date"),
        NOTE: _("Note"),
        ORDER: _("Order of the deals"),
    }
    return subjects.get(part, _("House rules")) if part.startswith(":") else ""


def _setup_words(part: str, copy: Record, copies: tuple[Record, Record]) -> str:
    game, other = copy.game, copies[copy is copies[0]].game
    if part == NOTE:
        return copy.note or _("No note")
    if part == STARTED and copy.started:
        return f"{date_name(copy.started)}, {copy.started:%H:%M}"
    if part == FIRST_DEALER:
        return game.players[game.first_dealer]
    if part == ORDER:
        counts = (line.outcome.counts for line in copy.score.lines)
        return ", ".join("/".join(map(str, each)) for each in counts if each)
    if (key := part.removeprefix(":")) in (each.name for each in fields(game.rules)):
        only = replace(other.rules, **{key: getattr(game.rules, key)})
        return " ".join(w for w in rules_in_force(only) if w not in rules_in_force(other.rules))
    return ", ".join(game.players)
