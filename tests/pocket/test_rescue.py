"""Whatever the browser does to the pocket edition, the stored games can be reached."""

import json

import pytest
from playwright.sync_api import expect

from tests.pocket.devices import DELETE_CACHES, START_MS
from tests.samples import MADE
from tests.simulator import record

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CLOSE_NEXT_CONNECTION = """() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        IDBDatabase.prototype.transaction = transaction;
        this.close();
        return transaction.apply(this, given);
    };
}"""
NO_WEBASSEMBLY = """() => {
    WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError("Out of memory"));
}"""


def crash(pocket):
    """Python's stack overflows, which no handler can catch."""
    assert pocket.fetch("/api/tables", "[" * 200_000)[0] == 500


def test_a_closed_database_a_crash_lost_caches_and_a_failed_start(pocket, new_pocket, pocket_files):
    key, worker = pocket.new_table(record([])), pocket.context.service_workers[-1]
    worker.evaluate(CLOSE_NEXT_CONNECTION)
    added = json.dumps({"id": "a", "revision": 1, "deal": MADE})
    assert pocket.fetch(f"/api/tables/{key}/games/1/deals", added)[0] == 201
    pocket.open_game(key).go("/rules")

    crash(pocket)
    pocket.page.evaluate(DELETE_CACHES)
    pocket.open_game(key).sees("Connect to the internet")
    pocket.host.serve(pocket_files)
    pocket.tap("Try again")
    expect(pocket.page.locator("#board")).to_be_visible(timeout=START_MS)
    pocket.host.stop()
    pocket.open_game(key).sees_totals(30, 90, 25)

    crash(pocket.go("/rules"))
    worker.evaluate(NO_WEBASSEMBLY)
    # The board is shown as it last was, until the start has failed.
    pocket.open_game(key).sees("could not run it")
    with pocket.page.expect_download() as download:
        pocket.tap("Save my games as a file")

    other = new_pocket().install(pocket_files).go("/import")
    other.page.set_input_files("[type=file]", download.value.path())
    other.tap("Import", "css=#game-1")
    other.sees_totals(30, 90, 25)
