"""Where the templates, static files and translations are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    # A wheel has these inside the package, a checkout beside it.
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


TEMPLATES = _folder("templates")
STATIC = _folder("static")
TRANSLATIONS = PACKAGE / "translations"
