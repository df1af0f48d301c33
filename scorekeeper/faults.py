"""Refusals that come from the service, not from the game or its record."""

from enum import auto

from scorekeeper.rules.errors import Fault


class NotFound(Fault):
    PAGE = auto()
    TABLE = auto()
    GAME = auto()
    DELETED_GAME = auto()
    DEAL = auto()
    PLAYER = auto()
    CHANGE = auto()


class ReadOnly(Fault):
    WATCH_KEY = auto()


class Stale(Fault):
    REVISION = auto()
    PLAYERS = auto()
    OTHER_VERSION = auto()


class IdTaken(Fault):
    OTHER_DEAL = auto()


class GameOver(Fault):
    NEW_DEAL = auto()


class TooLarge(Fault):
    BODY = auto()


class TooMany(Fault):
    TABLES = auto()
    PDFS = auto()
    PDFS_AT_ONCE = auto()


class BadRequest(Fault):
    FORM_EXPIRED = auto()
    METHOD = auto()
    UNREADABLE = auto()


class BadInput(Fault):
    NOT_A_SUM = auto()
    NOTHING_TYPED = auto()
    NO_LAST_TRICK = auto()
    TARGET = auto()
    DEALER_HAS_NO_NAME = auto()
    SEATED_TWICE = auto()
    NO_AMOUNT = auto()
    AMOUNT = auto()
    NO_FILE = auto()


class Unavailable(Fault):
    DISK_FULL = auto()
    DISK_ERROR = auto()
    READ_ONLY = auto()
    LOCKED = auto()
    DAMAGED = auto()
    NEWER = auto()
    IN_USE = auto()
    OWN_FILE = auto()
    NO_DATABASE = auto()
    NOT_A_BACKUP = auto()
    NO_PANGO = auto()
    PDF_FAILED = auto()
    UNEXPECTED = auto()
