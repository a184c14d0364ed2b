// node packing.mjs FOLDER: runs in_browser/packing.py under the Pyodide that lies in that folder.

import { pathToFileURL } from "node:url";

const root = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${root}/pyodide/pyodide.mjs`).href);
const env = { PYTHONPATH: "/build/sources/site-packages", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/build", root);
try {
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.pyimport("klondike.site.in_browser.packing").main("/build/sources", "/build/compiled");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
