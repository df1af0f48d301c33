"""Options and messages that the commands share."""

import functools
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from scorekeeper.record import BadRecord
from scorekeeper.record.text import printable
from scorekeeper.rules.errors import Refusal
from scorekeeper.words.refusals import explain
from scorekeeper.words.voice import DECKS, LANGUAGES, Voice, _, speaking

DEFAULT_PORT = 8501


def setting(name: str, **options: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option that can also be given in the environment, as in a service unit."""
    variable = "SCOREKEEPER" + name[1:].replace("-", "_").upper()
    return click.option(name, envvar=variable, show_envvar=True, **options)


def give_back_to_owner(folder: Path) -> None:
    """What root has made in another user's data folder becomes theirs, as their server needs it."""
    if sys.platform == "win32" or os.geteuid() != 0 or not (folder / "scorekeeper.db").exists():
        return
    top, owner = str(folder.resolve()), folder.stat()
    if owner.st_uid == 0:
        return
    for place, folders, files, handle in os.fwalk(top):
        if place == top:
            folders[:] = [name for name in folders if name in ("backups", "pocket")]
            files = [name for name in files if name.startswith(("scorekeeper.db", "secret-key"))]
        for name in folders + files:
            # A running server may have removed it meanwhile.
            with suppress(FileNotFoundError):
                os.chown(name, owner.st_uid, owner.st_gid, dir_fd=handle, follow_symlinks=False)


def _give_back_afterwards(context: click.Context, _option: click.Parameter, data: Path) -> Path:
    context.call_on_close(functools.partial(give_back_to_owner, data))
    return data


data_option = setting(
    "--data",
    callback=_give_back_afterwards,
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("terc-scorekeeper", appauthor=False),
    metavar="DIR",
    help="Folder for all stored state. By default, one in your data folder.",
)
port_option = setting(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True
)


def _check_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/?#\s]+(/[\w.~-]+)*/*", url, re.ASCII):
        raise click.BadParameter(
            "write it like https://terc.example.org or https://example.org/terc"
        )
    return url


public_url_option = setting(
    "--public-url",
    metavar="URL",
    callback=_check_url,
    help="The address that players use, if it is not this machine's.",
)


def _system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    language = next(filter(None, names), "")[:2]
    return language if language in LANGUAGES else Voice().language


def spoken(command: Callable[..., None]) -> Callable[..., None]:
    """Runs a command in the user's language, and ends a refusal in one line."""

    @click.option("--lang", type=click.Choice(list(LANGUAGES)), default=_system_language)
    @click.option("--deck", type=click.Choice(DECKS), default=DECKS[0], help="Names of the cards.")
    @functools.wraps(command)
    def speak(lang: str, deck: str, **options: Any) -> None:
        with speaking(Voice(lang, deck)):
            try:
                command(**options)
            except Refusal as refusal:
                sys.exit(printable(explain(refusal)))
            except BrokenPipeError:
                raise
            except OSError as error:
                where = options.get("output") or options.get("data") or error.filename
                message = _("Cannot write to %(path)s: %(why)s.", path=where, why=error.strerror)
                sys.exit(printable(message))

    return speak


def read_file(name: str, most_bytes: int = -1) -> bytes:
    """`-` is standard input."""
    try:
        with click.open_file(name, "rb") as file:
            data: bytes = file.read(most_bytes)
            return data
    except OSError as error:
        raise Refusal(BadRecord.FILE, found=f"{printable(name)} ({error.strerror})") from None
