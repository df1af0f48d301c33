// Run by Node during a build, beside Pyodide's files: compiles each module under sources/.
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide();
python.mountNodeFS("/sources", "sources");
python.runPython(`
import pathlib, py_compile
for path in sorted(pathlib.Path("/sources").rglob("*.py")):
    name = path.parts[3:]
    py_compile.compile(
        path, f"{path}c", "/".join(name), doraise=True,
        # Pyodide reads its own docstrings.
        optimize=0 if "pyodide" in name[0] else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`);
