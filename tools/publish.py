"""The steps of .github/workflows/publish.yml, which puts the pocket edition on GitHub Pages."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from scorekeeper.cli.common import spoken
from scorekeeper.pocket import build, writing

ZIP = "terc.zip"

PUBLISHED = """\
## <{address}>

Open this address on the phone, and wait for "Ready without a connection".
For another host, upload [{zip}]({address}{zip}).

Nyisd meg ezt a címet a telefonon, és várd meg, amíg letöltődik. Utána internet nélkül is működik.
"""
NOT_PUBLISHED = """\
## Built, but not published

In the repository's **Settings**, under **Pages**, set **Source** to **GitHub Actions**. Then press
**Re-run jobs**. If that was set already, the step "Publish on Pages" says what went wrong.
For another host, upload the zip that is under **Artifacts** on this page.

Elkészült, de még nincs közzétéve. A **Settings**, **Pages** oldalon a **Source** legyen
**GitHub Actions**, aztán nyomd meg a **Re-run jobs** gombot.
"""


@click.group()
def main() -> None:
    """Publish the pocket edition from GitHub Actions."""


@main.command("build")
@click.argument("output", type=click.Path(path_type=Path))
@spoken
def build_site(output: Path) -> None:
    """Write the site into OUTPUT, with a zip of itself."""
    files = build.edition()
    writing.write(output, files)
    writing.write(output / ZIP, files)


@main.command()
@click.option("--address", envvar="ADDRESS", help="Pages names it even if it then fails.")
@click.option("--outcome", envvar="OUTCOME", help="How the deployment ended.")
@click.option("--to", envvar="GITHUB_STEP_SUMMARY", default="-")
def summary(address: str | None, outcome: str | None, to: str) -> None:
    """Say where the site is, or what to do about it."""
    text = NOT_PUBLISHED
    if address and outcome == "success":
        # Pages reports http for a domain that does not enforce https, and a phone needs https.
        secure = urlsplit(address)._replace(scheme="https").geturl()
        text = PUBLISHED.format(address=secure.rstrip("/") + "/", zip=ZIP)
    with click.open_file(to, "a", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    main()
