// Pyodide in a worker, started from the packs that the page hands over. See site/packs.py.

import { refuseGarbageCollection } from "./webkit.js";

/** @typedef {{packs: Blob[], home: string, release: string}} Start */

const RUNTIME = new URL("../../pyodide/", import.meta.url).href;
const INTERPRETER = "pyodide.asm.wasm";
// The standard library lies unpacked, but Pyodide insists on an archive.
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));

refuseGarbageCollection();
const scripts = Promise.all([import(`${RUNTIME}pyodide.js`), import(`${RUNTIME}pyodide.asm.js`)]);

/**
 * @param {Blob} pack
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>}
 */
async function unpack(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** @param {Blob} pack which holds the interpreter alone */
function compile(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(stream, { headers }));
}

/** @param {Start} start whose first pack is the interpreter's */
export async function startPython({ packs: [interpreter, ...packs] }) {
  const [[{ loadPyodide }, { default: createPyodideModule }], module, ...files] = await Promise.all(
    [scripts, compile(interpreter), ...packs.map(unpack)],
  );
  // Pyodide takes its parts only by address, and would wait for ever on a failure. From here on,
  // nothing in this worker can fetch anything.
  globalThis.fetch = async (address) =>
    new Response(String(address).endsWith(INTERPRETER) ? null : EMPTY_ZIP);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) =>
      new Promise((started) => {
        WebAssembly.instantiate(module, imports).then(
          (instance) => started({ module, instance }),
          reject,
        );
      });
    loadPyodide({
      indexURL: RUNTIME,
      createPyodideModule,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
      async fsInit(/** @type {any} */ FS) {
        for (const [path, content] of files.splice(0).flat()) {
          FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          FS.writeFile(path, content, { canOwn: true });
        }
      },
    }).then(resolve, reject);
  });
}

/**
 * The worker's side of launch.js.
 * @param {(pyodide: any, start: Start) => (message: any) => void} prepare gives the listener
 */
export function serve(prepare) {
  globalThis.onmessage = async ({ data: start }) => {
    try {
      const listener = prepare(await startPython(start), start);
      globalThis.onmessage = ({ data }) => listener(data);
      postMessage({ ready: true });
    } catch (error) {
      const kinds = [WebAssembly.CompileError, WebAssembly.LinkError];
      const fetched = await scripts.then(Boolean, () => false);
      const tooOld = kinds.some((kind) => error instanceof kind);
      postMessage({ error: String(error), blame: tooOld ? "browser" : fetched ? "" : "network" });
    }
  };
}
