"""Text that is made once and kept for a while."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache

from scorekeeper.words.voice import current


class Fragments:
    """`{% call cached(name, …) %}` draws its body once for each voice and set of arguments."""

    def __init__(self, most_characters: int) -> None:
        self._drawn: LRUCache[Hashable, str] = LRUCache(most_characters, getsizeof=len)
        self._lock = threading.Lock()

    def __call__(self, *depends_on: Hashable, caller: Callable[[], str]) -> str:
        key = (current.get(), depends_on)
        with self._lock:
            html = self._drawn.get(key)
        if html is None:
            html = caller()
            if len(html) <= self._drawn.maxsize:
                with self._lock:
                    self._drawn[key] = html
        return html
