"""From a checkout to a host: the workflow's steps, the zip, and git on Windows."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.pocket import build, writing
from scorekeeper.pocket.contents import libraries, under
from tests.pocket.test_command import complaint
from tools import publish
from tools.system_packages import actionlint

ROOT = Path(__file__).parents[2]
WORKFLOW = ROOT / ".github" / "workflows" / "publish.yml"


@pytest.fixture
def built(pocket_files, monkeypatch):
    """What a build writes. It is not compiled again."""
    files = dict(under(pocket_files))
    edition = {name: data for name, data in files.items() if name != "pocket/written.txt"}
    monkeypatch.setattr(build, "edition", lambda: edition)
    return files


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        assert {entry.external_attr >> 16 for entry in archive.infolist()} == {0o100644}
        return {name: archive.read(name) for name in archive.namelist()}


def run_step(name, **env):
    (line,) = re.findall(rf"run: python -m tools\.publish ({name}.*)", WORKFLOW.read_text("utf-8"))
    result = CliRunner().invoke(publish.main, shlex.split(line), env=env)
    assert result.exit_code == 0, result.output


@pytest.mark.skipif(not actionlint(), reason="python -m tools.system_packages actionlint")
def test_actionlint_accepts_the_workflow():
    result = subprocess.run([actionlint(), WORKFLOW], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_the_workflow_uploads_what_it_builds(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_step("build")
    workflow = WORKFLOW.read_text("utf-8").replace("${{ github.run_attempt }}", "2")
    shutil.copy(*re.search(r"run: cp (.*) (.*)", workflow).groups())
    archive, site = map(Path, re.findall(r"path: (.*)", workflow))
    # A second attempt may not use the names of the first.
    assert (archive.name, workflow.count("name: pages-2")) == ("terc-2.zip", 2)
    assert unzipped(archive) == built
    assert dict(under(site)) == built | {"terc.zip": archive.read_bytes()}


@pytest.mark.parametrize(
    ("address", "outcome", "said"),
    [
        ("https://eva.github.io/terc/", "success", "## <https://eva.github.io/terc/>"),
        ("http://terc.example", "success", "[terc.zip](https://terc.example/terc.zip)"),
        ("https://eva.github.io/terc/", "failure", "## Built, but not published"),
        ("", "failure", "set **Source** to **GitHub Actions**"),
    ],
)
def test_the_summary_shows_the_address_or_how_to_get_one(tmp_path, address, outcome, said):
    summary = tmp_path / "summary"
    run_step("summary", ADDRESS=address, OUTCOME=outcome, GITHUB_STEP_SUMMARY=str(summary))
    assert said in summary.read_text("utf-8")


def test_the_trimmed_sorting_table_says_so_and_has_its_licence(built):
    (table,) = (data for name, data in libraries().items() if "pyuca/allkeys" in name)
    assert table.startswith(b"# Modified")
    assert b"Unicode, Inc." in built["licences/pyuca/LICENSE-allkeys"]
    assert b"James Tauber" in built["licences/pyuca/LICENSE"]
    assert b"allkeys" in built["licences/CHANGES.txt"]


def test_a_zip_holds_the_site_and_replaces_an_earlier_one(built, tmp_path):
    target = tmp_path / "new" / "Terc.ZIP"
    writing.write(target, {"old.html": b"old"})
    assert CliRunner().invoke(main, ["pocket", str(target)]).exit_code == 0
    assert unzipped(target) == built
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize("kind", ["no zip", "another zip", "a build that was added to"])
def test_a_zip_of_ones_own_is_not_overwritten(tmp_path, kind):
    target = tmp_path / "terc.zip"
    if kind == "a build that was added to":
        writing.write(target, {"index.html": b"old"})
    with zipfile.ZipFile(target, "a") as archive:
        archive.writestr("CNAME", "mine")
    if kind == "no zip":
        target.write_bytes(b"mine")
    before = target.read_bytes()
    assert "terc.zip is in the way" in complaint(target)
    assert target.read_bytes() == before


def through_git(folder, *, adding, checking_out):
    """The folder's files after they are added and checked out, each with that `autocrlf`."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    out = folder.with_name("checked-out")
    for autocrlf, *command in (
        (adding, "init"),
        (adding, "add", "--all"),
        (checking_out, "checkout-index", "--all", f"--prefix={out.as_posix()}/"),
    ):
        git = ["git", "-c", f"core.autocrlf={autocrlf}", *command]
        subprocess.run(git, cwd=folder, env=env, capture_output=True, check=True)
    return dict(under(out))


def test_a_windows_checkout_has_the_same_bytes(tmp_path):
    writing.put(tmp_path / "source", {"static/a.js": b"one\ntwo\n"})
    shutil.copy(ROOT / ".gitattributes", tmp_path / "source")
    files = through_git(tmp_path / "source", adding="false", checking_out="true")
    assert files["static/a.js"] == b"one\ntwo\n"


def test_git_changes_no_line_ending_in_a_hashed_file(built, tmp_path):
    worker = built["pocket-worker.js"].decode()
    hashed = json.JSONDecoder().raw_decode(worker.partition("serve(")[2])[0]["files"]
    # As built from sources that have CRLF, and published under the site's own rule.
    script = next(name for name in hashed if name.endswith(".js"))
    crlf = built[script].replace(b"\n", b"\r\n")
    writing.put(tmp_path / "site", built | {script: crlf, ".gitattributes": b"* text=auto\n"})
    files = through_git(tmp_path / "site", adding="true", checking_out="true")
    assert files[script] == crlf
    changed = [n for n in hashed if hashlib.sha256(files[n]).hexdigest() != hashed[n]["sha256"]]
    assert changed == [script]
