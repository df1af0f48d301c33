"""Typesetting with WeasyPrint, which is imported on first use: it is slow, and needs Pango."""

import contextlib
import io
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.request import url2pathname

from scorekeeper.faults import Unavailable
from scorekeeper.resources import STATIC
from scorekeeper.rules.errors import Refusal

_FACES = {
    "Regular": ("normal", "normal"),
    "It": ("normal", "italic"),
    "Bold": ("bold", "normal"),
    "BoldIt": ("bold", "italic"),
}
_INSTALL_PANGO = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (MSYS2)",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


def _weasyprint() -> Any:
    try:
        # It prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        command = _INSTALL_PANGO.get(sys.platform, _INSTALL_PANGO["linux"])
        raise Refusal(Unavailable.NO_PANGO, key=command) from None
    return weasyprint


def _font_files() -> dict[Path, str]:
    """Each file with its descriptors. The families' names are our own, so no host has them."""
    found = {}
    for kind in ("Sans", "Serif"):
        folder = Path(str(files(f"font_source_{kind.lower()}_pro") / "files")).resolve()
        for face, (weight, style) in _FACES.items():
            descriptors = f'font-family: "Terc {kind}"; font-weight: {weight}; font-style: {style}'
            found[folder / f"Source{kind}Pro-{face}.ttf"] = descriptors
    return found


def _fetcher() -> Any:
    fonts = _font_files()

    class OwnFilesOnly(_weasyprint().urls.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            scheme, _, rest = url.partition("://")
            path = Path(url2pathname(rest)).resolve()
            if scheme != "file" or not (path.is_relative_to(STATIC) or path in fonts):
                raise ValueError("Only the app's own static files and fonts may be read")
            return super().fetch(url, headers)

    return OwnFilesOnly(allowed_protocols=["file"], allow_redirects=False)


def _styles(paper: str) -> str:
    faces = (
        f'@font-face {{ {descriptors}; src: url("{path.as_uri()}") }}'
        for path, descriptors in _font_files().items()
    )
    shared = (STATIC / "print" / "print.css").read_text(encoding="utf-8")
    return "\n".join([*faces, shared, f"@page {{ size: {paper} }}"])


def typeset(html: str, paper: str = "a4") -> bytes:
    weasyprint = _weasyprint()
    # It copies the fonts to a temporary folder, which a process that is killed while idle would
    # leave behind. So it lasts for one document.
    fonts = weasyprint.text.fonts.FontConfiguration()
    styles = weasyprint.CSS(string=_styles(paper), url_fetcher=_fetcher(), font_config=fonts)
    document = weasyprint.HTML(string=html, base_url=f"{STATIC.as_uri()}/", url_fetcher=_fetcher())
    pdf: bytes = document.write_pdf(stylesheets=[styles], font_config=fonts, pdf_variant="pdf/ua-1")
    return pdf
