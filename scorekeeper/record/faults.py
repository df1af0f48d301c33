"""The ways in which a record can be unreadable."""

from scorekeeper.rules.errors import Fault, Unreadable, later


class BadRecord(Fault, code="bad_record", kind=Unreadable):
    FILE = later("The file cannot be read: %(found)s.")
    OTHER_KIND = later(
        "This kind of file cannot be imported. Choose the .json file that “Download a backup” "
        "gives, or that of one game."
    )
    TOO_LARGE = later("The file is too large. The limit is %(expected)s MB.")
    ENCODING = later("Line %(found)s has letters in an old encoding. Save it as UTF-8.")
    NOT_JSON = later(
        "This is not valid JSON: see “%(key)s” at line %(found)s, column %(expected)s."
    )
    EMPTY = later("This is empty, where JSON was expected.")
    CUT_SHORT = later("This is not valid JSON: it ends too soon. Is a bracket missing?")
    TRAILING_COMMA = later(
        "This is not valid JSON: line %(found)s has a comma before a closing bracket. Remove it."
    )
    CONTENT_TYPE = later("The body must be sent as application/json.")
    TOO_DEEP = later("This JSON is nested far more deeply than any record.")
    FORMAT = later("The format must be “%(expected)s”, not “%(found)s”.")
    TOURNAMENT = later("This is a tournament's file. Import it from a server's start page.")
    NEWER_VERSION = later(
        "The file has version %(found)s, and this program reads up to %(expected)s. Update the "
        "program."
    )
    UNKNOWN_KEY = later("Unknown key: “%(key)s”. Possible here: %(expected)s.")
    MISSPELT_KEY = later("Unknown key: “%(key)s”. Did you mean “%(expected)s”?")
    NEEDS_ADJUST = later("“%(key)s” goes only with “adjust”, whose amounts may all be 0.")
    MISPLACED_KEY = later("“%(key)s” does not go with “%(expected)s”.")
    REPEATED_KEY = later("“%(key)s” is given twice. Keep only one.")
    MISSING_KEY = later("“%(key)s” is missing.")
    NO_RESULT = later(
        "The deal needs one of these keys: counts, card_points, tricks, redeal, adjust."
    )
    TWO_RESULTS = later("Give the result once: either “%(key)s” or “%(expected)s”.")
    NOT_AN_OBJECT = later("“%(key)s” needs an object in { }, not “%(found)s”.")
    NOT_A_LIST = later("“%(key)s” needs a list in [ ], not “%(found)s”.")
    NOT_A_NUMBER = later("“%(key)s” needs a whole number, not “%(found)s”.")
    NOT_TEXT = later("“%(key)s” needs text in quotes, not %(found)s.")
    NOT_A_CHOICE = later("“%(key)s” cannot be “%(found)s”. Possible: %(expected)s.")
    NOT_A_CARD = later(
        "“%(key)s”: “%(found)s” is no card. Write a rank (7 8 9 X U O K A) and a suit (a l b h), "
        "like Uh."
    )
    NOT_A_DATE = later("“%(key)s” needs a date like 2026-03-15T19:30, not “%(found)s”.")
    NOT_A_ZONE = later("“%(found)s” is no time zone. Write one like Europe/Budapest.")
    STAKE = later(
        "“%(found)s” is no amount. Write it like 100, 1 000 or 0.5, with at most two decimals."
    )
    HIGH_STAKE = later("A stake can be at most %(expected)s, not “%(found)s”.")
    TWO_UNITS = later(
        "Both stakes need the same unit, but here are “%(found)s” and “%(expected)s”."
    )
    LONG_UNIT = later(
        "The unit can have at most %(expected)s characters, and “%(found)s” has more."
    )
    NO_SUCH_SEAT = later("“%(key)s” needs a seat from 0 to %(expected)s, not %(found)s.")
    NOT_PER_PLAYER = later(
        "“%(key)s” needs %(expected)s entries, one for each player, not %(found)s."
    )
    OUT_OF_RANGE = later("“%(key)s” must be within %(expected)s, not %(found)s.")
    PLAYER_COUNT = later("A game needs 2 to 4 names, not %(found)s.")
    EMPTY_NAME = later("A name cannot be empty.")
    SAME_NAME = later("Two players in one game would be called “%(found)s”.")
    TOO_LONG = later("“%(found)s” is too long. The limit is %(expected)s characters.")
    CONTROL_CHARACTER = later("“%(found)s” has a character that cannot be shown.")
    BAD_ID = later("An id has 1 to %(expected)s letters, digits, - or _. “%(found)s” is not one.")
    REPEATED_ID = later("An earlier deal already has the id “%(found)s”.")
    OTHER_ID = later("The deal's own id, “%(found)s”, differs from “%(expected)s”.")
    TOO_MANY_DEALS = later("A game holds at most %(expected)s deals.")
    TOO_MANY_GAMES = later("One file may hold at most %(expected)s games.")
