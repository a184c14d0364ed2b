// Serves the site from the browser's cache. The build puts RELEASE before this.
//
// Every file but the index has its release or its content in its address. So a new release can
// take over as soon as it is whole: an open page goes on getting its own files, and the next
// page gets the new index.

/** @type {any} */
const worker = globalThis;
/** @type {{id: string, index: string, files: Record<string, string>}} */
const { id, index, files } = worker.RELEASE;

const ROOT = new URL(".", location.href);
const PREFIX = `klondike ${ROOT.pathname} `;
const ATTEMPTS = 3;

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function download(path, attempt = 1) {
  try {
    return await fetch(path, { integrity: files[path], cache: attempt > 1 ? "reload" : "default" });
  } catch (error) {
    if (attempt === ATTEMPTS) throw error;
    return download(path, attempt + 1);
  }
}

/**
 * A kept file, unless it is damaged: then it is dropped. An earlier release's have no hash here.
 * @param {string} path
 */
async function recall(path) {
  const kept = await caches.match(path, { ignoreVary: true });
  if (!kept || !files[path]) return kept;
  const content = await kept
    .clone()
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (`sha256-${btoa(String.fromCharCode(...hash))}` === files[path]) return kept;
  for (const name of await ownCaches()) await (await caches.open(name)).delete(path);
  return undefined;
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function fill() {
  const cache = await caches.open(PREFIX + id);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(files).filter((path) => !kept.has(new URL(path, ROOT).href));
  await Promise.all(
    missing.map(async (path) => cache.put(path, (await recall(path)) ?? (await download(path)))),
  );
}

/** Called for a page of this release. If it is the only page, no other release is in use. */
async function dropOtherReleases() {
  const names = await ownCaches();
  /** @type {{url: string}[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter(({ url }) => isIndex(url)).length > 1) return;
  await Promise.all(names.filter((name) => name !== PREFIX + id).map((old) => caches.delete(old)));
}

/** @param {string} address */
function isIndex(address) {
  return new URL(address).pathname.replace(/index\.html$/, "") === ROOT.pathname;
}

/** @type {(type: string, listener: (event: any) => void) => void} */
const listen = (type, listener) => worker.addEventListener(type, listener);

listen("install", (event) => event.waitUntil(fill().then(() => worker.skipWaiting())));
listen("activate", (event) => event.waitUntil(worker.clients.claim()));
listen("message", (event) => {
  if (event.data === id) event.waitUntil(fill().then(dropOtherReleases));
});
listen("fetch", (event) => {
  const { url, mode } = event.request;
  if (!url.startsWith(ROOT.href)) return;
  if (mode === "navigate" && isIndex(url)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(index, { headers }));
  } else {
    const kept = recall(url.slice(ROOT.href.length)).catch(() => undefined);
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});
