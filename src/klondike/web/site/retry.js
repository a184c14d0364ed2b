// Trying a download again, a few times. Whoever waits for it then gets its failure.

const PAUSES_MS = [500, 1000, 2000];

/** A failure that is not the network's, so that trying again is of no use. */
export class LastingError extends Error {}

export class TooOldError extends LastingError {}

/** The host has another release now, and no longer this one's files. */
export class OutdatedError extends LastingError {}

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * @template T
 * @param {(isRepeat: boolean) => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function retry(attempt) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures > 0);
    } catch (error) {
      if (error instanceof LastingError || failures === PAUSES_MS.length) throw error;
      console.info("Trying again after", error);
    }
    await pause(PAUSES_MS[failures]);
  }
}
