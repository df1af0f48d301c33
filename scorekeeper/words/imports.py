"""What an import did."""

from .voice import _


def import_summary(added: int, continued: int, kept: int) -> str:
    parts = (
        _("Games added: %(count)s.", count=added),
        continued and _("Continued with further deals: %(count)s.", count=continued),
        kept and _("Already here, and left as they are: %(count)s.", count=kept),
    )
    return " ".join(part for part in parts if part)
