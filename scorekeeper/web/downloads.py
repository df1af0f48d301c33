"""Files for the browser to keep."""

import io
import re

from flask import send_file
from werkzeug import Response

_LONGEST_NAME = 80


def download(data: bytes, title: str, suffix: str, mimetype: str) -> Response:
    """The file is named after its title. A PDF opens in the browser, anything else is saved."""
    name = "-".join(re.findall(r"\w+", title))[:_LONGEST_NAME].rstrip("-")
    response = send_file(
        io.BytesIO(data),
        mimetype,
        as_attachment=suffix != "pdf",
        download_name=f"{name}.{suffix}",
        conditional=False,
    )
    del response.headers["Cache-Control"]
    response.content_type = mimetype
    return response
