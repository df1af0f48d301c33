"""What a release made public keeps working. `tools/public_names.py` writes each release's list."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tools.public_names import commands, members_of, modules, parameters

RELEASES = sorted(Path(__file__).with_name("released").glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def promised(request):
    return json.loads((request.param / "names.json").read_bytes())


def accepts_every_call(now, then):
    """Parameters may be added with a default, gain one, or become passable in more ways."""
    now, then = ([each.split() for each in listed] for listed in (now, then))
    left = dict(enumerate(now))
    for place, (name, kind, need) in enumerate(then):
        fits = [
            at
            for at, (new_name, new_kind, new_need) in left.items()
            if (new_kind == kind or (new_kind == "POSITIONAL_OR_KEYWORD" and "ONLY" in kind))
            and (at == place or "POSITIONAL" not in kind)
            and (new_name == name or kind not in ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"))
            and new_need in (need, "optional")
        ]
        if not fits:
            return False
        del left[fits[0]]
    return all(need == "optional" or kind.startswith("VAR") for _, kind, need in left.values())


def broken_names(module, names):
    for name, then in names.items():
        owner, _, member = name.partition(".")
        if not hasattr(module, owner):
            yield f"{name} is gone"
            continue
        value = getattr(module, owner)
        if member:
            if not hasattr(value, member) and not (
                inspect.isclass(value) and member in members_of(value)
            ):
                yield f"{name} is gone"
                continue
            value = getattr(value, member, None)
        now = parameters(value)
        if then is not None and (now is None or not accepts_every_call(now, then)):
            yield f"{name} took {then}, and takes {now}"


def test_every_name_is_there_and_takes_the_same_calls(promised):
    broken = [
        f"{module}.{fault}"
        for module, names in promised["modules"].items()
        for fault in broken_names(import_module(module), names)
    ]
    assert not broken, "\n".join(broken)


def test_a_new_name_is_promised_only_if_its_package_lists_it():
    listed = dict(modules())
    assert "create_app" in listed["scorekeeper.web"]
    assert not [name for name in listed if name.startswith("scorekeeper.sync")]


def test_the_app_imports_nothing_of_compat_but_its_table():
    code = "import sys, scorekeeper.web, scorekeeper.cli; print(*sorted(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith("scorekeeper.compat.")] == [
        "scorekeeper.compat.table"
    ]


def test_every_route_is_there(promised, app):
    addresses = app.url_map.bind("localhost")
    routes = [route.split() for route in promised["routes"]]
    assert [(method, path) for method, path in routes if not addresses.test(path, method)] == []


def test_every_command_takes_the_same_flags_and_arguments(promised):
    today = commands()
    for command, taken in promised["commands"].items():
        for name, then in taken.items():
            now, where = today[command][name], f"{command} {name}"
            assert now["values"] in (then["values"], -1), where
            assert now["repeats"] or not then["repeats"], where
            assert not now["choices"] or set() < set(then["choices"]) <= set(now["choices"]), where
        for name, now in today[command].items():
            assert not now["required"] or taken.get(name, {}).get("required"), f"{command} {name}"


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (lambda a, b=1, *, c: 0, True),
        (lambda a=0, b=1, c=2, d=3, **more: 0, True),
        (lambda a, b, *, c: 0, False),
        (lambda b, a=1, *, c: 0, False),
        (lambda a, *, b=1, c: 0, False),
        (lambda a, /, b=1, *, c: 0, False),
        (lambda a, new=0, b=1, *, c: 0, False),
        (lambda a, b=1, *, c, new: 0, False),
        (lambda a, b=1: 0, False),
    ],
)
def test_which_changes_of_parameters_keep_the_promise(now, kept):
    assert accepts_every_call(parameters(now), parameters(lambda a, b=1, *, c: 0)) is kept
