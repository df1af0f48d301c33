"""The daily backups in the data folder. Each is named after the time of its last change."""

import filecmp
import logging
import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path

from scorekeeper.rules.errors import Refusal
from scorekeeper.storage.database import FILE_NAME
from scorekeeper.storage.folder import back_up
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import Voice, _, speaking

DAYS = 7
EVERY_SECONDS = 3600
# The database must still be able to grow after it has been copied.
_SPARE_BYTES = 100_000_000

_log = logging.getLogger(__name__)


def _day_of(backup: Path) -> str:
    return backup.name.partition("_")[0]


class DailyBackups:
    """Those of one run of the server.

    A run replaces only its own backup of the same day. An earlier run may have had a database
    that has since been lost, or replaced by an older one.
    """

    def __init__(self, data: Path, voice: Voice) -> None:
        self._data, self._folder, self._voice = data, data / "backups", voice
        self._started = time.time()
        self._copied_at_change: float | None = None

    def keep_up(self) -> None:
        """Never returns."""
        while True:
            self.update()
            time.sleep(EVERY_SECONDS)

    def update(self) -> None:
        """A failure is logged and nothing more, so that play goes on."""
        with speaking(self._voice):
            try:
                self._copy_if_changed()
            except (Refusal, OSError) as error:
                why = explain(error) if isinstance(error, Refusal) else error
                _log.error(_("The daily backup could not be made. %(why)s", why=why))

    def _copy_if_changed(self) -> None:
        paths = (self._data / FILE_NAME, self._data / f"{FILE_NAME}-wal")
        files = [path.stat() for path in paths if path.exists()]
        # Opening the database makes an empty -wal file, which is no change.
        changed = max((file.st_mtime for file in files if file.st_size), default=0)
        if changed == self._copied_at_change:
            return
        if shutil.disk_usage(self._data).free < sum(f.st_size for f in files) + _SPARE_BYTES:
            raise OSError(_("The disk is nearly full."))
        self._folder.mkdir(mode=0o700, exist_ok=True)
        copy = self._folder / ".latest"
        back_up(self._data, copy)
        self._file(copy, datetime.fromtimestamp(changed).astimezone())
        self._copied_at_change = changed

    def _file(self, copy: Path, changed: datetime) -> None:
        earlier = sorted(self._folder.glob("????-??-??_??????.db"))
        if earlier and filecmp.cmp(copy, earlier[-1], shallow=False):
            copy.unlink()
            return
        while (new := self._folder / f"{changed:%Y-%m-%d_%H%M%S}.db").exists():
            changed += timedelta(seconds=1)
        copy.replace(new)
        days = sorted({_day_of(backup) for backup in (*earlier, new)})[-DAYS:]
        for backup in earlier:
            is_replaced = _day_of(backup) == _day_of(new) and backup.stat().st_mtime > self._started
            if is_replaced or _day_of(backup) not in days:
                backup.unlink()
