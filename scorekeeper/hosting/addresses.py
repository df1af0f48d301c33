"""An address of this server that other phones can reach."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

from scorekeeper.web.home import Settings

_EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
_VIRTUAL_ON_WINDOWS = ("virtual", "vethernet", "vpn")


def only_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _network_address() -> str | None:
    import ifaddr

    def least_likely_home_wifi(found: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = found
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        return virtual, not address.is_private, not str(address).startswith("192.168.")

    addresses = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [found for found in addresses if not (found[1].is_loopback or found[1].is_link_local)]
    return str(min(usable, key=least_likely_home_wifi)[1]) if usable else None


def server_url(settings: Settings) -> str:
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = settings.host
    if host in _EVERY_INTERFACE:
        host = _network_address() or "localhost"
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
