"""The entry within a request: reading it, taking its steps, saving it and drawing it."""

from scorekeeper.web.context import subject

blueprint = subject("entry")
