// Only for the oldest browsers, which package.json names. Biome does all other linting.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

export default [
  // These run only where Pyodide does, which is newer.
  { ignores: ["static/pocket/*", "!static/pocket/install.js"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    // Also methods of values whose type is not known.
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      // Without types, an array's `map` cannot be told from an iterator's.
      ...Object.fromEntries(
        Object.keys(es.rules)
          .filter((rule) => rule.startsWith("no-iterator-prototype-"))
          .map((rule) => [`es-x/${rule}`, "off"]),
      ),
      // The parts of ES2022 that Safari 15.4 lacks.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
    },
  },
];
