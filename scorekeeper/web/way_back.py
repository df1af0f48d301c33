"""Where Back leads from a page that many others link to."""

import re

from flask import request, url_for

from .context import own_address

_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def asked_way_back() -> str | None:
    """The address's `back`, unless that leads to another site."""
    back = request.args.get("back", "")
    return back if _OWN_PATH.fullmatch(back) else None


def way_back(part: str | None = None) -> str | None:
    """The address that shows this page again, at its `part` if it has one of that name."""
    if request.endpoint == "entry.submit":
        return _to_the_entry()
    if request.method != "GET":
        return None
    return own_address() + (f"#{part}" if part else "")


def _to_the_entry() -> str:
    """The phone holds what was typed, and puts it back."""
    if deal_id := (request.view_args or {}).get("deal_id"):
        return url_for("entry.correct", deal_id=deal_id)
    if before := request.form.get("before"):
        return url_for("entry.new", before=before)
    return url_for("game.page")
