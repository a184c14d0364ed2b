// Getting the packs of Python files: from the browser's cache, or else from the host.

import { home, release } from "./release.js";
import { OutdatedError, retry } from "./retry.js";

/** @import { Pack } from "./release.js" */

const LONGEST_SILENCE_MS = 15_000;

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/** Unpacking checks gzip's checksum. @param {Blob} pack */
async function checked(pack) {
  await pack.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream());
  return pack;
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
 * @param {string} path
 * @param {(bytes: number) => void} onProgress
 */
async function obtain(path, onProgress) {
  const recall = async () => (await caches.match(path))?.blob().then(checked);
  const kept = await recall().catch(() => null);
  if (kept) return kept;
  const pack = await retry((again) =>
    download(path, again ? "reload" : "default", onProgress).then(checked),
  );
  const keep = async () =>
    (await caches.open(`${home} ${release.id}`)).put(path, new Response(pack));
  await keep().catch(() => {});
  return pack;
}

/**
 * @param {Pack[]} packs
 * @param {(share: number) => void} [onProgress]
 */
export function getPacks(packs, onProgress) {
  const total = packs.reduce((sum, pack) => sum + pack.size, 0);
  const received = packs.map(() => 0);
  return Promise.all(
    packs.map(({ path }, place) => {
      const count = (/** @type {number} */ bytes) => {
        received[place] = bytes;
        onProgress?.(received.reduce((sum, part) => sum + part) / total);
      };
      const pack = fetched.get(path) ?? obtain(path, count);
      fetched.set(path, pack);
      pack.catch(() => fetched.delete(path));
      return pack;
    }),
  );
}
