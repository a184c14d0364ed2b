// Getting the packs of Python files: from the browser's cache, or else from the host.

import { home, release } from "./release.js";
import { OutdatedError, retry } from "./retry.js";

/** @import { Pack } from "./release.js" */

const LONGEST_SILENCE_MS = 15_000;

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/**
 * Hashing leaves the page's thread free, where unpacking would stall the cards. Plain HTTP has no
 * hashing, and no cache either, so only a download that was cut short can be caught there.
 * @type {(content: Blob, pack: Pack) => Promise<Blob>}
 */
async function checked(content, { path, size, sha256 }) {
  const hash = await crypto.subtle?.digest("SHA-256", await content.arrayBuffer());
  const differs = (/** @type {number} */ byte, /** @type {number} */ at) =>
    byte !== Number.parseInt(sha256.slice(2 * at, 2 * at + 2), 16);
  if (content.size !== size || (hash && new Uint8Array(hash).some(differs)))
    throw new Error(`${path} is damaged`);
  return content;
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onProgress
 */
async function download(path, cache, onProgress) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), LONGEST_SILENCE_MS);
  let timer = watch();
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = watch();
      received += chunk.length;
      onProgress(received);
      output.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(path, { cache, signal: stalled.signal });
    if (response.status === 404) throw new OutdatedError(path);
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Where there is no cache, or no room in it, the pack is downloaded at each visit.
 * @param {Pack} pack
 * @param {(bytes: number) => void} onProgress
 */
async function obtain(pack, onProgress) {
  const { path } = pack;
  const check = (/** @type {Blob} */ content) => checked(content, pack);
  const recall = async () => (await caches.match(path))?.blob().then(check);
  const kept = await recall().catch(() => null);
  if (kept) return kept;
  const content = await retry((again) =>
    download(path, again ? "reload" : "default", onProgress).then(check),
  );
  const keep = async () =>
    (await caches.open(`${home} ${release.id}`)).put(path, new Response(content));
  await keep().catch(() => {});
  return content;
}

/**
 * @param {Pack[]} packs
 * @param {(share: number) => void} [onProgress]
 */
export function getPacks(packs, onProgress) {
  const total = packs.reduce((sum, pack) => sum + pack.size, 0);
  const received = packs.map(() => 0);
  return Promise.all(
    packs.map((pack, place) => {
      const count = (/** @type {number} */ bytes) => {
        received[place] = bytes;
        onProgress?.(received.reduce((sum, part) => sum + part) / total);
      };
      const content = fetched.get(pack.path) ?? obtain(pack, count);
      fetched.set(pack.path, content);
      content.catch(() => fetched.delete(pack.path));
      return content;
    }),
  );
}
