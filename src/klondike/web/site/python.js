// The page's end of the table's worker: starting it, and asking it.

import { setCondition } from "./condition.js";
import { isCovered, showProgress, showStage } from "./cover.js";
import { Jobs } from "./jobs.js";
import { launch } from "./launch.js";
import { loadNewestRelease, mayReload, release, reload } from "./release.js";
import { LastingError, OutdatedError, pause, TooOldError } from "./retry.js";

/** @typedef {{status: number, body: any, snapshot?: string, file?: string, type?: string}} Reply */

const PAUSE_MS = 5000;
const NOT_HERE = { status: 503, body: JSON.stringify({ error: "download" }) };

export class Python {
  /** Whether it has ever been up. */
  hasArrived = false;
  /** What the session's revisions are ahead of those that the page was shown before that. */
  revisionsAhead = 0;
  /** @type {Promise<Worker | null> | null} the latest attempt to start it */
  #starting = null;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #handOver;

  /** @param {() => Promise<unknown>} handOver ends play without it; gives any unstored journal */
  constructor(handOver) {
    this.#handOver = handOver;
  }

  /** Go on trying until it is up, or never can be. */
  async keepStarting() {
    while (!(await this.#started())) await pause(PAUSE_MS);
  }

  /**
   * @param {string} name
   * @param {() => string | Uint8Array} values JSON or a file's content, asked for once it is up
   * @returns {Promise<Reply>}
   */
  async ask(name, values) {
    const worker = await this.#started();
    return worker ? this.#post(worker, { name, values: values() }) : NOT_HERE;
  }

  /** @type {(worker: Worker, request: object) => Promise<Reply>} */
  #post = (worker, request) =>
    new Promise((resolve, reject) => {
      this.#waiting.set(++this.#asked, { resolve, reject });
      worker.postMessage({ id: this.#asked, mayGiveUp: mayReload(), ...request });
    });

  #started() {
    this.#starting ??= this.#start().catch((error) => this.#explain(error));
    return this.#starting;
  }

  async #start() {
    const worker = await launch("table.js", release.table, (share) => {
      if (isCovered()) showStage(share < 1 ? "fetching" : "starting");
      showProgress(share);
    });
    this.#listen(worker);
    this.hasArrived = true;
    const journal = await this.#handOver();
    const { status, body } = await this.#post(worker, { name: "state", values: "{}", journal });
    if (status !== 200) throw new LastingError(body);
    setCondition({ download: null });
    return worker;
  }

  /** @param {unknown} error */
  #explain(error) {
    console.info(error);
    if (error instanceof OutdatedError) {
      if (isCovered() && mayReload()) loadNewestRelease();
    } else if (error instanceof LastingError || this.hasArrived) {
      showStage(error instanceof TooOldError ? "old" : "failed");
      for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
      return /** @type {Promise<never>} */ (new Promise(() => {}));
    } else {
      setCondition({ download: "broken" });
    }
    if (isCovered()) showStage("retrying");
    this.#starting = null;
    return null;
  }

  /** @param {Worker} worker */
  #listen(worker) {
    const jobs = new Jobs((news) => worker.postMessage({ news }));
    worker.onmessage = ({ data: { id, reply, trouble, order, replayed, connectionLost } }) => {
      if (order) return jobs.take(order);
      // In WebKit only a new page gets storage back.
      if (connectionLost) return reload();
      if (replayed) {
        this.revisionsAhead += replayed.revisionsAhead ?? 0;
        return setCondition({ movesLost: replayed.movesLost });
      }
      this.#waiting.get(id)?.resolve(reply);
      this.#waiting.delete(id);
      setCondition({ storage: trouble });
    };
    // The next request starts another worker, from what was stored.
    worker.onerror = ({ message }) => {
      worker.terminate();
      jobs.close();
      this.#starting = null;
      for (const { reject } of this.#waiting.values()) reject(new Error(message));
      this.#waiting.clear();
    };
  }
}
