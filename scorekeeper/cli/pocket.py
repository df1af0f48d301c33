"""The command that builds the pocket edition."""

from pathlib import Path

import click

from scorekeeper.words.voice import _

from .common import spoken


@click.command()
@click.argument("output", type=click.Path(path_type=Path), metavar="DIR")
@spoken
def pocket(output: Path) -> None:
    """Write the pocket edition into DIR: static files that run the app inside a phone."""
    from scorekeeper.pocket.build import build

    size = f"{build(output) / 1e6:.1f}"
    click.echo(
        _(
            "The pocket edition is in %(path)s. A phone downloads %(size)s MB.",
            path=output,
            size=size,
        )
    )
