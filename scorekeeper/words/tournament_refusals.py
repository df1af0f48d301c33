"""A sentence for each refusal at a tournament."""

from scorekeeper.faults import (
    BadTournament,
    Doubt,
    NotFound,
    ReadOnly,
    RoundBegun,
    RoundOpen,
    Stale,
)
from scorekeeper.rules.errors import Fault

from .voice import later

SENTENCES: dict[Fault, str] = {
    NotFound.TOURNAMENT: later("This link leads to no tournament."),
    NotFound.ENTRANT: later("Nobody has the start number %(found)s."),
    NotFound.ROUND: later("Round %(found)s has not been drawn, or its draw was taken back."),
    NotFound.ROUND_TABLE: later("This round has no table %(found)s."),
    ReadOnly.ONLY_SCORING: later(
        "A tournament table's link can only score its game. For anything else, ask the organiser."
    ),
    ReadOnly.ROUND_CLOSED: later("This round is closed. Show this to the organiser."),
    ReadOnly.NOT_ORGANISER: later("Only the organiser can do this."),
    Stale.TOURNAMENT: later(
        "The tournament has changed in the meantime, so nothing was done. Look again, then retry."
    ),
    Stale.SEATING: later("This table has other players now, so this was not saved: %(found)s."),
    Stale.TYPED: later(
        "Another device has changed this table to: %(found)s. Save again to write yours instead."
    ),
    Stale.RENAMED: later(
        "Another device has changed this name to “%(found)s”. Save again to write yours instead."
    ),
    Doubt.UNLIKELY_TOTALS: later(
        "These totals are unlikely. Check them against the sheet, and save again if they are right."
    ),
    RoundOpen.NO_RESULT: later("The next round must wait. Tables without a result: %(found)s."),
    RoundBegun.TABLE: later("Table %(found)s has begun to score, so its players stay as they are."),
    RoundBegun.EVERY_TABLE: later("Every table has begun. This player is in the next draw."),
    RoundBegun.NOT_LAST: later("Only the last round's draw can be taken back."),
    BadTournament.NO_NAME: later("Give the tournament a name."),
    BadTournament.NO_NAMES: later("No name was found. Write one on each line."),
    BadTournament.LONG_LIST: later("The list is longer than %(expected)s characters."),
    BadTournament.TOO_FEW: later("A draw needs %(expected)s players. Present: %(found)s."),
    BadTournament.TOO_MANY_ENTRANTS: later(
        "A tournament has at most %(expected)s entrants, and this would make %(found)s."
    ),
    BadTournament.TOO_MANY_ROUNDS: later("A tournament has at most %(expected)s rounds."),
    BadTournament.TOTALS: later("This table needs %(expected)s totals, not %(found)s."),
    BadTournament.TOTAL: later("A total is a whole number, such as 512 or −40, not “%(found)s”."),
    BadTournament.WAS_SEATED: later(
        "%(found)s has been drawn, and so stays on the list. Untick “Present” instead."
    ),
    BadTournament.NOT_SEATED: later("%(found)s has no seat in this round."),
    BadTournament.NOT_OVER: later(
        "There is no diploma yet: these come once every table of round %(expected)s has a result."
        " To finish sooner, lower the number of rounds under “Links and settings”."
    ),
    BadTournament.LEFT_ALONE: later(
        "One player would be left alone at table %(found)s. Take the draw back instead."
    ),
    BadTournament.CHOOSE_TWO: later("Tick exactly two players to swap."),
    BadTournament.INCONSISTENT: later(
        "The start numbers or players under “%(key)s” do not fit the rest of the file."
    ),
}
