// A service worker can import nothing later on, so everything is named here.
import createPyodideModule from "./{{ loader }}/pyodide.asm.js";
import { loadPyodide } from "./{{ loader }}/pyodide.js";
import { serve } from "./{{ static }}/pocket/worker.js";

serve({{ release|tojson }}, (options) => loadPyodide({ ...options, createPyodideModule }));
