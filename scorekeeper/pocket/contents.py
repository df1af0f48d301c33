"""What the phone's Python gets: the app and its libraries, less what it never uses."""

import io
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from scorekeeper.resources import STATIC, TEMPLATES, TRANSLATIONS
from scorekeeper.words.voice import LANGUAGES

Files = dict[str, bytes]

# All pure Python, but for MarkupSafe's optional C part.
LIBRARIES = (
    *("flask", "werkzeug", "jinja2", "markupsafe", "itsdangerous", "click", "blinker"),
    *("flask-wtf", "wtforms", "sqlite-utils", "sqlite-fts4", "pluggy", "python-dateutil"),
    *("babel", "cachetools", "tzdata"),
)
_LOCALES = {"root", "en_001", "en_GB", *LANGUAGES}
_UNUSED_IN_LIBRARIES = (
    *("*.pyc", "*.pyi", "*.so", "*.pyd", "*.c", "*.typed", "*.tar.gz", "../*", "*.dist-info/*"),
    *("babel/messages/*", "werkzeug/debug/*", "wtforms/locale/*", "sqlite_utils/cli.py"),
)
_SERVER_ONLY = (
    *("cli/*", "hosting/*", "__main__.py", "processes.py", "pdf/worker.py", "pdf/engine.py"),
    *("pocket/build.py", "pocket/contents.py", "pocket/fetching.py"),
)
_UNUSED_IN_PYTHON = (
    *("_pyrepl/*", "unittest/*", "xmlrpc/*", "multiprocessing/*", "ctypes/*", "dbm/*", "xml/*"),
    *(
        "pdb.py",
        "doctest.py",
        "pydoc*",
        "_pyio.py",
        "_pydecimal.py",
        "_pydatetime.py",
        "imaplib.py",
    ),
    *("mailbox.py", "optparse.py", "pickletools.py", "smtplib.py", "ftplib.py", "poplib.py"),
    *("encodings/cp[0-35-9]*", "encodings/mac_*", "encodings/iso*", "encodings/koi8*"),
)


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _under(folder: Path, pattern: str = "*") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob(pattern)):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def standard_library(stock: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(stock)) as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        return {name: archive.read(name) for name in names if not _matches(name, _UNUSED_IN_PYTHON)}


def libraries() -> Files:
    found = {}
    for path in (path for library in LIBRARIES for path in metadata.files(library) or ()):
        other_locale = path.parent.name == "locale-data" and path.stem not in _LOCALES
        if not (other_locale or _matches(str(path), _UNUSED_IN_LIBRARIES)):
            found[str(path)] = path.read_binary()
    return found


def library_licences() -> Files:
    return {
        f"{library}/{path.name}": path.read_binary()
        for library in LIBRARIES
        for path in metadata.files(library) or ()
        if path.name.upper().startswith(("LICEN", "COPYING"))
    }


def static_files() -> Files:
    return dict(_under(STATIC))


def app() -> Files:
    """Laid out as in a wheel."""
    code = {
        n: data for n, data in _under(TRANSLATIONS.parent, "*.py") if not _matches(n, _SERVER_ONLY)
    }
    folders = {
        "": code,
        "templates/": dict(_under(TEMPLATES)),
        "static/": static_files(),
        "translations/": dict(_under(TRANSLATIONS, "*.mo")),
    }
    return {
        f"scorekeeper/{at}{name}": data
        for at, files in folders.items()
        for name, data in files.items()
    }
