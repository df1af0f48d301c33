"""What the host can set."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from scorekeeper import limits


@dataclass(frozen=True, slots=True)
class Settings:
    data: Path
    host: str = "0.0.0.0"
    port: int = 8501
    # The address that players use, when it is not this machine's own.
    public_url: str | None = None
    # Only these may say who the client is, and that it came over https.
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    tables_per_hour: int = limits.TABLES_PER_HOUR
    pdfs_per_hour: int = limits.PDFS_PER_HOUR
    # The pocket edition's files. By default, `pocket` in the data folder.
    pocket: Path | None = None

    @property
    def pocket_folder(self) -> Path:
        return self.pocket or self.data / "pocket"
