"""Two copies of a game become one. Pure: records in, a record out. See docs/merging.md."""

from .copies import Choice, Merge, declining, merge
from .parts import identified, noted, present, started_lineage, united

__all__ = [
    "Choice",
    "Merge",
    "declining",
    "identified",
    "merge",
    "noted",
    "present",
    "started_lineage",
    "united",
]
