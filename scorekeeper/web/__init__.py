"""The web app."""

from .app import create_app
from .home import Settings

__all__ = ["Settings", "create_app"]
