"""Commands on the data folder. All but `restore` work while the server runs."""

import re
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.record import read_archive
from scorekeeper.record.archive import TOURNAMENT_FORMAT
from scorekeeper.record.decoding import decode_import
from scorekeeper.record.reading import format_of
from scorekeeper.record.text import printable
from scorekeeper.record.values import evening_of, in_zone
from scorekeeper.words.names import date_name
from scorekeeper.words.voice import _

from .common import data_option, port_option, public_url_option, read_file, spoken

if TYPE_CHECKING:
    from scorekeeper.storage.tables import Table


def _root(data: Path, port: int, public_url: str | None) -> str:
    from scorekeeper.hosting.addresses import server_url
    from scorekeeper.web import Settings

    return server_url(Settings(data, port=port, public_url=public_url))


def _print_links(folder: str, job: str, key: str, watch_key: str) -> None:
    click.echo(f"  {job}: {folder}/{key}\n  {_('Watch')}: {folder}/{watch_key}")


def _heading(table: "Table") -> str:
    from scorekeeper.storage import games

    parts = [table.name]
    if table.latest_game:
        record = games.find(table, table.latest_game).record
        evening = evening_of(record.started and in_zone(record.started, table.zone))
        parts += [", ".join(record.game.players), _("Game %(number)s", number=table.latest_game)]
        parts += [date_name(evening)] if evening else []
    return " · ".join(filter(None, parts)) or _("No games")


@click.command()
@data_option
@port_option
@public_url_option
@spoken
def tables(data: Path, port: int, public_url: str | None) -> None:
    """List the stored tables and tournaments with their links."""
    from scorekeeper.storage import tables
    from scorekeeper.storage.folder import open_database
    from scorekeeper.tournament import rows

    root = _root(data, port, public_url)
    with closing(open_database(data, create=False)) as database:
        every, deleted = tables.every_key(database), tables.deleted(database)
        for keys in every:
            click.echo(_heading(tables.find(database, keys.key)))
            _print_links(f"{root}/t", _("Keep score"), *keys)
        for table, watch_key, until in deleted:
            gone = _("deleted, and can be brought back until %(date)s", date=date_name(until))
            click.echo(f"{_heading(table)} · {gone}")
            _print_links(f"{root}/t", _("Keep score"), table.key, watch_key)
        nights = rows.headings(database)
        for night in nights:
            click.echo(" · ".join([night.name, _("Tournament"), date_name(night.day)]))
            _print_links(f"{root}/tournaments", _("Organise"), *night.keys)
    if not (every or deleted or nights):
        click.echo(_("There are no tables yet."))


@click.command("import")
@click.argument("file")
@click.option("--table", "link", metavar="KEY", help="Add to this table: its key or its link.")
@data_option
@port_option
@public_url_option
@spoken
def import_(file: str, link: str | None, data: Path, port: int, public_url: str | None) -> None:
    """Import a game's, a table's or a tournament's file, or the tables of a backup."""
    from scorekeeper.history import imports, questions
    from scorekeeper.history.sentences import import_summary, not_taken
    from scorekeeper.storage import joins, tables
    from scorekeeper.storage.database import SharedDatabase
    from scorekeeper.storage.folder import open_database
    from scorekeeper.tournament import organising
    from scorekeeper.upgrades import databases
    from scorekeeper.upgrades.records import upgraded_file

    root, content = _root(data, port, public_url), read_file(file)
    if databases.is_database(content):
        backup = databases.read_database(content)
    else:
        # The limits guard a server against its visitors. This file is the host's own.
        found = decode_import(content, limit=None)
        if link is None and format_of(found) == TOURNAMENT_FORMAT:
            with closing(open_database(data)) as database:
                keys = organising.import_(database, found)
            click.echo(_("The tournament was imported, with new links."))
            _print_links(f"{root}/tournaments", _("Organise"), *keys)
            return
        backup = databases.Backup(
            [read_archive(upgraded_file(found), any_size=True)], tournaments=0
        )
    with closing(SharedDatabase(open_database(data, create=link is None).path)) as database:
        if link is None:
            results = [imports.as_new_table(database, archive) for archive in backup.tables]
        else:
            key = re.sub(r"^.*/t/|/.*$", "", printable(link.strip()))
            former = joins.former(database, key)
            into = former.table if former else tables.find(database, key)
            into.check_writer()
            results = [imports.into_table(into, backup.table_for(into))]
        for done in results:
            click.echo(import_summary(done))
            for question in done.questions:
                click.echo(not_taken(questions.find(done.table, question)))
            _print_links(f"{root}/t", _("Keep score"), *tables.keys_of(done.table))
    if backup.tournaments:
        click.echo(databases.tournaments_left_out())


@click.command()
@click.argument("output", type=click.Path(path_type=Path), metavar="FILE")
@data_option
@spoken
def backup(output: Path, data: Path) -> None:
    """Copy the whole database to FILE."""
    from scorekeeper.storage.folder import back_up

    back_up(data, output)
    click.echo(_("Saved a copy as %(path)s.", path=output))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
@spoken
def restore(file: Path, data: Path) -> None:
    """Put the backup FILE in the database's place. Stop the server first."""
    from scorekeeper.storage import folder

    kept = folder.restore(data, file)
    click.echo(_("The backup was restored."))
    if kept:
        click.echo(_("The database that it replaced is kept as %(path)s.", path=kept))
