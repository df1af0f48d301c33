"""Lists what a release promises to keep, for tests/test_promises.py.

At the release's commit: `python -m tools.public_names > tests/released/NUMBER/names.json`.
"""

import ast
import inspect
import json
import pkgutil
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from types import MethodType, ModuleType
from typing import Any

import click
from flask import Flask

import scorekeeper
from scorekeeper.cli import main
from scorekeeper.web import Settings, create_app


def is_public(name: str) -> bool:
    return not name.startswith("_")


def is_ours(value: object) -> bool:
    return str(getattr(value, "__module__", "")).partition(".")[0] == "scorekeeper"


def bound_in(statements: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements define."""
    for node in statements:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.Name(ctx=ast.Store()):
                yield node.id
            case ast.comprehension():
                pass
            case _:
                yield from bound_in(ast.iter_child_nodes(node))


def members_of(cls: type) -> set[str]:
    """Its own and inherited members, with the attributes that its methods set on `self`."""
    members: set[str] = set()
    for base in filter(is_ours, cls.__mro__):
        (definition,) = ast.parse(inspect.getsource(base)).body
        members.update(bound_in(ast.iter_child_nodes(definition)))
        for node in ast.walk(definition):
            match node:
                case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                    members.add(node.attr)
    protocols = {name for name in members if name.endswith("__")}
    return set(filter(is_public, members)) | protocols - {"__init__", "__post_init__", "__slots__"}


def parameters(value: Any) -> list[str] | None:
    """Each as `name KIND required` or `name KIND optional`. None unless a function or class."""
    if inspect.isclass(value):
        if not is_ours(value) or issubclass(value, Enum):
            return None
        if inspect.isfunction(value.__init__):
            # Rather than a `__new__` that only passes its arguments on.
            value = MethodType(value.__init__, value)
    elif not inspect.isroutine(value):
        return None
    try:
        found = inspect.signature(value).parameters.values()
    except ValueError:  # A constructor inherited from a built-in class.
        return None
    return [
        f"{p.name} {p.kind.name} {'required' if p.default is p.empty else 'optional'}"
        for p in found
    ]


def describe(module: ModuleType, names: Iterable[str]) -> dict[str, list[str] | None]:
    described = {}
    for name in names:
        value = getattr(module, name)
        described[name] = parameters(value)
        if inspect.isclass(value):
            for member in sorted(members_of(value)):
                described[f"{name}.{member}"] = parameters(getattr(value, member, None))
    return described


def modules() -> Iterator[tuple[str, dict[str, list[str] | None]]]:
    """A name is promised only if its package's `__all__` lists it."""
    for found in pkgutil.walk_packages(scorekeeper.__path__, "scorekeeper."):
        if found.ispkg and hasattr(package := import_module(found.name), "__all__"):
            yield found.name, describe(package, package.__all__)


def routes(app: Flask) -> list[str]:
    """Each as `METHOD address`, with a sample in place of each variable."""

    def samples(part: str) -> list[str]:
        if choices := re.fullmatch(r"<any\((.*)\):\w+>", part):
            return re.findall(r"[\w.-]+", choices[1])
        if part.startswith("<"):
            return ["1" if part.startswith("<int") else part.strip("<>").split(":")[-1].upper()]
        return [part]

    return sorted(
        f"{method} {''.join(parts)}"
        for rule in app.url_map.iter_rules()
        for parts in product(*map(samples, re.split(r"(<.*?>)", rule.rule)))
        for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}
    )


def command_line(command: click.Command) -> dict[str, dict[str, Any]]:
    """What it takes, by each spelling of a flag and by the place of an argument."""
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    taken: dict[str, click.Parameter] = {f"argument {n}": p for n, p in enumerate(arguments, 1)}
    for option in command.params:
        if isinstance(option, click.Option):
            taken |= dict.fromkeys(option.opts + option.secondary_opts, option)
    return {
        name: {
            "required": p.required,
            "values": 0 if getattr(p, "is_flag", False) else p.nargs,
            "repeats": p.multiple,
            "choices": list(getattr(p.type, "choices", ())),
        }
        for name, p in taken.items()
    }


def commands() -> dict[str, dict[str, dict[str, Any]]]:
    named = {f"scorekeeper {name}": command for name, command in main.commands.items()}
    return {name: command_line(each) for name, each in ({"scorekeeper": main} | named).items()}


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        promised = {"modules": dict(modules()), "routes": routes(app), "commands": commands()}
        app.extensions["scorekeeper"].close()
    print(json.dumps(promised, indent=1))
