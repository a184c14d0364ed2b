// The table's worker: the session, and its saves. No answer leaves before its change is stored.

import { serve } from "./python.js";
import { Saves } from "./saves.js";

/** @typedef {{id: number, name: string, values: string | Uint8Array}} Request */

const FOLDER = "/saves";

serve((pyodide, { home, release }) => {
  const news = new EventTarget();
  const { Table } = pyodide.pyimport("klondike.site.inside.table");
  const table = Table(FOLDER, (/** @type {any} */ order) => {
    postMessage({ order });
    // Whoever waits for a cancelled job is answered at once.
    if (order.verb === "cancel") news.dispatchEvent(new Event(order.number));
  });
  const { thinker } = table;
  const saves = new Saves(pyodide.FS, FOLDER, home, () => table.let_go());
  /** @type {Promise<any>} */
  let queue = Promise.resolve();

  /** @param {Request} request */
  function respond({ id, name, values }) {
    queue = queue.then(() =>
      saves.keep((notes) => {
        const reply = table.respond(id, name, values);
        if (reply.isState) notes?.put({ release, state: reply.body }, "view");
        return reply;
      }),
    );
    return queue;
  }

  /** @param {Request} request */
  async function answer(request) {
    let reply = await respond(request);
    if (reply.pending) {
      const signal = AbortSignal.timeout(1000 * table.patience);
      await new Promise((resume) => {
        signal.onabort = resume;
        news.addEventListener(reply.pending, resume, { signal });
        if (!table.is_waiting_for(reply.pending)) resume(null);
      });
      reply = await respond(request);
    }
    postMessage({ id: request.id, reply, trouble: saves.trouble });
  }

  return (message) => {
    if (!message.news) return void answer(message).catch(reportError);
    const { number, status, value } = message.news;
    thinker.hear(number, status, value);
    news.dispatchEvent(new Event(number));
  };
});
