// Starting a worker with Python in it.

import { setCondition } from "./condition.js";
import { getPacks } from "./packs.js";
import { home, release } from "./release.js";
import { LastingError, OutdatedError, retry, TooOldError } from "./retry.js";

const LONGEST_START_MS = 120_000;

/**
 * @param {string} script
 * @param {Blob[]} packs
 * @returns {Promise<Worker>}
 */
function start(script, packs) {
  const worker = new Worker(script, { type: "module" });
  let timer = 0;
  const started = new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`${script} hangs`)), LONGEST_START_MS);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? `${script} did not load`));
    };
    worker.onmessage = ({ data }) => {
      if (data.ready) resolve(worker);
      else if (data.blame === "network") reject(new Error(data.error));
      else reject(new (data.blame === "browser" ? TooOldError : LastingError)(data.error));
    };
  });
  worker.postMessage({ home, release: release.id, packs });
  started.catch(() => worker.terminate());
  return started.finally(() => clearTimeout(timer));
}

/**
 * @param {string} name of a script in workers/
 * @param {import("./release.js").Pack[]} packs
 * @param {(share: number) => void} [onProgress] of the download
 * @returns {Promise<Worker>} once it can take messages
 */
export async function launch(name, packs, onProgress) {
  const script = release.workers + name;
  try {
    const blobs = await getPacks(packs, onProgress);
    return await retry(async (again) => {
      // A worker does not say why its script did not load.
      if (again && (await fetch(script, { cache: "reload" })).status === 404)
        throw new OutdatedError(script);
      return start(script, blobs);
    });
  } catch (error) {
    if (error instanceof OutdatedError) setCondition({ download: "outdated" });
    throw error;
  }
}
