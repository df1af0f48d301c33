"""Refusals that come from the service, not from the game or its record."""

from enum import auto

from scorekeeper.rules.errors import Declined, Fault, Outage, Unreadable


class NotFound(Fault, code="not_found", kind=Declined):
    PAGE = auto()
    TABLE = auto()
    GAME = auto()
    DELETED_GAME = auto()
    DEAL = auto()
    PLAYER = auto()
    CHANGE = auto()
    CHOICE = auto()
    NEEDS_SERVER = auto()
    TOURNAMENT = auto()
    ENTRANT = auto()
    ROUND = auto()
    ROUND_TABLE = auto()


class ReadOnly(Fault, code="read_only", kind=Declined):
    WATCH_KEY = auto()
    ONLY_SCORING = auto()
    ROUND_CLOSED = auto()
    NOT_ORGANISER = auto()


class Stale(Fault, code="stale", kind=Declined):
    REVISION = auto()
    PLAYERS = auto()
    OTHER_VERSION = auto()
    MOVED_ON = auto()
    PLAYER_COUNT = auto()
    REMOVED = auto()
    TOTALS = auto()
    NOT_EMPTY = auto()
    TOURNAMENT = auto()
    SEATING = auto()
    TYPED = auto()
    RENAMED = auto()
    RELEASE = auto()


class Doubt(Fault, code="doubt", kind=Declined):
    """Questions that the pages ask once before saving. The API asks none."""

    MELDS_INCLUDED = auto()
    TOO_HIGH = auto()
    JUST_WRITTEN = auto()
    REPEATED_DIGIT = auto()
    UNLIKELY_TOTALS = auto()


class IdTaken(Fault, code="id_taken", kind=Declined):
    OTHER_DEAL = auto()


class GameOver(Fault, code="game_over", kind=Declined):
    NEW_DEAL = auto()


class RoundOpen(Fault, code="round_open", kind=Declined):
    NO_RESULT = auto()


class RoundBegun(Fault, code="round_begun", kind=Declined):
    TABLE = auto()
    EVERY_TABLE = auto()
    NOT_LAST = auto()


class BadTournament(Fault, code="bad_record", kind=Unreadable):
    NO_NAME = auto()
    NO_NAMES = auto()
    LONG_LIST = auto()
    TOO_FEW = auto()
    TOO_MANY_ENTRANTS = auto()
    TOO_MANY_ROUNDS = auto()
    TOTALS = auto()
    TOTAL = auto()
    WAS_SEATED = auto()
    NOT_SEATED = auto()
    NOT_OVER = auto()
    LEFT_ALONE = auto()
    CHOOSE_TWO = auto()
    INCONSISTENT = auto()


class TooLarge(Fault, code="too_large", kind=Unreadable):
    BODY = auto()
    DETAILS = auto()


class TooMany(Fault, code="too_many", kind=Declined):
    TABLES = auto()
    PDFS = auto()
    PDFS_AT_ONCE = auto()


class BadRequest(Fault, code="bad_request", kind=Unreadable):
    FORM_EXPIRED = auto()
    METHOD = auto()
    UNREADABLE = auto()


class BadInput(Fault, code="bad_input", kind=Unreadable):
    NOT_A_SUM = auto()
    NOTHING_TYPED = auto()
    NO_LAST_TRICK = auto()
    BELA_NEEDS_TRUMPS = auto()
    HAND_FULL = auto()
    TARGET = auto()
    MOST_DEALS = auto()
    DEALER_HAS_NO_NAME = auto()
    SEATED_TWICE = auto()
    NO_AMOUNT = auto()
    AMOUNT = auto()
    NO_STAKE = auto()
    NO_FILE = auto()
    DATE = auto()
    ANSWERS_CLASH = auto()
    DAY = auto()
    FUTURE = auto()
    TOTAL = auto()
    TOTAL_WITHOUT_NAME = auto()
    WHO_WON = auto()
    SAME_COMPANY = auto()
    NOBODY_STAYS = auto()
    STARTS_AS_WINNER = auto()
    NO_TABLE = auto()
    JOIN_ITSELF = auto()
    JOIN_KEPT = auto()
    BOTH_PLAY = auto()


class Unavailable(Fault, code="unavailable", kind=Outage):
    DISK_FULL = auto()
    DISK_ERROR = auto()
    READ_ONLY = auto()
    LOCKED = auto()
    BUSY = auto()
    DAMAGED = auto()
    NEWER = auto()
    IN_USE = auto()
    OWN_FILE = auto()
    NO_DATABASE = auto()
    NOT_A_BACKUP = auto()
    NO_PANGO = auto()
    PDF_FAILED = auto()
    PDF_TOO_SLOW = auto()
    UNEXPECTED = auto()
    PHONE_FULL = auto()
    NO_NODE = auto()
    NO_DOWNLOAD = auto()
    WRONG_HASH = auto()
    NOT_BUILT = auto()
    IMPORT_DISK_FULL = auto()
    IMPORT_STOPPED = auto()
