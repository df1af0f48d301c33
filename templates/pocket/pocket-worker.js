// A service worker can import nothing later on, so everything is named here.
// Pyodide looks at the device as it is imported, so this comes first.
import "./{{ static }}/pocket/ipad.js";
import createPyodideModule from "./{{ loader }}/pyodide.asm.js";
import { loadPyodide } from "./{{ loader }}/pyodide.js";
import { serve } from "./{{ static }}/pocket/worker.js";

serve({{ release|tojson }}, (options) => loadPyodide({ ...options, createPyodideModule }));
