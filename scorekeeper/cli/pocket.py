"""The command that builds the pocket edition, and keeping a server's copy of it up to date."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.record.text import printable
from scorekeeper.rules.errors import Refusal
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import Voice, _, current, speaking

from .common import give_back_to_owner, spoken

if TYPE_CHECKING:
    from scorekeeper.web import Settings


@click.command()
@click.argument("output", type=click.Path(path_type=Path), metavar="DIR|FILE.zip")
@spoken
def pocket(output: Path) -> None:
    """Write the pocket edition into a folder or a zip: static files that run the app in a phone."""
    _build(output)


def _build(output: Path) -> None:
    from scorekeeper.pocket.build import build

    try:
        size = f"{build(output) / 1e6:.1f}"
    finally:
        give_back_to_owner(output.parent)
    words = _(
        "The pocket edition is in %(path)s. A phone downloads %(size)s MB.", path=output, size=size
    )
    click.echo(words)


def bring_up_to_date(settings: "Settings") -> None:
    """Rebuilds another release's files in a process of its own, so that play need not wait."""
    import multiprocessing

    from scorekeeper.web import assets

    folder = settings.pocket_folder
    if not (folder / assets.POCKET_WORKER).exists() or assets.is_this_release(folder):
        return
    if not folder.resolve().is_relative_to(settings.data.resolve()):
        _cannot_rebuild(folder, _("They are outside the data folder."))
        return
    click.echo(_("The pocket edition's files are from another version. Building them again…"))
    context = multiprocessing.get_context("spawn")
    context.Process(target=_rebuild, args=(folder, current.get()), daemon=True).start()


def _rebuild(folder: Path, voice: Voice) -> None:
    from scorekeeper.hosting.processes import exit_with_parent

    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with speaking(voice):
        try:
            _build(folder)
        except Refusal as refusal:
            _cannot_rebuild(folder, explain(refusal))
        except OSError as error:
            where, why = error.filename, error.strerror
            _cannot_rebuild(folder, _("Cannot write to %(path)s: %(why)s.", path=where, why=why))


def _cannot_rebuild(folder: Path, why: str) -> None:
    words = _(
        "The pocket edition's files are from another version, and could not be built again. "
        "%(why)s No phone can begin to keep a table, or get the new version, until you run: "
        "scorekeeper pocket %(path)s",
        why=why,
        path=folder,
    )
    click.echo(printable(words), err=True)
