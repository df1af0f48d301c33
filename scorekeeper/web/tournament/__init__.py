"""A tournament's pages and API. Only a server has them.

Importing a module adds its routes to the one blueprint.
"""

from . import api as api
from . import hall as hall
from . import printing as printing
from . import rounds as rounds
from . import setup as setup
from .context import blueprint as blueprint
