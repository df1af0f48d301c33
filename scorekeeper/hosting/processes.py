"""The lifetime of helper processes."""

import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """Leave no orphan holding the port or the database when the parent is killed outright."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
