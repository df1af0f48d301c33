"""A sentence for each refusal by the service."""

from scorekeeper.faults import (
    BadInput,
    BadRequest,
    Doubt,
    GameOver,
    IdTaken,
    NotFound,
    ReadOnly,
    Stale,
    TooLarge,
    TooMany,
    Unavailable,
)
from scorekeeper.rules.errors import Fault

from .voice import later

SENTENCES: dict[Fault, str] = {
    NotFound.PAGE: later("There is no such page."),
    NotFound.TABLE: later(
        "This link leads to no table. It may have been replaced: ask for the new one."
    ),
    NotFound.GAME: later("This table has no such game."),
    NotFound.DELETED_GAME: later("This game was deleted. The table's page can bring it back."),
    NotFound.DEAL: later("This game has no such deal. It may have been removed."),
    NotFound.PLAYER: later("There is no player called “%(found)s” here."),
    NotFound.CHANGE: later("There is nothing to take back."),
    NotFound.CHOICE: later("This has been settled already."),
    NotFound.NEEDS_SERVER: later("This needs a server, and there is none in reach."),
    ReadOnly.WATCH_KEY: later("This link is for watching only. Ask the scorer for the other one."),
    Stale.REVISION: later(
        "The game has changed in the meantime, so nothing was done. Look again, then retry."
    ),
    Stale.PLAYERS: later("The players have changed. Check the numbers, then save again."),
    Stale.OTHER_VERSION: later(
        "Another phone has changed this deal to: %(found)s. Save again to write yours instead."
    ),
    Stale.MOVED_ON: later(
        "This was begun before the last deals. Check it, and save again to write it as deal "
        "%(expected)s."
    ),
    Stale.PLAYER_COUNT: later("This copy has %(found)s players, but the game has %(expected)s."),
    Stale.RELEASE: later("The app was updated. Tap the back arrow. What you typed is kept."),
    Stale.REMOVED: later("That deal has been removed. Save again to write this as a new deal."),
    Doubt.MELDS_INCLUDED: later("Do these numbers include the %(found)s for %(melds)s?"),
    Doubt.TOO_HIGH: later(
        "The sum is %(found)s, but cards and melds give at most %(expected)s. Is it right?"
    ),
    Doubt.REPEATED_DIGIT: later(
        "%(name)s: %(found)s, or %(expected)s? A digit may have been tapped twice."
    ),
    Doubt.JUST_WRITTEN: later("Another phone has just written this very deal, as deal %(found)s."),
    IdTaken.OTHER_DEAL: later("The id “%(found)s” was already used for another deal."),
    GameOver.NEW_DEAL: later("The game is already over: %(name)s has won."),
    TooLarge.BODY: later("This is too much to send at once. The limit is %(expected)s MB."),
    TooLarge.DETAILS: later(
        "A sheet can show the details of at most %(expected)s deals. Print it without details."
    ),
    TooMany.TABLES: later("The limit is %(expected)s new tables an hour. Try again later."),
    TooMany.PDFS: later("The limit is %(expected)s PDFs an hour. Try again later."),
    TooMany.PDFS_AT_ONCE: later("Many PDFs are being made just now. Try again in a moment."),
    BadRequest.FORM_EXPIRED: later(
        "Nothing was saved, as this page was out of date. Send it once more; cookies must be on."
    ),
    BadRequest.METHOD: later("This address does not take such a request."),
    BadRequest.UNREADABLE: later("The request cannot be read. Reload the page and try again."),
    BadInput.NOT_A_SUM: later("%(name)s: “%(found)s” is not a number, or a sum like 11+10+4."),
    BadInput.NOTHING_TYPED: later("%(name)s: type the points, even if they are 0."),
    BadInput.NO_LAST_TRICK: later("Choose who won the last trick."),
    BadInput.BELA_NEEDS_TRUMPS: later("Choose the trumps: a hand may hold the Béla."),
    BadInput.HAND_FULL: later("That hand already has %(expected)s cards. Take one out first."),
    BadInput.TARGET: later("The target must be a number within %(expected)s, not “%(found)s”."),
    BadInput.MOST_DEALS: later(
        "The number of deals must be within %(expected)s, or left empty, not “%(found)s”."
    ),
    BadInput.DAY: later("“%(found)s” is no date. Write it like 2026-03-15."),
    BadInput.FUTURE: later(
        "%(found)s is still to come. Give the day on which the game was played."
    ),
    BadInput.TOTAL: later("%(name)s: a total can be at most %(expected)s, not %(found)s."),
    BadInput.TOTAL_WITHOUT_NAME: later("Whose total is %(found)s? Type the name beside it."),
    BadInput.WHO_WON: later("The totals alone do not say who won. Choose the winner."),
    BadInput.SAME_COMPANY: later("Untick whoever leaves, or type the name of whoever joins."),
    BadInput.NOBODY_STAYS: later("If nobody goes on, start a new game instead."),
    BadInput.STARTS_AS_WINNER: later(
        "%(name)s would have won already. Start from a total below %(expected)s."
    ),
    Stale.TOTALS: later("The game has changed meanwhile. Check the totals, and tap again."),
    Stale.NOT_EMPTY: later(
        "This game has been begun meanwhile. Save again to write the result as a game of its own."
    ),
    BadInput.DEALER_HAS_NO_NAME: later("The first dealer's seat has no name. Choose another."),
    BadInput.SEATED_TWICE: later("Each player needs exactly one seat."),
    BadInput.NO_AMOUNT: later("Type an amount for at least one player."),
    BadInput.AMOUNT: later(
        "%(name)s: at most %(expected)s can be written at once, not %(found)s. Write it in parts."
    ),
    BadInput.DATE: later("“%(found)s” is no date and time. Write it like 2026-03-15 and 19:30."),
    BadInput.ANSWERS_CLASH: later(
        "These answers together break a rule of the game, or give two players one name. Change one."
    ),
    BadInput.NO_STAKE: later("Type an amount for a game, for a bukás, or for both."),
    BadInput.NO_TABLE: later("Choose the other table, or paste its link."),
    BadInput.JOIN_ITSELF: later("That link leads to this very table. Paste the other one's."),
    BadInput.JOIN_KEPT: later(
        "This phone has only a copy of that table. Join the two on the server that it comes from."
    ),
    BadInput.BOTH_PLAY: later(
        "“%(found)s” and “%(expected)s” both play in this game, so they cannot be one person. "
        "Rename one of them in this game only, or delete the game."
    ),
    BadInput.NO_FILE: later("Choose a file first."),
    Unavailable.DISK_FULL: later(
        "Nothing was saved: the server's disk is full. Free some space, then try again."
    ),
    Unavailable.DISK_ERROR: later(
        "Nothing was saved: the server's disk is full or failing. Check it, then try again."
    ),
    Unavailable.READ_ONLY: later(
        "Nothing was saved: %(key)s is read-only. Make it writable, then try again."
    ),
    Unavailable.LOCKED: later(
        "Nothing was saved: another program has locked %(key)s. Close it, then try again."
    ),
    Unavailable.BUSY: later(
        "Nothing was saved: the server is busy with a large change. Try again in a moment."
    ),
    Unavailable.DAMAGED: later(
        "The database %(key)s is damaged, and was left as it is. "
        "Stop the server and bring back a copy with “scorekeeper restore FILE”."
    ),
    Unavailable.NEWER: later(
        "The database %(key)s is from a newer version, and was left as it is. Update the "
        "program, or bring back an older copy with “scorekeeper restore FILE”."
    ),
    Unavailable.IN_USE: later("The database %(key)s is in use. Stop the server first."),
    Unavailable.OWN_FILE: later("%(key)s is the database itself. Choose another name."),
    Unavailable.NO_DATABASE: later("There is no database at %(key)s. Name its folder with --data."),
    Unavailable.NOT_A_BACKUP: later("%(key)s is not a sound backup, so nothing was changed."),
    Unavailable.NO_PANGO: later(
        "PDFs need the Pango library on the computer that runs this program. "
        "Install it with: %(key)s"
    ),
    Unavailable.PDF_FAILED: later("The PDF could not be made. Try again."),
    Unavailable.PDF_TOO_SLOW: later(
        "The PDF was not ready in %(expected)s seconds, which is the limit. Try again later."
    ),
    Unavailable.PHONE_FULL: later(
        "Nothing was saved: this phone's storage is full. Free some space, then try again."
    ),
    Unavailable.NO_NODE: later("Building the pocket edition needs %(key)s. Install Node.js."),
    Unavailable.NO_DOWNLOAD: later("%(key)s could not be fetched. Check the network: %(found)s"),
    Unavailable.WRONG_HASH: later(
        "The download of %(key)s is not the pinned file, so it is not used."
    ),
    Unavailable.NOT_BUILT: later("Node.js could not run Pyodide. It needs version 20: %(found)s"),
    Unavailable.IMPORT_DISK_FULL: later(
        "The disk is full or failing, so the import stopped after %(found)s of %(expected)s games. "
        "Those are saved. Free some space, then import the same file again."
    ),
    Unavailable.IMPORT_STOPPED: later(
        "The database could not be written, so the import stopped after %(found)s of %(expected)s "
        "games. Those are saved. Import the same file again to finish."
    ),
    Unavailable.UNEXPECTED: later("Something went wrong on the server. Try again."),
}
