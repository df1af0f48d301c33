"""A score sheet as plain text."""

from tabulate import tabulate

from scorekeeper.rules.game import Score
from scorekeeper.words.names import meld_name, number, suit_name
from scorekeeper.words.outcomes import deal_of, why_won
from scorekeeper.words.verdicts import verdict_sentence
from scorekeeper.words.voice import _

from .ledger import row_of
from .marks import tally_in_words


def sheet_text(score: Score) -> str:
    players = score.game.players
    rows, melds = [], []
    for line in score.lines:
        row, deal = row_of(line, players), score.deal_number(line)
        remarks = [*([_("bukás")] if line.outcome.failed else []), *row.remarks]
        rows.append(
            [
                str(deal or ""),
                row.dealer,
                row.title,
                suit_name(row.trump) if row.trump else "",
                *(f"{s} ({t})" if s else "" for s, t in zip(row.scores, row.totals, strict=True)),
                "; ".join(remarks),
            ]
        )
        melds += [
            f"{_('Deal %(number)s', number=deal)}: {players[verdict.meld.player]}, "
            f"{meld_name(verdict.meld)}, {verdict.meld.points}. "
            + verdict_sentence(verdict, players)
            for verdict in line.outcome.judgement.verdicts
        ]
    table = tabulate(
        [*rows, ["", "", _("Total"), "", *map(number, score.totals), ""]],
        headers=["#", _("Dealer"), _("Taker"), _("Trumps"), *players, ""],
        colalign=["right", "left", "left", "left", *["right"] * len(players), "left"],
        disable_numparse=True,
    )
    tallies = [f"{name}: {tally_in_words(t)}" for name, t in zip(players, score.tally, strict=True)]
    if score.winner is None:
        ending = _("Next dealer: %(name)s", name=players[score.next_seating.dealer])
        if score.game.rules.most_deals:
            ending = f"{deal_of(score.coming_number, score.game.rules)}. {ending}"
    else:
        winner = _("Winner: %(name)s", name=players[score.winner])
        ending = f"{why_won(score, players)}\n{winner}".strip()
    return "\n\n".join(filter(None, [table, "\n".join(melds), "\n".join(tallies), ending]))
