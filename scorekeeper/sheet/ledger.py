"""The lines of a sheet, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from scorekeeper.rules.cards import LAST_TRICK_POINTS, Suit
from scorekeeper.rules.deal import Adjustment, CardPoints, Counts, Deal, Played, is_ending
from scorekeeper.rules.game import Line
from scorekeeper.rules.scoring import Outcome
from scorekeeper.words.names import meld_kind, meld_name, number, signed, suit_name
from scorekeeper.words.voice import _


@dataclass(frozen=True, slots=True)
class Row:
    line: Line
    dealer: str
    # The taker's name, or what happened instead.
    title: str
    trump: Suit | None
    # Per seat: the valid melds, by their short names.
    melds: tuple[str, ...]
    remarks: tuple[str, ...]
    scores: tuple[str, ...]
    totals: tuple[str, ...]


def game_title(players: Sequence[str], started: datetime | None) -> str:
    day = [f"{started:%Y-%m-%d}"] if started else []
    return " ".join(["Terc", *day, ", ".join(players)])


def row_of(line: Line, players: Sequence[str]) -> Row:
    outcome, deal = line.outcome, line.outcome.deal
    valid = [verdict.meld for verdict in outcome.judgement.verdicts if verdict.valid]
    remarks = (
        deal.note,
        unchecked_remark(outcome, players),
        not line.counted and _("after the end: not counted"),
    )
    return Row(
        line,
        dealer="" if isinstance(deal, Adjustment) else players[outcome.seating.dealer],
        title=kind_name(deal) if outcome.taker is None else players[outcome.taker],
        trump=outcome.trump,
        melds=tuple(
            ", ".join(meld_kind(meld) for meld in valid if meld.player == seat)
            for seat in range(len(players))
        ),
        remarks=tuple(remark for remark in remarks if remark),
        scores=tuple(written(outcome, seat) for seat in range(len(players))),
        totals=tuple(map(number, line.totals)),
    )


def unchecked_remark(outcome: Outcome, players: Sequence[str]) -> str:
    """What the table stood by: a revoke, or numbers that need not add up."""
    culprits = [
        _("%(name)s, trick %(trick)s", name=players[revoke.seat], trick=revoke.trick)
        for revoke in outcome.revokes
        if revoke.seat is not None
    ]
    if culprits:
        return _("Revoke (%(who)s): scored as the cards fell.", who="; ".join(culprits))
    unchecked = isinstance(outcome.deal, Played) and outcome.deal.unchecked
    return _("sum not checked") if unchecked and not outcome.play else ""


def is_penalty(deal: Adjustment) -> bool:
    return any(deal.amounts) and max(deal.amounts) <= 0 and not (deal.ends or deal.carried)


def is_from_paper(deal: Deal) -> bool:
    """A whole game's result."""
    return isinstance(deal, Adjustment) and deal.ends and deal.carried


def is_bare_ending(deal: Deal) -> bool:
    """It ends the game, and has no numbers to show."""
    return isinstance(deal, Adjustment) and deal.ends and not any(deal.amounts)


def kind_name(deal: Deal) -> str:
    if is_ending(deal):
        return _("Result from paper") if is_from_paper(deal) else _("The table ended the game")
    if isinstance(deal, Adjustment):
        if deal.carried:
            return _("Carried over")
        return _("Penalty") if is_penalty(deal) else _("Adjustment")
    return _("All passed")


def written(outcome: Outcome, seat: int) -> str:
    """What goes on the sheet: the count, the bad points, or both."""
    good, bad = outcome.written[seat], outcome.bad[seat]
    if good and bad:
        return f"{good} {number(-bad)}"
    return number(good - bad) if good or bad or outcome.counts else ""


def count_steps(outcome: Outcome, seat: int) -> list[tuple[str, int]]:
    """What a player's count is made of, line by line."""
    melds = [
        (meld_name(verdict.meld), verdict.meld.points)
        for verdict in outcome.judgement.verdicts
        if verdict.valid and verdict.meld.player == seat
    ]
    talon = seat == outcome.seating.sitting_out
    if outcome.card_points is None:
        rest = outcome.counts[seat] - outcome.meld_points[seat]
        return [*melds, (_("the rest, as announced") if melds else _("as announced"), rest)]
    last = [(_("last trick"), LAST_TRICK_POINTS)] if seat == outcome.last_trick else []
    return [(_("talon") if talon else _("card points"), outcome.card_points[seat]), *melds, *last]


def as_entered(deal: Deal, players: Sequence[str]) -> str:
    """A deal in one line, as it was entered rather than as it scored."""

    def each(values: Sequence[object]) -> str:
        pairs = zip(players, values, strict=True)
        return ", ".join(f"{name} {value}" for name, value in pairs if value is not None)

    parts: list[str | None] = []
    if isinstance(deal, Played):
        parts += [
            None if deal.taker is None else _("Taker: %(name)s", name=players[deal.taker]),
            deal.trump and suit_name(deal.trump),
            *(f"{meld_name(meld)} ({players[meld.player]})" for meld in deal.melds or ()),
        ]
        if isinstance(deal.result, Counts):
            parts.append(each(deal.result.counts))
        elif isinstance(deal.result, CardPoints):
            parts.append(f"{_('card points')}: {each(deal.result.points)}")
            parts.append(f"{_('last trick')}: {players[deal.result.last_trick]}")
        else:
            parts.append(_("Tricks"))
    else:
        parts.append(kind_name(deal))
    if isinstance(deal, Adjustment):
        parts.append(each([signed(amount) if amount else None for amount in deal.amounts]))
    return " · ".join(filter(None, (*parts, deal.note)))
