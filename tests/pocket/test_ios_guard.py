"""Some versions of iOS 18 crash on wasm-gc. Chromium's worker acts each device out."""

import json
import shutil

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.slow]

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {WEBKIT} Mobile/15E148"
CHROME = f"{MAC} AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
# One export from each of Pyodide's two modules that use wasm-gc.
WASM_GC = {"trampoline_call", "Jsv_GetError_import"}
DISGUISE = """
for (const [name, value] of Object.entries(DEVICE)) {
  Object.defineProperty(navigator, name, { value });
}
self.exported = [];
const note = (module) => {
  exported.push(...WebAssembly.Module.exports(module).map(({ name }) => name));
  return module;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => compile(bytes).then(note);
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => note(new Module(bytes)) });
"""


@pytest.mark.parametrize(
    ("platform", "agent", "used"),
    [
        pytest.param("iPhone", IPHONE, set(), id="iPhone"),
        pytest.param("MacIntel", f"{MAC} {WEBKIT} Safari/605.1.15", set(), id="iPad"),
        pytest.param("MacIntel", CHROME, WASM_GC, id="Chrome on a Mac"),
    ],
)
def test_python_starts_without_wasm_gc_only_where_it_may_crash(
    new_pocket, pocket_files, tmp_path, platform, agent, used
):
    site = shutil.copytree(pocket_files, tmp_path / "site")
    device = json.dumps({"platform": platform, "userAgent": agent})
    (site / "disguise.js").write_text(DISGUISE.replace("DEVICE", device), "utf-8")
    worker = site / "pocket-worker.js"
    worker.write_bytes(b'import "./disguise.js";\n' + worker.read_bytes())
    (running,) = new_pocket().install(site).context.service_workers
    assert WASM_GC.intersection(running.evaluate("exported")) == used
