// The table's worker: the session, and its saves. No answer leaves before its change is stored.

import { durabilityOf, seal, unseal } from "../database.js";
import { serve } from "./python.js";
import { ConnectionLostError, Saves } from "./saves.js";

/**
 * @typedef {object} Request
 * @property {number} id
 * @property {string} name
 * @property {string | Uint8Array} values
 * @property {boolean} mayGiveUp whether the page would reload if storage is lost
 * @property {unknown} [journal] one that the page could not store
 */

const FOLDER = "/saves";

serve((pyodide, { home, release }) => {
  const news = new EventTarget();
  const { Table } = pyodide.pyimport("klondike.site.in_browser.table");
  const table = Table(FOLDER, release, (/** @type {any} */ order) => {
    postMessage({ order });
    // Whoever waits for a cancelled job is answered at once.
    if (order.verb === "cancel") news.dispatchEvent(new Event(order.number));
  });
  const { thinker } = table;
  const saves = new Saves(pyodide.FS, FOLDER, home, () => table.let_go());
  /** @type {Promise<any>} */
  let queue = Promise.resolve();
  /** Until storage works again, a journal that has been played is still there. */
  const played = new Set();

  /** @param {any} note */
  function playJournal(note) {
    if (note === undefined || played.has(note?.sum)) return;
    played.add(note?.sum);
    const replayed = unseal(note) ? table.replay(note.json) : { movesLost: true };
    postMessage({ replayed });
  }

  /** @param {Request} request */
  async function act({ id, name, values, mayGiveUp, journal }) {
    /** @type {any} */
    let reply;
    const action = (/** @type {any} */ stored) => {
      // What the page has in memory goes on from what it could store.
      if (journal && stored) played.add(stored.sum);
      playJournal(journal ?? stored);
      reply = table.respond(id, name, values);
    };
    const view = () => reply.snapshot && seal(reply.snapshot);
    await saves.keep(action, view, { ...durabilityOf(name), mayGiveUp });
    return reply;
  }

  /** @param {Request} request */
  function respond(request) {
    queue = queue.then(() => act(request));
    return queue;
  }

  /** @param {Request} request */
  async function answer(request) {
    let reply = await respond(request);
    if (reply.pending) {
      const signal = AbortSignal.timeout(1000 * table.wait_seconds);
      await new Promise((resume) => {
        signal.onabort = resume;
        news.addEventListener(reply.pending, resume, { signal });
        if (!table.is_waiting_for(reply.pending)) resume(null);
      });
      reply = await respond(request);
    }
    postMessage({ id: request.id, reply, trouble: saves.trouble });
  }

  /** @param {unknown} error */
  function fail(error) {
    if (error instanceof ConnectionLostError) postMessage({ connectionLost: true });
    else reportError(error);
  }

  return (message) => {
    if (!message.news) return void answer(message).catch(fail);
    const { number, status, value } = message.news;
    thinker.hear(number, status, value);
    news.dispatchEvent(new Event(number));
  };
});
