"""The command that serves the app."""

import errno
import socket
import sys
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper import limits
from scorekeeper.words.voice import _

from .common import data_option, give_back_to_owner, port_option, public_url_option, setting, spoken
from .pocket import bring_up_to_date

if TYPE_CHECKING:
    from scorekeeper.web import Settings


def _networks(
    _context: click.Context, _option: click.Parameter, addresses: tuple[str, ...]
) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(address, strict=False) for address in addresses)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@setting("--host", default="0.0.0.0", help="Address to listen on. By default, every network.")
@port_option
@data_option
@public_url_option
@setting(
    "--trusted-proxy",
    multiple=True,
    callback=_networks,
    metavar="ADDRESS",
    help="A proxy whose X-Forwarded headers count.",
)
@setting("--tables-per-hour", type=click.IntRange(0), default=limits.TABLES_PER_HOUR)
@setting("--pdfs-per-hour", type=click.IntRange(0), default=limits.PDFS_PER_HOUR)
@setting(
    "--pocket",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    metavar="DIR",
    help="The pocket edition's files. By default, `pocket` in the data folder.",
)
@spoken
def serve(
    data: Path,
    host: str,
    port: int,
    public_url: str | None,
    trusted_proxy: tuple[IPv4Network | IPv6Network, ...],
    tables_per_hour: int,
    pdfs_per_hour: int,
    pocket: Path | None,
) -> None:
    """Serve the app, and print its address."""
    from scorekeeper.hosting.server import run
    from scorekeeper.web import Settings

    host, port = _free_address(host, port)
    settings = Settings(
        data, host, port, public_url, trusted_proxy, tables_per_hour, pdfs_per_hour, pocket
    )

    def once_started() -> None:
        give_back_to_owner(data)
        _announce(settings)
        bring_up_to_date(settings)

    run(settings, once_started)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Binds the port once as a check: Granian would silently share it with a second server."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _type, _protocol, _name, address = min(found, key=lambda each: each[0])
        with socket.create_server((str(address[0]), port), family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(_("Port %(port)s is busy. Choose another with --port.", port=port))
        where = f"{host}:{port}"
        sys.exit(_("Cannot listen on %(host)s: %(why)s.", host=where, why=error))


def _announce(settings: "Settings") -> None:
    import segno

    from scorekeeper.hosting.addresses import only_this_machine, server_url

    url = server_url(settings)
    click.echo(_("Terc Scorekeeper is at %(url)s", url=url + "/"))
    if only_this_machine(url):
        click.echo(_("Only this computer can open it."))
    else:
        click.echo(_("Scan this with a phone on the same network:"))
    segno.make(url).terminal(compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    click.echo(_("The data is in %(path)s. Ctrl+C stops the server.", path=settings.data))
