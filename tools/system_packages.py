"""Install what pip cannot, where that needs no password. Otherwise, name the command."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# For programs that no system package has.
OWN_PROGRAMS = Path(sys.prefix, "programs")


class Need(NamedTuple):
    name: str
    present: Callable[[], bool]
    apt: str
    brew: str


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def _has_pango() -> bool:
    return _succeeds(sys.executable, "-c", "import weasyprint")


def _has_browser() -> bool:
    from playwright.sync_api import sync_playwright

    from tests.browser.phone import chromium_path

    if chromium_path():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def _has_webkit() -> bool:
    from tests.webkit.driver import is_installed

    return is_installed()


def actionlint() -> str | None:
    return shutil.which("actionlint") or shutil.which("actionlint", path=OWN_PROGRAMS / "bin")


NEEDS = {
    "pango": Need(
        "Pango (for PDFs)",
        _has_pango,
        "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
        "pango",
    ),
    "browser": Need("Chromium (for the browser tests)", _has_browser, "chromium", ""),
    "shell": Need(
        "Chromium's headless shell (for quicker browser tests)",
        lambda: bool(shutil.which("chromium-headless-shell")),
        "chromium-headless-shell",
        "",
    ),
    "dejavu": Need(
        "DejaVu (a wide font, for the layout tests)",
        lambda: bool(shutil.which("fc-list")) and _succeeds("fc-list", "--quiet", "DejaVu Sans"),
        "fontconfig fonts-dejavu-core",
        "font-dejavu",
    ),
    "caddy": Need(
        "Caddy (for the https test)", lambda: bool(shutil.which("caddy")), "caddy", "caddy"
    ),
    "node": Need(
        "Node.js (for building the pocket edition)",
        lambda: bool(shutil.which("node") and shutil.which("npm")),
        "nodejs npm",
        "node",
    ),
    "webkit": Need("WebKitGTK (for the WebKit test)", _has_webkit, "webkit2gtk-driver xvfb", ""),
    "actionlint": Need(
        "actionlint (for the workflow's test)", lambda: bool(actionlint()), "", "actionlint"
    ),
}


def _commands(need: Need) -> list[str]:
    """The ways to install it here, the best first."""
    commands = []
    if need.apt and shutil.which("apt-get"):
        apt = "sudo apt-get -qq" if os.geteuid() else "apt-get -qq"
        commands.append(f"{apt} update && {apt} install --no-install-recommends {need.apt}")
    if need.brew and shutil.which("brew"):
        commands.append(f"brew install {need.brew}")
    if need is NEEDS["browser"]:
        commands.append(f"{sys.executable} -m playwright install chromium")
    if need is NEEDS["actionlint"] and shutil.which("micromamba"):
        prefix = shlex.quote(str(OWN_PROGRAMS))
        commands.append(f"micromamba create -q -y -p {prefix} -c conda-forge actionlint")
    return commands


def provide(need: Need) -> bool:
    if need.present():
        return True
    commands = _commands(need)
    for command in commands:
        if not command.startswith("sudo") or (
            shutil.which("sudo") and _succeeds("sudo", "-n", "true")
        ):
            print(f"Installing {need.name}: {command}", flush=True)
            subprocess.run(command, shell=True, check=False)
            if need.present():
                return True
    advice = f"Run: {commands[0]}" if commands else "Install it with your package manager."
    print(f"{need.name} is missing. {advice}", file=sys.stderr)
    return False


if __name__ == "__main__":
    provided = [provide(NEEDS[name]) for name in sys.argv[1:]]
    sys.exit(not all(provided))
