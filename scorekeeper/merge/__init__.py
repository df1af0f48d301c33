"""Two copies of a game become one. Pure: records in, a record out. See docs/merging.md."""

from .copies import Merge, declining, merge
from .gaps import Choice
from .parts import identified, noted, present, rewound, started_lineage, united

__all__ = [
    "Choice",
    "Merge",
    "declining",
    "identified",
    "merge",
    "noted",
    "present",
    "rewound",
    "started_lineage",
    "united",
]
