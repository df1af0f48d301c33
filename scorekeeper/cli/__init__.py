"""The `scorekeeper` command. Each subcommand imports only what it needs, to start quickly."""

import io
import sys

import click
from click_default_group import DefaultGroup

from . import data, pocket, records, serve


@click.group(cls=DefaultGroup, default="serve", default_if_no_args=True)
@click.version_option(package_name="terc-scorekeeper")
def main() -> None:
    """Keep score of Terc (négy ász). With no command, serves the app."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console in an old code page should lose an accent, not the whole answer.
            stream.reconfigure(errors="replace")


for _command in (
    serve.serve,
    records.score,
    records.sheet,
    data.tables,
    data.import_,
    data.backup,
    data.restore,
    pocket.pocket,
):
    main.add_command(_command)
