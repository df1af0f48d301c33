"""The pages of a table's book. Each module adds its views to the one blueprint."""

from . import ending, pages, paper, printing, settling
from .context import blueprint

__all__ = ["blueprint", "ending", "pages", "paper", "printing", "settling"]
