"""The command that builds the pocket edition."""

import sys
from pathlib import Path

import click

from scorekeeper.record.text import printable
from scorekeeper.words.voice import _

from .common import spoken


@click.command()
@click.argument("output", type=click.Path(path_type=Path), metavar="DIR|FILE.zip")
@spoken
def pocket(output: Path) -> None:
    """Write the pocket edition into a folder or a zip: static files that run the app in a phone."""
    from scorekeeper.pocket.build import build
    from scorekeeper.pocket.writing import InTheWay

    try:
        size = f"{build(output) / 1e6:.1f}"
    except InTheWay as file:
        words = _(
            "Nothing was written: %(path)s is in the way. Move it, or choose another folder.",
            path=file,
        )
        sys.exit(printable(words))
    click.echo(
        _(
            "The pocket edition is in %(path)s. A phone downloads %(size)s MB.",
            path=output,
            size=size,
        )
    )
