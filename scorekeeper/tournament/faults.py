"""What a tournament refuses, and in which words."""

from scorekeeper.rules.errors import Declined, Fault, Unreadable, later


class Missing(Fault, code="not_found", kind=Declined):
    TOURNAMENT = later("This link leads to no tournament. It may have been replaced.")
    ENTRANT = later("Nobody has the start number %(found)s.")
    ROUND = later("Round %(found)s has not been drawn, or its draw was taken back.")
    TABLE = later("This round has no table %(found)s.")


class Forbidden(Fault, code="read_only", kind=Declined):
    NOT_ORGANISER = later("Only the organiser can do this.")


class Changed(Fault, code="stale", kind=Declined):
    TOURNAMENT = later(
        "The tournament has changed in the meantime, so nothing was done. Look again, then retry."
    )
    SEATING = later("This table has other players now, so this was not saved: %(found)s.")
    TOTALS = later(
        "Another device has changed this table to: %(found)s. Save again to write yours instead."
    )
    NAME = later(
        "Another device has changed this name to “%(found)s”. Save again to write yours instead."
    )


class RoundOpen(Fault, code="round_open", kind=Declined):
    NO_RESULT = later("The next round must wait. Tables without a result: %(found)s.")
    NOT_COMPLETE = later("Round %(expected)s, table %(found)s has no result.")


class RoundBegun(Fault, code="round_begun", kind=Declined):
    TABLE = later("Table %(found)s has begun to score, so the draw stays. Move players instead.")
    NOT_LAST = later("Only the last round's draw can be taken back.")


class Over(Fault, code="game_over", kind=Declined):
    ANNOUNCED = later("The result has been announced. Take the announcement back first.")


class BadTournament(Fault, code="bad_record", kind=Unreadable):
    NO_NAME = later("Give the tournament a name.")
    NO_NAMES = later("No name is ticked.")
    LONG_LIST = later("This is too much to read at once. Paste only the names.")
    TOO_FEW = later("A draw needs %(expected)s players. Present: %(found)s.")
    TOO_MANY_ENTRANTS = later(
        "A tournament has at most %(expected)s entrants, and this would make %(found)s."
    )
    TOO_MANY_ROUNDS = later("A tournament has at most %(expected)s rounds.")
    TOTALS = later("This table needs %(expected)s totals, not %(found)s.")
    TOTAL = later("A total is a whole number, such as 512 or −40, not “%(found)s”.")
    ALL_ZERO = later("Nobody has scored. If there was no game, choose “It did not play”.")
    UNLIKELY = later("These totals are unlikely, and are not saved. Check them against the sheet.")
    WAS_SEATED = later(
        "%(found)s has been drawn, and so stays on the list. Untick “Present” instead."
    )
    TABLE_SIZE = later("Table %(found)s needs two to four players, or none.")
    NO_TABLES = later("A round needs at least one table. Take the draw back instead.")
    INCONSISTENT = later(
        "The start numbers or players under “%(key)s” do not fit the rest of the file."
    )
