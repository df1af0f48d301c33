"""Typesetting with WeasyPrint, which is imported on first use: it is slow, and needs Pango."""

import contextlib
import io
import sys
from functools import cache
from pathlib import Path
from typing import Any

from scorekeeper.faults import Unavailable
from scorekeeper.resources import STATIC
from scorekeeper.rules.errors import Refusal

_INSTALL_PANGO = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (MSYS2)",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
}


@cache
def _weasyprint() -> Any:
    try:
        # It prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        command = _INSTALL_PANGO.get(sys.platform, _INSTALL_PANGO["linux"])
        raise Refusal(Unavailable.NO_PANGO, key=command) from None
    return weasyprint


@cache
def _fetcher() -> Any:
    from urllib.request import url2pathname

    class StaticFilesOnly(_weasyprint().urls.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            scheme, _, path = url.partition("://")
            if scheme != "file" or not Path(url2pathname(path)).resolve().is_relative_to(STATIC):
                raise ValueError("Only the app's own static files may be read")
            return super().fetch(url, headers)

    return StaticFilesOnly(allowed_protocols=["file"], allow_redirects=False)


@cache
def _fonts() -> Any:
    return _weasyprint().text.fonts.FontConfiguration()


@cache
def _stylesheet(paper: str) -> Any:
    css = (STATIC / "print.css").read_text(encoding="utf-8") + f"@page {{ size: {paper} }}"
    return _weasyprint().CSS(string=css, url_fetcher=_fetcher(), font_config=_fonts())


def typeset(html: str, paper: str = "a4") -> bytes:
    document = _weasyprint().HTML(
        string=html, base_url=f"{STATIC.as_uri()}/", url_fetcher=_fetcher()
    )
    pdf: bytes = document.write_pdf(
        stylesheets=[_stylesheet(paper)], font_config=_fonts(), pdf_variant="pdf/ua-1"
    )
    return pdf
