"""A tournament's pages and API, on a server. Importing a module adds its routes."""

from . import api as api
from . import hall as hall
from . import printing as printing
from . import rounds as rounds
from . import seating as seating
from . import setup as setup
from .context import blueprint as blueprint
