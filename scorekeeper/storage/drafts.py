"""Files that are written under a temporary name, and renamed once they are complete."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

# A backup is drafted among the user's own files, so the name must be unmistakably ours.
_SUFFIX = ".scorekeeper-draft"


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft that only its owner can read. It replaces `path` if the block succeeds."""
    remove_abandoned(path.parent)
    with _folder_lock(path.parent, exclusive=False):
        handle, name = tempfile.mkstemp(_SUFFIX, f".{path.name}.", path.parent)
        draft = Path(name)
        try:
            try:
                yield draft
                os.fsync(handle)
            finally:
                os.close(handle)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def remove_abandoned(folder: Path) -> None:
    """Deletes the drafts that killed processes left, and SQLite's journals of them."""
    with _folder_lock(folder, exclusive=True) as nobody_is_writing, suppress(OSError):
        if nobody_is_writing:
            # Sorted, so that a draft that is in use on Windows fails before its journal is tried.
            for path in sorted(folder.glob(f".*{_SUFFIX}*")):
                path.unlink()


@contextmanager
def _folder_lock(folder: Path, *, exclusive: bool) -> Iterator[bool]:
    """Yields whether the lock was granted. The system releases it when a process is killed.

    Writers share it, and cleaning up needs it alone. It is on the folder, because on macOS and
    NFS a lock on the draft itself would shut SQLite out.
    """
    with ExitStack() as stack:
        granted = True
        try:
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if exclusive else fcntl.LOCK_SH)
        except ImportError:
            # Windows refuses to delete an open file, and a phone runs only one process.
            pass
        except OSError:
            granted = False
        yield granted
