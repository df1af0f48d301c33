"""What a sync of a kept table sends, with 1,500 games stored."""

from contextlib import closing
from pathlib import Path

from scorekeeper.hosting.home import server_app
from scorekeeper.web import Settings
from tests.history.copies import Copy, KeptCopy
from tests.simulator import usual_deal
from tests.visitor import Visitor

from .common import report
from .large import MANY, imported, years_of_sundays


def sync(folder: Path) -> None:
    key = imported(folder / "data", years_of_sundays(MANY))
    server = Copy(Visitor(server_app(Settings(folder / "data"))), key)

    def kilobytes() -> float:
        said, answer = phone.send()
        phone.hear(said, answer)
        return len((said + answer).encode()) / 1000

    with closing(KeptCopy(folder / "phone", server)) as phone:
        report("an idle sync of 1,500 games, both ways", kilobytes(), 1, "kB")
        phone.write(usual_deal(0), number=MANY)
        report("  with one new deal", kilobytes(), 10, "kB")
