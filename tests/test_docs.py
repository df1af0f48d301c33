"""The manual's examples run, its links lead somewhere, and its labels are the app's."""

import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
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


def labels_in(page):
    """What stands in bold, without the signs that a template puts around a label."""
    bold = re.findall(r"\*\*(.+?)\*\*", text_of(page), re.DOTALL)
    return {" ".join(label.split()).strip("+ …") for label in bold}


@pytest.fixture(scope="module")
def translations():
    with (ROOT / "scorekeeper/translations/hu/LC_MESSAGES/messages.po").open("rb") as catalogue:
        return {(message.id, message.string) for message in read_po(catalogue)}


@pytest.mark.parametrize(
    "page",
    ["guide.md", "reference.md", "pocket.md", "keeping-a-table.md", "records.md", "tournaments.md"],
)
def test_words_in_bold_are_on_the_screen(page, translations):
    assert labels_in(page) - {english for english, _ in translations} == set()


@pytest.mark.parametrize("page", ["guide", "reference"])
def test_a_hungarian_page_has_the_same_labels_in_hungarian(page, translations):
    english, hungarian = labels_in(f"{page}.md"), labels_in(f"{page}.hu.md")
    pairs = {pair for pair in translations if pair[0] in english and pair[1] in hungarian}
    assert {label for label, _ in pairs} == english
    assert {label for _, label in pairs} == hungarian


@pytest.mark.parametrize(("page", "language"), [("guide.md", "en"), ("guide.hu.md", "hu")])
def test_a_guide_shows_the_pictures_of_its_language(page, language):
    made = {picture.name for picture in (ROOT / "docs/pictures").glob(f"*.{language}.png")}
    assert set(re.findall(r'src="pictures/(.*?)"', text_of(page))) == made


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([\w-]*)', text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
