// On iOS 18, WebAssembly's garbage collection crashes the tab (pyodide/pyodide#5428).
//
// Pyodide tries small modules that use it, and does without if they do not compile. So in WebKit
// nothing compiles from bytes but what is known to be plain, whatever a later Pyodide may try.
// An iPad calls itself a Mac, and a worker cannot tell the two apart.

const CODE_SECTION = 10;
const HEADER_BYTES = 8;

/** A shared library, or a wrapper that has no code of its own. @param {Uint8Array} bytes */
function isPlain(bytes) {
  if (new TextDecoder().decode(bytes.subarray(0, 24)).includes("dylink.0")) return true;
  for (let at = HEADER_BYTES; at < bytes.length; ) {
    if (bytes[at++] === CODE_SECTION) return false;
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] >= 0x80;
      size |= (bytes[at++] & 0x7f) << shift;
    }
    at += size;
  }
  return true;
}

/** @param {any} source bytes, or a module that is compiled already */
function check(source) {
  if (source instanceof WebAssembly.Module) return;
  const { buffer = source, byteOffset, byteLength } = source;
  if (!isPlain(new Uint8Array(buffer, byteOffset, byteLength)))
    throw new WebAssembly.CompileError("not known to be safe in WebKit");
}

export function refuseGarbageCollection() {
  // Every browser on iOS is WebKit, and none of them says "Chrome/".
  if (!/AppleWebKit/.test(navigator.userAgent) || /Chrome\//.test(navigator.userAgent)) return;
  /** @type {any} */
  const wasm = WebAssembly;
  for (const name of ["compile", "instantiate"]) {
    const usual = wasm[name];
    wasm[name] = async (/** @type {any[]} */ ...values) => {
      check(values[0]);
      return usual(...values);
    };
  }
  wasm.Module = new Proxy(wasm.Module, {
    construct(Module, values) {
      check(values[0]);
      return new Module(...values);
    },
  });
}
