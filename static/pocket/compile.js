// Run by Node during a build, beside Pyodide's files: writes each module under sources/ as
// bytecode if a start needs it, and otherwise as bare source, which packs to a third of that.
import { loadPyodide } from "./pyodide.mjs";

const env = { PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
const python = await loadPyodide({ env });
python.mountNodeFS("/sources", "sources");
python.runPython(`
import sys
sys.path[:0] = ["/sources/app", "/sources/libraries"]
import scorekeeper.pocket.phone
# These are imported by the first page.
import babel.dates, encodings.ascii, encodings.idna, encodings.unicode_escape, tzdata
started = set(sys.modules)

import ast, pathlib, py_compile
for path in sorted(pathlib.Path("/sources").rglob("*.py")):
    part, *name = path.parts[2:]
    module = ".".join(name).removesuffix(".py").removesuffix(".__init__")
    # Pyodide reads its own docstrings.
    optimize = 0 if "pyodide" in name[0] else 2
    if part == "app" or module in started:
        py_compile.compile(
            path, f"{path}c", "/".join(name), doraise=True, optimize=optimize,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        path.unlink()
    else:
        path.write_text(ast.unparse(ast.parse(path.read_bytes(), optimize=optimize)))
`);
