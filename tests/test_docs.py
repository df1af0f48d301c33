"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.rules.house_rules import CHOICES, HouseRules
from tests.visitor import pdf_pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", text_of("records.md"), re.DOTALL)[1]


@pytest.fixture
def beside_the_record(tmp_path, monkeypatch):
    (tmp_path / "game.json").write_text(example("json"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path / "data"))


@pytest.mark.usefixtures("beside_the_record")
def test_the_commands_print_what_is_shown():
    for call in example("console").split("$ scorekeeper ")[1:]:
        command, _, shown = call.partition("\n")
        result = CliRunner().invoke(main, shlex.split(command))
        assert result.exit_code == 0, result.output
        pattern = ".*".join(map(re.escape, shown.strip().split("…")))
        assert re.fullmatch(pattern, result.output.strip(), re.DOTALL), result.output
    assert "Összesen −41 112 98" in pdf_pages(Path("game.pdf").read_bytes())[0]


@pytest.mark.usefixtures("beside_the_record")
def test_the_api_example_writes_its_deal(server):
    names = {}
    exec(example("python").replace("http://localhost:8501", server.url), names)
    assert server.game(names["key"])["record"]["deals"][-1]["id"] == "phone-1"


def test_every_house_rule_is_listed_with_its_values():
    listed = text_of("rules.md")
    assert all(f"| `{field.name}` |" in listed for field in fields(HouseRules))
    for key, (default, *others) in CHOICES.items():
        row = f"`{key}` | `{default}` | " + ", ".join(f"`{value}`" for value in others)
        assert row.lower() in listed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([\w-]*)', text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
