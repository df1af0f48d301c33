"""What a sync of a kept table sends, with 1,500 games stored."""

from contextlib import closing
from pathlib import Path

from scorekeeper.record import Archive, read_record
from scorekeeper.sync.imports import import_archive
from scorekeeper.web import Settings, create_app
from tests.pocket.test_kept import Kept
from tests.simulator import usual_deal, usual_game

from .common import report

GAMES = 1500


def sync(folder: Path) -> None:
    app = create_app(Settings(folder / "data"))
    records = (read_record(usual_game(1)),) * GAMES
    key = import_archive(app.extensions["scorekeeper"].database, Archive(records)).table.key
    phone = Kept(folder / "phone", app.test_client(), key)

    def kilobytes() -> float:
        said, response = phone.send()
        phone.hear(said, response)
        return (len(said) + len(response.data)) / 1000

    with closing(phone.phone):
        kilobytes()
        report("an idle sync of 1,500 games, both ways", kilobytes(), 1, "kB")
        phone.add(usual_deal(1))
        report("  with one new deal", kilobytes(), 10, "kB")
