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
        most, client = self._most[limit], str(_client_of(address or ""))
        if not self._limiter.hit(RateLimitItemPerHour(most), limit.name, client):
            raise Refusal(limit, expected=most)


def _client_of(address: str) -> object:
    """An IPv6 subscriber has 2**64 addresses, so the /64 prefix counts as one client."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    return parsed if parsed.version == 4 else parsed.ipv4_mapped or parsed.packed[:8]
