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


class ReadOnly(Fault, code="read_only", kind=Declined):
    WATCH_KEY = later("This link is for watching only. Ask the scorer for the other one.")
    ONLY_SCORING = later(
        "A tournament table's link can only score its game. For anything else, ask the organiser."
    )
    ROUND_CLOSED = later("This round is closed. Show this to the organiser.")


class Stale(Fault, code="stale", kind=Declined):
    REVISION = later(
        "The game has changed in the meantime, so nothing was done. Look again, then retry."
    )
    PLAYERS = later("The players have changed. Check the numbers, then save again.")
    OLD_PHONE = later(
        "This phone has an earlier version of the app. It keeps its deals until it upgrades."
    )
    REMOVED = later("That deal has been removed. Save again to write this as a new deal.")
    TOTALS = later("The game has changed meanwhile. Check the totals, and tap again.")
    NOT_EMPTY = later(
        "This game has been begun meanwhile. Save again to write the result as a game of its own."
    )
    RELEASE = later("The app was updated. Tap the back arrow. What you typed is kept.")


class IdTaken(Fault, code="id_taken", kind=Declined):
    OTHER_DEAL = later("The id “%(found)s” was already used for another deal.")


class GameOver(Fault, code="game_over", kind=Declined):
    NEW_DEAL = later("The game is already over: %(name)s has won.")


class TooLarge(Fault, code="too_large", kind=Unreadable):
    BODY = later("This is too much to send at once. The limit is %(expected)s MB.")
    DETAILS = later(
        "A sheet can show the details of at most %(expected)s deals. Print it without details."
    )
    EVENING = later(
        "One PDF holds at most %(expected)s sheets and %(found)s deals. Print this evening's games "
        "one by one."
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
    ALL_ZERO = later("Every total is 0, so nobody has won. Type the final totals.")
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
