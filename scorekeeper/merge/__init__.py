"""Two copies of a game become one. Pure: records in, a record out. See docs/merging.md."""

from .questions import Choice
from .records import Merge, declining, merge

__all__ = ["Choice", "Merge", "declining", "merge"]
