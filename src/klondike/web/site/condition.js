// What stands in the way of the site just now. index.js tells the player.

export const condition = {
  /** @type {"full" | "refused" | null} why the latest changes are only in memory */
  storage: null,
  /** @type {"broken" | "outdated" | null} why Python has not arrived */
  download: null,
  /** Whether moves that were made before Python arrived could not be played again. */
  movesLost: false,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {Partial<typeof condition>} changes */
export function setCondition(changes) {
  Object.assign(condition, changes);
  for (const listener of listeners) listener();
}

/** @param {() => void} listener called now, and after each change */
export function watchCondition(listener) {
  listeners.push(listener);
  listener();
}
