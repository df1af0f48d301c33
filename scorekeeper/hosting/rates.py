"""Limits on how often one address may ask for something costly."""

from ipaddress import ip_address

from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from scorekeeper.faults import TooMany
from scorekeeper.rules.errors import Refusal


class HourlyLimits:
    """An address's hour begins with its first request."""

    def __init__(self, most: dict[TooMany, int]) -> None:
        self._most = most
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, limit: TooMany, address: str | None) -> None:
        most, household = self._most[limit], str(_household(address or ""))
        if not self._limiter.hit(RateLimitItemPerHour(most), limit.name, household):
            raise Refusal(limit, expected=most)


def _household(address: str) -> object:
    """One IPv6 line has 2**64 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    return parsed if parsed.version == 4 else parsed.ipv4_mapped or parsed.packed[:8]
