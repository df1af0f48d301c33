"""The deal being entered: its draft, the commands that change it, and its preview."""

from . import answers, card_steps, finishing, steps
from .commands import Command, read_command

# For templates, where `do.Declare(meld)` is a button's value.
COMMANDS = Command.by_name

__all__ = ["COMMANDS", "answers", "card_steps", "finishing", "read_command", "steps"]
