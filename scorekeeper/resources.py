"""Where the templates, static files and translations are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    # A wheel has these inside the package, a checkout beside it.
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


TEMPLATES = _folder("templates")
STATIC = _folder("static")
TRANSLATIONS = _PACKAGE / "translations"
