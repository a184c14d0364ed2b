// Whose turn it is in the coach's worker.
//
// That worker hears no message while it searches, and a static host allows no shared memory. So
// each job is lent a blob's address, which the search keeps trying to read: revoking it is the
// signal to stop. A job that was stopped to make way for another is run again afterwards.

import { launch } from "./launch.js";
import { release } from "./release.js";

/** @typedef {{number: number, task: string, rank: number, question: Uint8Array}} Job */
/** @typedef {{number?: number, status: string, value?: Uint8Array | string}} News */

const MOST_CRASHES = 2;
// WebAssembly never gives memory back, so a worker that a search has swollen is replaced.
const LARGEST_IDLE_HEAP = 96 * 2 ** 20;

export class Jobs {
  /** @type {Map<number, Job & {crashes: number, asked: number}>} in the order of asking */
  #jobs = new Map();
  /** @type {{number: number, permit: string} | null} */
  #running = null;
  /** @type {Worker | "starting" | null} */
  #worker = null;
  #orders = 0;
  #tell;

  /** @param {(news: News) => void} tell */
  constructor(tell) {
    this.#tell = tell;
  }

  /** @param {Job & {verb: "submit" | "rank" | "cancel"}} order only the first has all of a job */
  take({ verb, ...details }) {
    const job = verb === "submit" ? { crashes: 0 } : this.#jobs.get(details.number);
    if (verb === "cancel") this.#jobs.delete(details.number);
    else if (job) this.#jobs.set(details.number, { ...job, ...details, asked: ++this.#orders });
    this.#advance();
  }

  close() {
    this.#jobs.clear();
    this.#tell = () => {};
    this.#dismiss();
  }

  /** The best rank, and then the task asked for last. One task's jobs of a rank take turns. */
  #mostWanted() {
    const jobs = [...this.#jobs.values()];
    const rank = Math.min(...jobs.map((job) => job.rank));
    const peers = jobs.filter((job) => job.rank === rank);
    const latest = peers.toSorted((one, other) => one.asked - other.asked).at(-1);
    return peers.find((job) => job.task === latest?.task);
  }

  #advance() {
    const job = this.#mostWanted();
    if (this.#running) {
      if (this.#running.number !== job?.number) URL.revokeObjectURL(this.#running.permit);
    } else if (job && this.#worker instanceof Worker) {
      this.#running = { number: job.number, permit: URL.createObjectURL(new Blob(["."])) };
      this.#worker.postMessage({ ...job, ...this.#running });
    } else if (job && !this.#worker) {
      this.#start();
    }
  }

  async #start() {
    this.#worker = "starting";
    try {
      const worker = await launch("coach.js", [...release.table, ...release.coach]);
      worker.onmessage = ({ data }) => this.#hear(data);
      worker.onerror = ({ message }) => this.#crash(message);
      this.#worker = worker;
      this.#tell({ status: "ready" });
      this.#advance();
    } catch (error) {
      this.#worker = null;
      for (const number of this.#jobs.keys()) this.#end(number, "failed", String(error));
    }
  }

  /** @param {News & {number: number, heap: number}} news */
  #hear({ number, status, value, heap }) {
    if (status === "progress") return this.#tell({ number, status, value });
    this.#release();
    if (status !== "stopped") this.#end(number, status, value);
    if (heap > LARGEST_IDLE_HEAP && !this.#jobs.size) {
      this.#dismiss();
      this.#start();
    }
    this.#advance();
  }

  /** @param {string} cause */
  #crash(cause) {
    const job = this.#running && this.#jobs.get(this.#running.number);
    if (job && ++job.crashes >= MOST_CRASHES) this.#end(job.number, "failed", cause);
    this.#dismiss();
    this.#advance();
  }

  /**
   * @param {number} number
   * @param {string} status
   * @param {News["value"]} value
   */
  #end(number, status, value) {
    if (this.#jobs.delete(number)) this.#tell({ number, status, value });
  }

  #release() {
    if (this.#running) URL.revokeObjectURL(this.#running.permit);
    this.#running = null;
  }

  #dismiss() {
    this.#release();
    if (this.#worker instanceof Worker) this.#worker.terminate();
    this.#worker = null;
    this.#tell({ status: "preparing" });
  }
}
