"""The ways in which a record can be unreadable."""

from enum import auto

from scorekeeper.rules.errors import Fault


class BadRecord(Fault):
    FILE = auto()
    TOO_LARGE = auto()
    ENCODING = auto()
    NOT_JSON = auto()
    CONTENT_TYPE = auto()
    TOO_DEEP = auto()
    FORMAT = auto()
    NEWER_VERSION = auto()
    UNKNOWN_KEY = auto()
    MISSPELT_KEY = auto()
    MISPLACED_KEY = auto()
    REPEATED_KEY = auto()
    MISSING_KEY = auto()
    NO_RESULT = auto()
    TWO_RESULTS = auto()
    NOT_AN_OBJECT = auto()
    NOT_A_LIST = auto()
    NOT_A_NUMBER = auto()
    NOT_TEXT = auto()
    NOT_A_CHOICE = auto()
    NOT_A_CARD = auto()
    NOT_A_DATE = auto()
    NOT_A_ZONE = auto()
    NO_SUCH_SEAT = auto()
    NOT_PER_PLAYER = auto()
    OUT_OF_RANGE = auto()
    PLAYER_COUNT = auto()
    EMPTY_NAME = auto()
    SAME_NAME = auto()
    TOO_LONG = auto()
    CONTROL_CHARACTER = auto()
    BAD_ID = auto()
    REPEATED_ID = auto()
    OTHER_ID = auto()
    TOO_MANY_DEALS = auto()
    TOO_MANY_GAMES = auto()
