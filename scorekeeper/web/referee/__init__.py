"""“Who is right?”, the rules and “What is in my hand?”, with no game or within one."""

from scorekeeper.web.context import subject

blueprint = subject("referee")
