"""Until hosting and the commands import `tournament.rows` themselves."""

from functools import partial

from scorekeeper.tournament.rows import find as find
from scorekeeper.tournament.rows import headings
from scorekeeper.tournament.rows import stamp_of as stamp_of

from .database import Database
from .tables import Keys

watched_stamp = partial(stamp_of, watching=True)


def every_key(database: Database) -> list[Keys]:
    return [each.keys for each in headings(database)]
