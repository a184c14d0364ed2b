// The site's IndexedDB database. Its version is that of this layout, not of what the files hold.
//
// "blocks" holds the saved files, cut up. "notes" holds:
// - "head", which changes whenever a block does;
// - "view", the latest state, so that a page can start without Python;
// - "journal", what was played on from there while Python was not up.

const VERSION = 1;
// A connection that the browser has lost may never answer.
const LONGEST_WAIT_MS = 10_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function outcome(request, limit = LONGEST_WAIT_MS) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    timer = setTimeout(() => reject(new Error("storage does not answer")), limit);
  }).finally(() => clearTimeout(timer));
}

/**
 * Make the last changes of a transaction, and wait until all of it is stored. Throws if none is.
 * @param {IDBTransaction} transaction
 * @param {() => void} write
 */
export function commit(transaction, write) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      write();
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/** @param {any} error */
export const troubleOf = (error) => (error?.name === "QuotaExceededError" ? "full" : "refused");

/**
 * What a player did outlasts a power cut. The clock's ticks need not.
 * @type {(action: string) => IDBTransactionOptions}
 */
export const durabilityOf = (action) => ({ durability: action === "tick" ? "relaxed" : "strict" });

/** @param {string} name */
export async function openDatabase(name) {
  const request = indexedDB.open(name, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("notes");
    const blocks = request.result.createObjectStore("blocks", { keyPath: ["file", "place"] });
    blocks.createIndex("generation", "generation");
  };
  const database = await outcome(request);
  database.onversionchange = () => database.close();
  return database;
}

/** FNV-1a. The browser's own hashes would end a transaction by making it wait. @param {string} text */
function checksum(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum;
}

/** A note that shows any damage. @param {string} json */
export const seal = (json) => ({ json, sum: checksum(json) });

/** @type {(note: any) => any} Its value, or null if it is missing or damaged. */
export const unseal = (note) =>
  typeof note?.json === "string" && note.sum === checksum(note.json) ? JSON.parse(note.json) : null;
