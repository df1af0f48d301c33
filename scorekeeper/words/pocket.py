"""What the pocket edition says before its Python has started, or if that cannot start."""

from .voice import _


def notices() -> dict[str, str]:
    return {
        "downloading": _("Downloading. This is needed only once."),
        "ready": _("Ready without a connection"),
        "unsupported": _(
            "This browser cannot run Terc by itself. That needs an https address, and Safari 16.4, "
            "Chrome 112 or later."
        ),
        "inChat": _("Open this link in Chrome or Safari. In here, your games could be lost."),
        "toChrome": _("Tap ⋮ or ⋯ at the top, and choose “Open in Chrome” or “Open in browser”."),
        "toSafari": _("Tap ⋯ or the compass, and choose “Open in Safari” or “Open in browser”."),
        "address": _("Or copy this address, and paste it into the browser:"),
        "failed": _("The download did not finish. Check the connection and the free space."),
        "again": _("Try again"),
        "broken": _("Terc could not start"),
        "missing": _(
            "The browser has deleted some of its files. Connect to the internet and try again, "
            "and they are fetched anew."
        ),
        "engine": _(
            "The browser could not run it. Close other apps to free some memory, or update the "
            "browser."
        ),
        "storage": _(
            "The browser does not let it use its storage. Close the browser and reopen it."
        ),
        "database": _("The stored games are damaged, or are from a newer version of Terc."),
        "stopped": _("Terc had to stop"),
        "restarting": _("Your last step was not saved. Terc starts again when you go on."),
        "stored": _(
            "Your games are still on this phone. Save them as a file, and choose “Import a file” "
            "in Terc on another phone or in another browser."
        ),
        "save": _("Save my games as a file"),
    }
