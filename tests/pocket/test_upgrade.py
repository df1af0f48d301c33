"""A new version comes whole or not at all, and never in mid-deal."""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.upgrades import migrations
from scorekeeper.words.pocket import notices
from tests.pocket.devices import START_MS
from tests.samples import MADE
from tests.simulator import record

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Longer than a page waits before it asks a new version in.
CHANCE_MS = 2500
MIGRATION = """
@migrations(name="999_next")
def renamed(db):
    db.execute("UPDATE facts SET value = replace(value, 'Anna', 'Migrated') WHERE kind = 'people'")
"""
TYPE_AT_ONCE = """addEventListener("DOMContentLoaded", () => {
    if (location.hash === "#typing") dispatchEvent(new KeyboardEvent("keydown"));
})"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 50));
    return worker?.state ?? "redundant";
}"""


def next_release(files, folder, more_migrations, *, cut_short=False):
    """The same files, with one module changed. Its source goes before the bytecode beside it."""
    shutil.copytree(files, folder)
    worker = (folder / "pocket-worker.js").read_text(encoding="utf-8")
    text = re.search(r"serve\((\{.*\}), \(", worker)[1]
    release = json.loads(text)
    old = release["parts"]["app"]
    sizes, _, contents = gzip.decompress((folder / old).read_bytes()).partition(b"\n")
    source = Path(migrations.__file__).read_bytes() + more_migrations.encode()
    sizes = json.loads(sizes) | {"scorekeeper/upgrades/migrations.py": len(source)}
    app = gzip.compress(json.dumps(sizes).encode() + b"\n" + contents + source, 1)
    new = release["parts"]["app"] = f"pocket/app-{folder.name}.bin"
    (folder / new).write_bytes(app[: len(app) // 2] if cut_short else app)
    del release["files"][old]
    release["files"][new] = {"size": len(app), "sha256": hashlib.sha256(app).hexdigest()}
    worker = worker.replace(text, json.dumps(release | {"version": folder.name}))
    (folder / "pocket-worker.js").write_text(worker, encoding="utf-8")
    return folder


def test_an_upgrade(pocket, pocket_files, tmp_path):
    key = pocket.new_table(record([MADE]))
    pocket.open_game(key).take("Csaba")
    pocket.type_counts(20, 80, 25)
    for folder, state in (
        (next_release(pocket_files, tmp_path / "cut", MIGRATION, cut_short=True), "redundant"),
        (next_release(pocket_files, tmp_path / "unfit", "import nothing"), "redundant"),
        (next_release(pocket_files, tmp_path / "good", MIGRATION), "installed"),
    ):
        pocket.host.serve(folder)
        assert pocket.page.evaluate(UPDATE) == state
    pocket.host.stop()

    deal = pocket.page
    pocket.open_tab()
    pocket.go("/").page.wait_for_timeout(CHANCE_MS)
    assert "Migrated" not in pocket.fetch(f"/t/{key}")[1]
    pocket.page.close()
    pocket.page = deal
    pocket.step("save")
    pocket.sees_totals(55, 110, 105)
    pocket.page.add_init_script(TYPE_AT_ONCE)
    pocket.go("/#typing").page.wait_for_timeout(CHANCE_MS)
    assert "Migrated" not in pocket.fetch(f"/t/{key}")[1]

    expect(pocket.go("/").page.locator("#tables")).to_contain_text("Migrated", timeout=START_MS)
    assert len(pocket.page.evaluate("caches.keys()")) == 1
    assert len(pocket.restart(key)["record"]["deals"]) == 2
    pocket.open_game(key).sees("Migrated", "#board")


def test_a_first_download_that_breaks_off_can_be_tried_again(new_pocket, pocket_files, tmp_path):
    phone = new_pocket()
    phone.host.serve(next_release(pocket_files, tmp_path / "cut", "", cut_short=True))
    expect(phone.go("/").page.get_by_role("status")).to_have_text(notices()["failed"])
    phone.host.serve(pocket_files)
    phone.tap("css=button")
    expect(phone.page.locator("[data-between-games]")).to_be_visible(timeout=START_MS)
