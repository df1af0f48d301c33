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
        "failed": _("The download did not finish. Check the connection and the free space."),
        "again": _("Try again"),
        "broken": _("Terc could not start. Your games are still stored. Close it and try again."),
    }
