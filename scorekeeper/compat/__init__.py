"""What exists only for programs that were written against a release. The app uses none of it.

`table` says where each old name is now. The other modules are thin wrappers, which are imported
only when an old name is asked for.
"""

import inspect
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

from .table import MEMBERS, MOVED_MODULES, MOVED_NAMES

_PREFIX = "scorekeeper."


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    """Steps in when a module of the table is imported, whether or not its file is still there."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        short = name.removeprefix(_PREFIX)
        if short == name or not any(
            short in each for each in (MOVED_MODULES, MOVED_NAMES, MEMBERS)
        ):
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(short, spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    """Runs the module's own loader, if it has one, and then adds the old names."""

    def __init__(self, name: str, own: Any) -> None:
        self._name, self._own = name, own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python's default module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if self._own:
            self._own.exec_module(module)
        _add_names(module, MOVED_NAMES.get(self._name, {}), MOVED_MODULES.get(self._name))
        for owner, members in MEMBERS.get(self._name, {}).items():
            _add_members(getattr(module, owner), members)


def _add_names(module: ModuleType, names: Mapping[str, str], moved_to: str | None) -> None:
    def old_name(name: str) -> Any:
        if name in names:
            return pkgutil.resolve_name(_PREFIX + names[name])
        home = pkgutil.resolve_name(_PREFIX + moved_to) if moved_to else module
        if name == "__all__":
            # For `from module import *`.
            return [each for each in (*vars(home), *names) if not each.startswith("_")]
        if name in vars(home) and not name.startswith("__"):
            return vars(home)[name]
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = old_name
    if "__all__" in vars(module):
        vars(module)["__all__"] += list(names)


class _MovedMethod:
    """Imports its wrapper only when it is asked for."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> Any:
        return pkgutil.resolve_name(_PREFIX + self._place).__get__(instance, owner)


def _add_members(owner: Any, members: Mapping[str, str]) -> None:
    fields = getattr(owner, "__dataclass_fields__", {})
    for old, new in members.items():
        if new in fields:
            setattr(owner, old, property(attrgetter(new)))
        else:
            setattr(owner, old, _MovedMethod(new) if ":" in new else getattr(owner, new))
    if any(new in fields for new in members.values()):
        init = owner.__init__

        @wraps(init)
        def with_old_keywords(self: object, *values: object, **named: object) -> None:
            given = {new: named.pop(old) for old, new in members.items() if old in named}
            init(self, *values, **named | given)

        signature = inspect.signature(init)
        olds = {new: old for old, new in members.items()}
        with_old_keywords.__signature__ = signature.replace(  # type: ignore[attr-defined]
            parameters=[
                p.replace(name=olds.get(p.name, p.name)) for p in signature.parameters.values()
            ]
        )
        owner.__init__ = with_old_keywords
