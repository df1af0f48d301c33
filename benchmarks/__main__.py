"""`python -m benchmarks [NAME...]` runs the named benchmarks, or all."""

import sys
import tempfile
from pathlib import Path

from . import (
    answers,
    book,
    growth,
    history,
    load,
    melds,
    phone,
    pocket,
    sync,
    tournament,
    tournament_sheets,
)

ALL = (
    answers.requests,
    answers.pdf,
    answers.start,
    phone.phone,
    pocket.pocket,
    sync.sync,
    load.load,
    tournament.draws,
    tournament.hall,
    growth.growth,
    book.book,
    history.history,
    melds.melds,
    tournament_sheets.tournament_sheets,
)

BY_NAME = {benchmark.__name__: benchmark for benchmark in ALL}
if unknown := set(sys.argv[1:]) - set(BY_NAME):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(BY_NAME)}")
for name in sys.argv[1:] or BY_NAME:
    with tempfile.TemporaryDirectory() as folder:
        BY_NAME[name](Path(folder))
