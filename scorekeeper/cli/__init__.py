"""The `scorekeeper` command. Each subcommand imports only what it needs, to start quickly."""

import io
import sys

import click
from click_default_group import DefaultGroup

from . import data, pocket, records, serve

_COMMANDS = [serve.serve, records.score, records.sheet, pocket.pocket]
_COMMANDS += [data.tables, data.import_, data.backup, data.restore]


@click.group(cls=DefaultGroup, commands=_COMMANDS, default="serve", default_if_no_args=True)
@click.version_option(package_name="terc-scorekeeper")
def main() -> None:
    """Keep score of Terc (négy ász). With no command, serves the app."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console in an old code page should lose an accent, not the whole answer.
            stream.reconfigure(errors="replace")
