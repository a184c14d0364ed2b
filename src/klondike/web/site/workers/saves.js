// Keeps a folder of Pyodide's memory in IndexedDB, so that SQLite needs to know nothing of it.
//
// An action runs inside one transaction: first take in what other tabs have written, then act,
// then write the blocks that changed. So tabs take turns, and a kill leaves all of it or none.
// The blocks alone say what the files hold. Damage inside them is for the store to find.

import { commit, openDatabase, outcome, troubleOf } from "../database.js";

/** @typedef {{origin: number, generation: number, sizes: Record<string, number>}} Head */
/** @typedef {{file: string, place: number, generation: number, bytes: Uint8Array}} Block */
/** @typedef {{transaction: IDBTransaction, journal: unknown}} Turn */

const BLOCK = 8192;
const LONGEST_READING_MS = 120_000;
// A block that claims a place further than this beyond the number of blocks is damaged.
const MOST_MISSING_BLOCKS = 1024;
const blocksIn = (/** @type {number} */ size) => Math.ceil(size / BLOCK);
/** @type {(place: number, count: number) => boolean} */
const isPlace = (place, count) => Number.isInteger(place) && 0 <= place && place < count;

/** @returns {Head} */
const newHead = () => ({ origin: Math.random(), generation: 0, sizes: {} });

/** Storage worked, and has stopped. Nothing is in memory that the player was told is saved. */
export class ConnectionLostError extends Error {}

export class Saves {
  /** @type {"full" | "refused" | null} why the latest changes are only in memory */
  trouble = null;
  #hasWorked = false;
  /** @type {IDBDatabase | null} */
  #database = null;
  #head = newHead();
  /** Whether the stored head was missing or damaged. */
  #owesHead = false;
  /** @type {Map<string, number>} the inode of each stored file, to tell when it is replaced */
  #inodes = new Map();
  /** @type {Map<number, Set<number>>} by inode, the blocks that are not stored yet */
  #changed = new Map();
  #FS;
  #folder;
  #name;
  #onOutsideChange;

  /**
   * @param {any} FS Emscripten's file system
   * @param {string} folder
   * @param {string} name of the IndexedDB database
   * @param {() => void} onOutsideChange
   */
  constructor(FS, folder, name, onOutsideChange) {
    this.#FS = FS;
    this.#folder = folder;
    this.#name = name;
    this.#onOutsideChange = onOutsideChange;
    FS.mkdirTree(folder);
    const write = FS.write;
    /** @type {(stream: any, data: any, from: number, size: number, at?: number, own?: any) => any} */
    FS.write = (stream, data, from, size, at, own) => {
      if (stream.path.startsWith(folder)) this.#mark(stream.node.id, at ?? stream.position, size);
      return write(stream, data, from, size, at, own);
    };
  }

  /**
   * Run the action, once, and store what it wrote. If that fails, `trouble` says why, and the
   * next call tries again. Calls must not overlap.
   * @param {(journal: unknown) => void} action given the stored journal, which is then deleted
   * @param {() => unknown} view the note to keep as "view", if there is a new one
   * @param {IDBTransactionOptions & {mayGiveUp: boolean}} options `mayGiveUp` allows
   *   `ConnectionLostError`, for a page that can make way for a fresh one
   */
  async keep(action, view, options) {
    const wasSound = this.#hasWorked && !this.trouble;
    let acted = false;
    const fail = (/** @type {unknown} */ error) => {
      this.trouble = troubleOf(error);
      this.#database?.close();
      this.#database = null;
    };
    // A browser may cut the connection, as iOS does in the background. A second try has a new one.
    for (let tries = 0; tries < 2; tries++) {
      const turn = await this.#begin(options).catch(fail);
      if (!turn) continue;
      if (!acted) action(turn.journal);
      acted = true;
      await this.#store(turn, view()).catch(fail);
      if (this.#database) return;
    }
    if (wasSound && this.trouble === "refused" && options.mayGiveUp)
      throw new ConnectionLostError();
    if (!acted) action(undefined);
  }

  /**
   * @param {number} inode
   * @param {number} start
   * @param {number} size
   */
  #mark(inode, start, size) {
    const places = this.#changed.get(inode) ?? new Set();
    for (let place = Math.floor(start / BLOCK); place < blocksIn(start + size); place++) {
      places.add(place);
    }
    this.#changed.set(inode, places);
  }

  /**
   * A transaction, in which the folder is up to date.
   * @param {IDBTransactionOptions} options
   * @returns {Promise<Turn>}
   */
  async #begin(options) {
    this.#database ??= await openDatabase(this.#name);
    const transaction = this.#database.transaction(["notes", "blocks"], "readwrite", options);
    const [notes, blocks] = [transaction.objectStore("notes"), transaction.objectStore("blocks")];
    const [head, journal] = await Promise.all(
      ["head", "journal"].map((key) => outcome(notes.get(key))),
    );
    const related = head?.origin === this.#head.origin;
    if (related && head.generation === this.#head.generation) return { transaction, journal };

    const keys = await outcome(blocks.getAllKeys());
    if (!keys.length && (!head || this.#inodes.size)) {
      // Nothing was ever stored, or the browser has cleared it: everything is to be written.
      this.#head = newHead();
      this.#inodes.clear();
      return { transaction, journal };
    }
    if (this.#changed.size) throw new Error("neither record may overwrite the other");
    const isWhole = typeof head?.origin === "number" && Number.isSafeInteger(head.generation);
    const later = IDBKeyRange.lowerBound(this.#head.generation, true);
    const isLater = isWhole && related && head.generation > this.#head.generation;
    const reading = isLater ? blocks.index("generation").getAll(later) : blocks.getAll();
    const sizes = sizesOf(keys, Object.keys(head?.sizes ?? {}));
    this.#takeIn(sizes, await outcome(reading, LONGEST_READING_MS), isLater);
    this.#settle({ ...(isWhole ? head : newHead()), sizes });
    this.#owesHead = !isWhole;
    return { transaction, journal };
  }

  /**
   * @param {Head["sizes"]} sizes
   * @param {Block[]} blocks
   * @param {boolean} arePatches whether the other blocks are here already
   */
  #takeIn(sizes, blocks, arePatches) {
    const FS = this.#FS;
    this.#onOutsideChange();
    for (const [file] of this.#files())
      if (!(arePatches && file in sizes)) FS.unlink(this.#path(file));
    for (const [file, size] of Object.entries(sizes)) {
      FS.close(FS.open(this.#path(file), "a"));
      const stream = FS.open(this.#path(file), "r+");
      FS.ftruncate(stream.fd, size);
      for (const { place, bytes } of blocks.filter((block) => block.file === file)) {
        if (bytes instanceof Uint8Array && isPlace(place, size / BLOCK))
          FS.write(stream, bytes, 0, Math.min(bytes.length, BLOCK), place * BLOCK);
      }
      FS.close(stream);
    }
  }

  /**
   * @param {Turn} turn
   * @param {unknown} view
   */
  async #store({ transaction, journal }, view) {
    const notes = transaction.objectStore("notes");
    let head = this.#head;
    await commit(transaction, () => {
      head = this.#write(transaction.objectStore("blocks"));
      if (head !== this.#head || this.#owesHead) notes.put(head, "head");
      if (view) notes.put(view, "view");
      if (journal !== undefined) notes.delete("journal");
    });
    this.#settle(head);
    [this.trouble, this.#hasWorked] = [null, true];
  }

  /** @param {IDBObjectStore} blocks */
  #write(blocks) {
    const files = this.#files();
    const sizes = Object.fromEntries(files.map(([file, { size }]) => [file, size]));
    const replaced = files.filter(([file, { ino }]) => this.#inodes.get(file) !== ino);
    for (const [, { ino, size }] of replaced) this.#mark(ino, 0, size);
    if (!this.#changed.size && files.length === this.#inodes.size) return this.#head;

    const generation = this.#head.generation + 1;
    for (const [file, before] of Object.entries(this.#head.sizes)) {
      const kept = blocksIn(sizes[file] ?? 0);
      if (kept < blocksIn(before)) blocks.delete(IDBKeyRange.bound([file, kept], [file, Infinity]));
    }
    for (const [file, { ino, size }] of files) {
      const stream = this.#FS.open(this.#path(file), "r");
      for (const place of this.#changed.get(ino) ?? []) {
        if (place >= blocksIn(size)) continue;
        const bytes = new Uint8Array(BLOCK);
        this.#FS.read(stream, bytes, 0, BLOCK, place * BLOCK);
        blocks.put({ file, place, generation, bytes });
      }
      this.#FS.close(stream);
    }
    return { origin: this.#head.origin, generation, sizes };
  }

  /** @param {Head} head which the folder now equals */
  #settle(head) {
    [this.#head, this.#owesHead] = [head, false];
    this.#changed.clear();
    this.#inodes = new Map(this.#files().map(([file, { ino }]) => [file, ino]));
  }

  /** @param {string} file */
  #path(file) {
    return `${this.#folder}/${file}`;
  }

  /** @returns {[string, {ino: number, size: number}][]} */
  #files() {
    /** @type {string[]} */
    const names = this.#FS.readdir(this.#folder);
    const files = names.filter((name) => name !== "." && name !== "..");
    return files.map((file) => [file, this.#FS.stat(this.#path(file))]);
  }
}

/**
 * The size of each file. One that should be there and has no blocks is blank, and so is seen to
 * be damaged, where a missing one would pass for a first visit.
 * @param {any[]} keys of the blocks, in order
 * @param {string[]} expected
 */
function sizesOf(keys, expected) {
  const isName = (/** @type {unknown} */ file) => /^\w[\w.+ -]*$/.test(String(file));
  const sizes = Object.fromEntries(expected.filter(isName).map((file) => [file, BLOCK]));
  for (const [file, place] of keys) {
    if (isName(file) && isPlace(place, keys.length + MOST_MISSING_BLOCKS))
      sizes[file] = (place + 1) * BLOCK;
  }
  return sizes;
}
