"""What the phone's Python gets: the app and its libraries, less what it never uses."""

import io
import pickle
import re
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from scorekeeper.resources import PACKAGE, STATIC, TEMPLATES, TRANSLATIONS
from scorekeeper.web import assets
from scorekeeper.words.voice import LANGUAGES

Files = dict[str, bytes]

# Among both the static files and the templates.
SERVER_ONLY = "tournament/"
# All pure Python, but for MarkupSafe's optional C part.
LIBRARIES = (
    *("flask", "werkzeug", "jinja2", "markupsafe", "itsdangerous", "click", "blinker"),
    *("flask-wtf", "wtforms", "sqlite-utils", "sqlite-fts4", "pluggy", "python-dateutil"),
    *("babel", "cachetools", "tzdata", "segno", "pyuca"),
)
_LOCALES = {"root", "en_001", "en_GB", *LANGUAGES}
_UNUSED_IN_LIBRARIES = (
    *("*.pyc", "*.pyi", "*.so", "*.pyd", "*.c", "*.typed", "*.tar.gz", "../*", "*.dist-info/*"),
    *("babel/messages/*", "werkzeug/debug/*", "wtforms/locale/*", "sqlite_utils/cli.py"),
    *("werkzeug/middleware/*", "dateutil/rrule.py", "tzdata/*.tab", "tzdata/*.zi"),
    *("segno/cli.py", "segno/helpers.py", "pyuca/allkeys-[!9]*"),
)
# Of Babel's tables, the app reads only those that name a date.
_UNUSED_IN_BABEL = (
    *("*currenc*", "*zone*", "*unit_*", "territor*", "languages", "scripts", "variants"),
    *("date_fields", "interval_formats", "likely_subtags"),
)
_SERVER_ONLY = (
    *("cli/*", "hosting/*", "__main__.py", "pdf/engine.py"),
    *("pocket/build.py", "pocket/contents.py", "pocket/fetching.py", "pocket/writing.py"),
    "*tournament/*",
)
_UNUSED_IN_PYTHON = (
    *("_pyrepl/*", "unittest/*", "xmlrpc/*", "multiprocessing/*", "ctypes/*", "dbm/*"),
    *("xml/dom/*", "xml/etree/*", "xml/parsers/*", "xml/sax/expatreader.py"),
    *("wsgiref/*", "tomllib/*", "logging/config.py", "logging/handlers.py", "http/cookiejar.py"),
    *("pdb.py", "bdb.py", "doctest.py", "pydoc*", "trace.py", "pstats.py", "*rofile.py"),
    *("_pyio.py", "_pydecimal.py", "_pydatetime.py", "pickletools.py", "modulefinder.py"),
    *("imaplib.py", "mailbox.py", "smtplib.py", "ftplib.py", "poplib.py", "optparse.py"),
    *("tarfile.py", "plistlib.py", "wave.py", "compileall.py", "asyncio/windows_*"),
    *("encodings/cp[0-35-9]*", "encodings/mac_*", "encodings/iso*", "encodings/koi8*"),
)
# Some of the licences ask for this notice.
CHANGES = """\
These were modified for the pocket edition of Terc Scorekeeper, to make it smaller:

- Unicode's collation table, pyuca/allkeys-9.0.0.txt, keeps only Latin, Greek, Cyrillic and
  punctuation, without its comments.
- Babel's locale data keeps only the app's languages, and what is needed to name a date.
- Python and the libraries lack the modules that the app does not use. The others are compiled,
  or have lost their comments and docstrings.
"""


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def under(folder: Path, pattern: str = "*") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob(pattern)):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def standard_library(stock: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(stock)) as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        return {name: archive.read(name) for name in names if not _matches(name, _UNUSED_IN_PYTHON)}


def _distributions() -> tuple[str, ...]:
    """python-dateutil 2.9 needs six, and later versions do not."""
    needs = metadata.requires("python-dateutil") or ()
    return (*LIBRARIES, "six") if any(need.startswith("six") for need in needs) else LIBRARIES


def libraries() -> Files:
    found = {}
    for path in (path for library in _distributions() for path in metadata.files(library) or ()):
        other_locale = path.parent.name == "locale-data" and path.stem not in _LOCALES
        if not (other_locale or _matches(str(path), _UNUSED_IN_LIBRARIES)):
            found[str(path)] = _trimmed(str(path), path.read_binary())
    return found


def _trimmed(name: str, data: bytes) -> bytes:
    if fnmatch(name, "babel/*.dat"):
        return _dates_only(data)
    return _european_letters_only(data) if fnmatch(name, "pyuca/allkeys-*") else data


def _european_letters_only(sort_weights: bytes) -> bytes:
    """Latin, Greek, Cyrillic and punctuation. Other characters then sort by their code."""
    lines = re.findall(rb"(?m)^(?:0[0-4]..|20[0-6].) [^#]*", sort_weights)
    notice = b"# Modified: only European letters are left. Copyright Unicode, Inc. See licences/."
    return b"\n".join([notice, *lines])


def _dates_only(babel_data: bytes) -> bytes:
    tables: dict[str, object] = pickle.loads(babel_data)
    emptied: dict[str, object] = {name: {} for name in tables if _matches(name, _UNUSED_IN_BABEL)}
    return pickle.dumps(tables | emptied, protocol=5)


def library_licences() -> Files:
    return {
        f"{library}/{path.name}": path.read_binary()
        for library in _distributions()
        for path in metadata.files(library) or ()
        if path.name.upper().startswith(("LICEN", "COPYING"))
    }


def _for_phones(folder: Path) -> Files:
    return {name: data for name, data in under(folder) if not name.startswith(SERVER_ONLY)}


def static_files() -> Files:
    return _for_phones(STATIC)


def app() -> Files:
    """Laid out as in a wheel."""
    code = {name: data for name, data in under(PACKAGE, "*.py") if not _matches(name, _SERVER_ONLY)}
    folders = {
        "": code | {assets.RELEASE_FILE: assets.version().encode()},
        "templates/": _for_phones(TEMPLATES),
        "static/": static_files(),
        "translations/": dict(under(TRANSLATIONS, "*.mo")),
    }
    return {
        f"scorekeeper/{at}{name}": data
        for at, files in folders.items()
        for name, data in files.items()
    }
