"""The pocket edition in Safari's engine."""

import json
import os

import pytest

from tests.pocket.conftest import pocket_files  # noqa: F401
from tests.pocket.devices import Host
from tests.samples import SHORT_GAME
from tests.webkit.driver import is_installed, webkit_phone

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    pytest.mark.skipif(not (is_installed() or os.environ.get("CI")), reason="needs WebKitGTK"),
]


def test_a_game_and_an_import_with_the_host_gone(pocket_files, tmp_path):  # noqa: F811
    with Host() as host, webkit_phone(tmp_path) as phone:
        host.serve(pocket_files)
        phone.browser.get(host.url)
        phone.find("[data-between-games]")
        host.stop()
        for seat, name in enumerate(("Anna", "Gergő", "Csaba")):
            phone.find(f"#names-{seat}").send_keys(name)
        phone.browser.execute_script('document.getElementById("target").value = 101')
        phone.tap('label:has([name=first_dealer][value="2"])', "form .primary", "#taker-0")
        phone.step("meld 0 run.3", "meld 1 run.3")
        phone.step("detail 0 run.3.O 0", "detail 1 run.3.A 1")
        phone.tap("#count")
        phone.type_counts(60, 71, 22)
        phone.step("save")
        phone.sees_totals(-71, 71, 22)
        phone.tap("[data-deal] a", 'a.primary[href$="/entry"]')
        phone.type_counts(80)
        phone.step("save")
        phone.sees_totals(80, 71, 22)
        phone.browser.refresh()
        phone.tap("#taker-1", "#count")
        phone.type_counts(120, 15, 10)
        phone.step("save")
        phone.sees_totals(90, 191, 37)
        phone.tap('[formaction$="/again"]')
        phone.sees_totals(0, 0, 0)

        (tmp_path / "game.json").write_text(json.dumps(SHORT_GAME), encoding="utf-8")
        phone.browser.get(f"{host.url}import")
        phone.find("[type=file]").send_keys(str(tmp_path / "game.json"))
        phone.tap("form .primary", "#game-1")
        phone.sees_totals(59, 112, -108)
