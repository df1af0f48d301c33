"""“Who is right?”, the rules and “What is in my hand?”, with no game or within one."""

from . import learning as learning
from .pages import in_game as in_game
from .pages import public as public
