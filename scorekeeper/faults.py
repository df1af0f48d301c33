"""Refusals that come from the service, not from the game or its record."""

from scorekeeper.rules.errors import Declined, Fault, Outage, Unreadable, later


class NotFound(Fault, code="not_found", kind=Declined):
    PAGE = later("There is no such page.")
    TABLE = later("This link leads to no table. It may have been replaced: ask for the new one.")
    GAME = later("This table has no such game.")
    DELETED_GAME = later("This game was deleted. The table's page can bring it back.")
    DEAL = later("This game has no such deal. It may have been removed.")
    PLAYER = later("There is no player called “%(found)s” here.")
    CHANGE = later("There is nothing to take back.")
    CHOICE = later("This has been settled already.")
    NEEDS_SERVER = later("This needs a server, and there is none in reach.")
    TOURNAMENT = later("This link leads to no tournament.")
    ENTRANT = later("Nobody has the start number %(found)s.")
    ROUND = later("Round %(found)s has not been drawn, or its draw was taken back.")
    ROUND_TABLE = later("This round has no table %(found)s.")


class ReadOnly(Fault, code="read_only", kind=Declined):
    WATCH_KEY = later("This link is for watching only. Ask the scorer for the other one.")
    ONLY_SCORING = later(
        "A tournament table's link can only score its game. For anything else, ask the organiser."
    )
    ROUND_CLOSED = later("This round is closed. Show this to the organiser.")
    NOT_ORGANISER = later("Only the organiser can do this.")


class Stale(Fault, code="stale", kind=Declined):
    REVISION = later(
        "The game has changed in the meantime, so nothing was done. Look again, then retry."
    )
    PLAYERS = later("The players have changed. Check the numbers, then save again.")
    OTHER_VERSION = later(
        "Another phone has changed this deal to: %(found)s. Save again to write yours instead."
    )
    OLD_PHONE = later(
        "This phone has an earlier version of the app. It keeps its deals until it upgrades."
    )
    REMOVED = later("That deal has been removed. Save again to write this as a new deal.")
    TOTALS = later("The game has changed meanwhile. Check the totals, and tap again.")
    NOT_EMPTY = later(
        "This game has been begun meanwhile. Save again to write the result as a game of its own."
    )
    TOURNAMENT = later(
        "The tournament has changed in the meantime, so nothing was done. Look again, then retry."
    )
    SEATING = later("This table has other players now, so this was not saved: %(found)s.")
    TYPED = later(
        "Another device has changed this table to: %(found)s. Save again to write yours instead."
    )
    RENAMED = later(
        "Another device has changed this name to “%(found)s”. Save again to write yours instead."
    )
    RELEASE = later("The app was updated. Tap the back arrow. What you typed is kept.")


class Doubt(Fault, code="doubt", kind=Declined):
    """Questions that the pages ask once before saving. The API asks none."""

    MELDS_INCLUDED = later("Do these numbers include the %(found)s for %(melds)s?")
    TOO_HIGH = later(
        "The sum is %(found)s, but cards and melds give at most %(expected)s. Is it right?"
    )
    JUST_WRITTEN = later("Another phone has just written this very deal, as deal %(found)s.")
    REPEATED_DIGIT = later(
        "%(name)s: %(found)s, or %(expected)s? A digit may have been tapped twice."
    )
    UNLIKELY_TOTALS = later(
        "These totals are unlikely. Check them against the sheet, and save again if they are right."
    )


class IdTaken(Fault, code="id_taken", kind=Declined):
    OTHER_DEAL = later("The id “%(found)s” was already used for another deal.")


class GameOver(Fault, code="game_over", kind=Declined):
    NEW_DEAL = later("The game is already over: %(name)s has won.")


class RoundOpen(Fault, code="round_open", kind=Declined):
    NO_RESULT = later("The next round must wait. Tables without a result: %(found)s.")


class RoundBegun(Fault, code="round_begun", kind=Declined):
    TABLE = later("Table %(found)s has begun to score, so its players stay as they are.")
    EVERY_TABLE = later("Every table has begun. This player is in the next draw.")
    NOT_LAST = later("Only the last round's draw can be taken back.")


class BadTournament(Fault, code="bad_record", kind=Unreadable):
    NO_NAME = later("Give the tournament a name.")
    NO_NAMES = later("No name was found. Write one on each line.")
    LONG_LIST = later("The list is longer than %(expected)s characters.")
    TOO_FEW = later("A draw needs %(expected)s players. Present: %(found)s.")
    TOO_MANY_ENTRANTS = later(
        "A tournament has at most %(expected)s entrants, and this would make %(found)s."
    )
    TOO_MANY_ROUNDS = later("A tournament has at most %(expected)s rounds.")
    TOTALS = later("This table needs %(expected)s totals, not %(found)s.")
    TOTAL = later("A total is a whole number, such as 512 or −40, not “%(found)s”.")
    WAS_SEATED = later(
        "%(found)s has been drawn, and so stays on the list. Untick “Present” instead."
    )
    NOT_SEATED = later("%(found)s has no seat in this round.")
    NOT_OVER = later(
        "There is no diploma yet: these come once every table of round %(expected)s has a result. "
        "To finish sooner, lower the number of rounds under “Links and settings”."
    )
    LEFT_ALONE = later(
        "One player would be left alone at table %(found)s. Take the draw back instead."
    )
    CHOOSE_TWO = later("Tick exactly two players to swap.")
    INCONSISTENT = later(
        "The start numbers or players under “%(key)s” do not fit the rest of the file."
    )


class TooLarge(Fault, code="too_large", kind=Unreadable):
    BODY = later("This is too much to send at once. The limit is %(expected)s MB.")
    DETAILS = later(
        "A sheet can show the details of at most %(expected)s deals. Print it without details."
    )


class TooMany(Fault, code="too_many", kind=Declined):
    TABLES = later("The limit is %(expected)s new tables an hour. Try again later.")
    PDFS = later("The limit is %(expected)s PDFs an hour. Try again later.")
    PDFS_AT_ONCE = later("Many PDFs are being made just now. Try again in a moment.")


class BadRequest(Fault, code="bad_request", kind=Unreadable):
    FORM_EXPIRED = later(
        "Nothing was saved, as this page was out of date. Send it once more; cookies must be on."
    )
    METHOD = later("This address does not take such a request.")
    UNREADABLE = later("The request cannot be read. Reload the page and try again.")


class BadInput(Fault, code="bad_input", kind=Unreadable):
    NOT_A_SUM = later("%(name)s: “%(found)s” is not a number, or a sum like 11+10+4.")
    NOTHING_TYPED = later("%(name)s: type the points, even if they are 0.")
    NO_LAST_TRICK = later("Choose who won the last trick.")
    BELA_NEEDS_TRUMPS = later("Choose the trumps: a hand may hold the Béla.")
    HAND_FULL = later("That hand already has %(expected)s cards. Take one out first.")
    TARGET = later("The target must be a number within %(expected)s, not “%(found)s”.")
    MOST_DEALS = later(
        "The number of deals must be within %(expected)s, or left empty, not “%(found)s”."
    )
    DEALER_HAS_NO_NAME = later("The first dealer's seat has no name. Choose another.")
    SEATED_TWICE = later("Each player needs exactly one seat.")
    NO_AMOUNT = later("Type an amount for at least one player.")
    AMOUNT = later(
        "%(name)s: at most %(expected)s can be written at once, not %(found)s. Write it in parts."
    )
    NO_STAKE = later("Type an amount for a game, for a bukás, or for both.")
    NO_FILE = later("Choose a file first.")
    DATE = later("“%(found)s” is no date and time. Write it like 2026-03-15 and 19:30.")
    ANSWERS_CLASH = later(
        "These answers together break a rule of the game, or give two players one name. Change one."
    )
    DAY = later("“%(found)s” is no date. Write it like 2026-03-15.")
    FUTURE = later("%(found)s is still to come. Give the day on which the game was played.")
    TOTAL = later("%(name)s: a total can be at most %(expected)s, not %(found)s.")
    TOTAL_WITHOUT_NAME = later("Whose total is %(found)s? Type the name beside it.")
    WHO_WON = later("The totals alone do not say who won. Choose the winner.")
    SAME_COMPANY = later("Untick whoever leaves, or type the name of whoever joins.")
    NOBODY_STAYS = later("If nobody goes on, start a new game instead.")
    STARTS_AS_WINNER = later(
        "%(name)s would have won already. Start from a total below %(expected)s."
    )
    NO_TABLE = later("Choose the other table, or paste its link.")
    JOIN_ITSELF = later("That link leads to this very table. Paste the other one's.")
    JOIN_KEPT = later(
        "This phone has only a copy of that table. Join the two on the server that it comes from."
    )
    BOTH_PLAY = later(
        "“%(found)s” and “%(expected)s” both play in this game, so they cannot be one person. "
        "Rename one of them in this game only, or delete the game."
    )


class Unavailable(Fault, code="unavailable", kind=Outage):
    DISK_FULL = later(
        "Nothing was saved: the server's disk is full. Free some space, then try again."
    )
    DISK_ERROR = later(
        "Nothing was saved: the server's disk is full or failing. Check it, then try again."
    )
    READ_ONLY = later("Nothing was saved: %(key)s is read-only. Make it writable, then try again.")
    LOCKED = later(
        "Nothing was saved: another program has locked %(key)s. Close it, then try again."
    )
    BUSY = later(
        "Nothing was saved: the server is busy with a large change. Try again in a moment."
    )
    DAMAGED = later(
        "The database %(key)s is damaged, and was left as it is. Stop the server and bring back a "
        "copy with “scorekeeper restore FILE”."
    )
    NEWER = later(
        "The database %(key)s is from a newer version, and was left as it is. Update the program, "
        "or bring back an older copy with “scorekeeper restore FILE”."
    )
    IN_USE = later("The database %(key)s is in use. Stop the server first.")
    OWN_FILE = later("%(key)s is the database itself. Choose another name.")
    NO_DATABASE = later("There is no database at %(key)s. Name its folder with --data.")
    NOT_A_BACKUP = later("%(key)s is not a sound backup, so nothing was changed.")
    NO_PANGO = later(
        "PDFs need the Pango library on the computer that runs this program. Install it with: "
        "%(key)s"
    )
    PDF_FAILED = later("The PDF could not be made. Try again.")
    PDF_TOO_SLOW = later(
        "The PDF was not ready in %(expected)s seconds, which is the limit. Try again later."
    )
    UNEXPECTED = later("Something went wrong on the server. Try again.")
    PHONE_FULL = later(
        "Nothing was saved: this phone's storage is full. Free some space, then try again."
    )
    NO_NODE = later("Building the pocket edition needs %(key)s. Install Node.js.")
    NO_DOWNLOAD = later("%(key)s could not be fetched. Check the network: %(found)s")
    WRONG_HASH = later("The download of %(key)s is not the pinned file, so it is not used.")
    NOT_BUILT = later("Node.js could not run Pyodide. It needs version 20: %(found)s")
    IMPORT_DISK_FULL = later(
        "The disk is full or failing, so the import stopped after %(found)s of %(expected)s games. "
        "Those are saved. Free some space, then import the same file again."
    )
    IMPORT_STOPPED = later(
        "The database could not be written, so the import stopped after %(found)s of %(expected)s "
        "games. Those are saved. Import the same file again to finish."
    )
