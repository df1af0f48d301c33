"""The web app."""

from .app import create_app
from .settings import Settings

__all__ = ["Settings", "create_app"]
