"""Limits on how often one address may ask for something costly."""

import threading
from ipaddress import ip_address

from cachetools import TTLCache

from scorekeeper.faults import TooMany
from scorekeeper.rules.errors import Refusal

_HOUR = 3600
_MOST_ADDRESSES = 50_000


class HourlyLimit:
    """An address's hour begins with its first request."""

    def __init__(self, most: int, fault: TooMany) -> None:
        self._most, self._fault = most, fault
        self._used: TTLCache[object, list[int]] = TTLCache(_MOST_ADDRESSES, _HOUR)
        self._lock = threading.Lock()

    def spend(self, address: str | None) -> None:
        with self._lock:
            used = self._used.setdefault(_household(address or ""), [0])
            used[0] += 1
            if used[0] > self._most:
                raise Refusal(self._fault, expected=self._most)


def _household(address: str) -> object:
    """One IPv6 line has 2**64 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    return parsed if parsed.version == 4 else parsed.ipv4_mapped or parsed.packed[:8]
