"""Puts a build into a folder or a zip file. Only what an earlier build wrote is replaced."""

import tempfile
import zipfile
from pathlib import Path

from scorekeeper.rules.errors import Fault, Outage, Refusal, later

from .contents import Files

_LISTING = "pocket/written.txt"


class NotWritten(Fault, code="unavailable", kind=Outage):
    IN_THE_WAY = later(
        "Nothing was written: %(key)s is in the way. Move it, or choose another folder."
    )


def write(target: Path, files: Files) -> None:
    if target.suffix.lower() == ".zip" and not target.is_dir():
        _write_zip(target, files)
    else:
        _write_folder(target, files)


def put(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _listing(*names: str) -> Files:
    return {_LISTING: "\n".join(sorted(set(names))).encode()}


def _write_folder(target: Path, files: Files) -> None:
    listing = target / _LISTING
    earlier = set(listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ())
    for name in files.keys() - earlier:
        if (target / name).exists():
            raise Refusal(NotWritten.IN_THE_WAY, key=str(target / name))
    # Listed first, so that a build which is cut short can be run again.
    put(target, _listing(*earlier, *files) | files)
    stale = {target / name for name in earlier - files.keys()}
    for path in stale.intersection(target.rglob("*")):
        path.unlink()
        while not any((path := path.parent).iterdir()):
            path.rmdir()
    put(target, _listing(*files))


def _write_zip(target: Path, files: Files) -> None:
    """With index.html at its top, where hosts look for it."""
    if target.exists() and not _holds_only_a_build(target):
        raise Refusal(NotWritten.IN_THE_WAY, key=str(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        whole = Path(folder, target.name)
        with zipfile.ZipFile(whole, "w") as archive:
            for name, data in (files | _listing(*files)).items():
                entry = zipfile.ZipInfo(name)
                # Otherwise only its owner may read an unpacked file, and a web server may not.
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        whole.replace(target)


def _holds_only_a_build(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            listed = archive.read(_LISTING).decode().splitlines()
            return set(archive.namelist()) <= {_LISTING, *listed}
    except (zipfile.BadZipFile, KeyError):
        return False
