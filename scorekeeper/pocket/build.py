"""Writes the pocket edition: static files that run this app inside a phone. See docs/pocket.md."""

import gzip
import hashlib
import io
import json
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from scorekeeper.faults import Unavailable
from scorekeeper.resources import STATIC
from scorekeeper.rules.errors import Refusal
from scorekeeper.sheet.templates import environment
from scorekeeper.web import Settings, assets, create_app
from scorekeeper.words.pocket import notices
from scorekeeper.words.voice import LANGUAGES, Voice, speaking

from . import contents, fetching
from .contents import Files
from .fetching import LICENCES, PYODIDE
from .home import COMPILED_TEMPLATES, PocketHome
from .writing import put, write

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
_RELEASE = "pocket/release.json"


def build(target: Path) -> int:
    """Into a folder, or a file named .zip. Returns the number of bytes that a phone downloads."""
    files = edition()
    write(target, files)
    return int(json.loads(files[_RELEASE])["size"])


def edition() -> Files:
    runtime = fetching.files_of(PYODIDE, *_RUNTIME, _LOCK)
    sources = {
        "python": contents.standard_library(runtime["python_stdlib.zip"]),
        "libraries": contents.libraries(),
        "app": contents.app() | _template_modules(),
    }
    python, libraries, app = _compiled(sources, runtime).values()
    packed = {
        "wasm": runtime["pyodide.asm.wasm"],
        "python": _zipped(python),
        "libraries": _joined(libraries),
        "app": _joined(app),
    }
    # A name changes with its content, so an upgrade fetches only what has changed.
    names = {part: f"pocket/{part}-{_digest(data)[:12]}.bin" for part, data in packed.items()}
    files = {names[part]: gzip.compress(data, mtime=0) for part, data in packed.items()}
    static = f"static/{assets.version()}"
    files |= {f"{static}/{name}": data for name, data in contents.static_files().items()}
    release: dict[str, object] = {
        "static": static,
        "parts": names,
        "files": {
            name: {"size": len(data), "sha256": _digest(data)} for name, data in files.items()
        },
        "lock": {"info": json.loads(runtime[_LOCK])["info"], "packages": {}},
        "words": _in_each_language(),
    }
    release["version"] = _digest(json.dumps(release).encode())[:12]
    # Not .mjs, which some hosts do not serve as a script.
    loader = f"pocket/pyodide-{PYODIDE.version}"
    scripts = {f"{loader}/{name[:-4]}.js": runtime[name] for name in _RUNTIME[:2]}
    # Hosts compress scripts on the way.
    size = sum(map(len, [*files.values(), *map(gzip.compress, scripts.values())]))
    files |= scripts | _licences()
    # Git would otherwise change line endings, as it does on Windows, and so break the hashes.
    files |= {f"{folder}/.gitattributes": b"* -text\n" for folder in (static, "pocket")}
    files[_RELEASE] = json.dumps({"version": release["version"], "size": size}).encode()
    return files | _front(static, loader, release)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _template_modules() -> Files:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)), PocketHome(compiled=False))
        with closing(app.extensions["scorekeeper"]):
            modules = Path(folder, "modules")
            app.jinja_env.compile_templates(
                modules,
                zip=None,
                ignore_errors=False,
                filter_func=lambda name: not name.startswith(contents.SERVER_ONLY),
            )
        return {f"{COMPILED_TEMPLATES}/{p.name}": p.read_bytes() for p in sorted(modules.iterdir())}


def _compiled(sources: dict[str, Files], runtime: Files) -> dict[str, Files]:
    """From source the app starts slowly, and only Pyodide's own Python writes its bytecode."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        put(folder, runtime | {"compile.mjs": (STATIC / "pocket" / "compile.js").read_bytes()})
        for part, files in sources.items():
            put(folder / "sources" / part, files)
        fetching.run("node", "compile.mjs", folder=folder, failure=Refusal(Unavailable.NOT_BUILT))
        return {part: dict(contents.under(folder / "sources" / part)) for part in sources}


def _zipped(files: Files) -> bytes:
    """Stored, since the whole is packed, and unpacked once when it is installed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _joined(files: Files) -> bytes:
    """A line of JSON with the names and sizes, then the contents."""
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _in_each_language() -> dict[str, dict[str, str]]:
    words = {}
    for language in LANGUAGES:
        with speaking(Voice(language)):
            words[language] = notices()
    return words


def _licences() -> Files:
    """The packages of Pyodide and pyuca name their licences, but do not hold the texts."""
    names = ("MPL-2.0", "Python-2.0.1", "MIT", "Unicode-DFS-2015")
    found = fetching.files_of(LICENCES, *(f"licenses/{name}.json" for name in names))
    mozilla, python, mit, unicode = (json.loads(each)["licenseText"] for each in found.values())
    source = f"Pyodide {PYODIDE.version}. Its source: https://github.com/pyodide/pyodide\n\n"
    holder = "2006-2015 James Tauber and contributors"
    texts = {
        "pyodide/LICENSE": source + mozilla,
        "python/LICENSE": python,
        "pyuca/LICENSE": mit.replace("<year> <copyright holders>", holder),
        "pyuca/LICENSE-allkeys": f"allkeys-9.0.0.txt: Copyright 2016 Unicode, Inc.\n\n{unicode}",
        "CHANGES.txt": contents.CHANGES,
    }
    files = {name: text.encode() for name, text in texts.items()} | contents.library_licences()
    return {f"licences/{name}": text for name, text in files.items()}


def _front(static: str, loader: str, release: dict[str, object]) -> Files:
    """These come last, since they make a phone ask for the others."""
    templates = environment()
    values = {"static": static, "loader": loader, "release": release}
    styles = [name for name in contents.static_files() if name.startswith("css/")]
    return {
        name: templates.get_template(f"pocket/{name}").render(values, styles=styles).encode()
        for name in ("index.html", assets.POCKET_WORKER)
    }
