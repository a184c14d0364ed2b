// Play before Python is up. Each action is foreseen and written down, and the session plays them
// all again when it comes: see site/in_browser/journal.py.
//
// Every answer starts from what is stored, so tabs share one journal, and a reload loses nothing.

import { setCondition } from "../condition.js";
import {
  commit,
  durabilityOf,
  openDatabase,
  outcome,
  seal,
  troubleOf,
  unseal,
} from "../database.js";
import { home, release } from "../release.js";
import { built, hasBoard, loadBoard } from "./board.js";
import { forecast } from "./forecast.js";

/** @import { Entry, Snapshot } from "./forecast.js" */
/** @import { View } from "../../types.js" */

/**
 * @typedef {object} Written
 * @property {number} version
 * @property {number | null} base the revision that the entries go on from; null on a first visit
 * @property {Entry[]} entries
 * @property {Snapshot} snapshot after the last of them
 */

const VERSION = 1;
const LONGEST_TICK_SECONDS = 5;
const STALE = { status: 409, body: { error: "stale" } };

export class Journal {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {Written | null} as this page last saw it */
  #written = null;
  #isStored = true;
  /** @type {Promise<any>} */
  #queue = Promise.resolve();
  /** @type {number | null} when the clock last counted */
  #ticked = null;

  /** @returns {Promise<import("../../types.js").State | null>} null if Python has to say */
  async open() {
    const loading = loadBoard().catch(console.info);
    const read = await this.#read("state").catch((error) => {
      setCondition({ storage: troubleOf(error) });
      this.#isStored = false;
      return { written: undefined };
    });
    await loading;
    if (!hasBoard() || read.written === null) return null;
    const snapshot = { release: release.id, state: built.first, steps: [], cursor: 0 };
    this.#written = read.written ?? { version: VERSION, base: null, entries: [], snapshot };
    return (await this.answer(read.written ? "state" : "game/new", {}))?.body ?? null;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} values
   * @param {(view: View) => void} [preview]
   * @returns {Promise<import("../../transport.js").Reply | null>} null if Python has to answer
   */
  answer(name, values, preview) {
    const foreseen = this.#written && forecast(this.#written.snapshot, name, values);
    if (!foreseen) return Promise.resolve(null);
    if (foreseen.isMove) preview?.(foreseen.snapshot.state.view);
    this.#queue = this.#queue.then(() => this.#add(name, values));
    return this.#queue;
  }

  /** @returns {Promise<unknown>} the journal's note, if it could not be stored */
  async close() {
    await this.answer("tick", { watching: this.#ticked !== null });
    await this.#queue;
    const written = this.#written;
    this.#written = null;
    this.#database?.then((database) => database.close()).catch(() => {});
    return written && !this.#isStored ? seal(JSON.stringify(written)) : undefined;
  }

  /**
   * `written` is undefined if nothing is stored at all, and null if only Python can read what is.
   * @param {string} name of the action that is to follow
   */
  async #read(name) {
    this.#database ??= openDatabase(home);
    const database = await this.#database;
    const transaction = database.transaction(["notes", "blocks"], "readwrite", durabilityOf(name));
    const notes = transaction.objectStore("notes");
    const [journal, view, head, block] = await Promise.all([
      ...["journal", "view", "head"].map((key) => outcome(notes.get(key))),
      outcome(transaction.objectStore("blocks").getKey(IDBKeyRange.lowerBound([]))),
    ]);
    if ([journal, view, head, block].every((each) => each === undefined)) return { transaction };
    const snapshot = unseal(view);
    /** @type {Written | null} */
    const written =
      journal === undefined
        ? snapshot && { version: VERSION, base: snapshot.state.revision, entries: [], snapshot }
        : unseal(journal);
    // Another release's state may have another shape.
    return { transaction, written: written?.snapshot.release === release.id ? written : null };
  }

  /** @type {(name: string, values: Record<string, unknown>) => Promise<unknown>} */
  async #add(name, values) {
    const read = this.#isStored ? await this.#read(name).catch(() => null) : null;
    const before = read?.written === undefined ? this.#written : read.written;
    if (!before || !this.#written) return null;
    this.#written = before;
    const { revision = before.snapshot.state.revision } = values;
    if (revision !== before.snapshot.state.revision) return STALE;
    const foreseen = forecast(this.#withTime(before.snapshot, values), name, values);
    if (!foreseen) return null;
    const { snapshot, entry, extras } = foreseen;
    const entries = entry ? [...before.entries, entry] : before.entries;
    const written = { ...before, entries, snapshot };
    this.#written = written;
    if (entry || snapshot.state.seconds !== before.snapshot.state.seconds)
      await this.#store(read?.transaction, written);
    return { status: 200, body: { ...snapshot.state, ...extras } };
  }

  /** @type {(transaction: IDBTransaction | undefined, written: Written) => Promise<void>} */
  async #store(transaction, written) {
    if (!this.#isStored) return;
    try {
      if (!transaction) throw new Error("storage has stopped answering");
      const notes = transaction.objectStore("notes");
      await commit(transaction, () => notes.put(seal(JSON.stringify(written)), "journal"));
    } catch (error) {
      this.#isStored = false;
      setCondition({ storage: troubleOf(error) });
    }
  }

  /** @type {(snapshot: Snapshot, values: Record<string, unknown>) => Snapshot} */
  #withTime(snapshot, { watching = true }) {
    const { state } = snapshot;
    const now = performance.now() / 1000;
    const passed = state.clock_runs && this.#ticked !== null ? now - this.#ticked : 0;
    this.#ticked = watching ? now : null;
    if (passed > LONGEST_TICK_SECONDS) return snapshot;
    return { ...snapshot, state: { ...state, seconds: state.seconds + passed } };
  }
}
