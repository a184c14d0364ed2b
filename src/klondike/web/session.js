// The state that the session last confirmed, and the queue of changes on their way to it.

/** @import { Settings, State, View } from "./types.js" */
/** @typedef {Record<string, unknown>} Body */
/** @typedef {(state: State, previous: State, cause: string) => void} Listener */

/**
 * @typedef {object} Events what `Session.on` can listen for. A listener's cause is the last word of
 *   the action that brought the state: "play", "undo", "new", "tick"…
 * @property {Listener} settings
 * @property {Listener} position
 * @property {Listener} state any at all, the clock's ticks included
 * @property {(view: View) => void} preview a move before it is confirmed, and its undoing
 * @property {(error: RequestError, action: string) => void} failure of a change
 * @property {(slow: boolean) => void} slow when an answer is overdue, and when none is
 */

const SLOW_MS = 1500;
const PATIENCE_MS = 15_000;

/** The session's refusal. `code` is "offline" when it gave no answer at all. */
export class RequestError extends Error {
  /** @param {{error: string, message?: string} & Record<string, string>} details */
  constructor(details) {
    super(details.message ?? details.error);
    this.code = details.error;
    this.details = details;
  }
}

/** @param {Promise<import("./transport.js").Reply>} reply */
async function answerOf(reply) {
  const { status, body } = await reply.catch(() => {
    throw new RequestError({ error: "offline" });
  });
  if (status < 300) return body;
  throw new RequestError({ error: status === 403 ? "forbidden" : "invalid", ...body });
}

/** main.js makes the one session, and hands it to each screen. Its functions may be taken off it. */
export class Session {
  /** @type {Record<string, Function[]>} */
  #listeners = {};
  #overdue = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Replaced when the game changes under the player's hands, which voids the input still queued. */
  #era = { overtaken: false };
  #transport;

  /**
   * @param {typeof import("./transport.js")} transport
   * @param {State} state
   */
  constructor(transport, state) {
    this.#transport = transport;
    this.state = state;
  }

  /**
   * @type {<Name extends keyof Events>(event: Name, listener: Events[Name]) => () => void} gives a
   *   function that stops listening
   */
  on = (event, listener) => {
    this.#listeners[event] = [...(this.#listeners[event] ?? []), listener];
    return () => {
      this.#listeners[event] = this.#listeners[event].filter((other) => other !== listener);
    };
  };

  /**
   * Run an action at once, outside the queue. Throws `RequestError`, as the next three do.
   * @param {string} name such as "coach/hint"
   * @param {Body} [values]
   * @param {{patient?: boolean} & Parameters<typeof import("./transport.js").call>[2]} [options]
   *   `patient` waits however long it takes
   * @returns {Promise<any>}
   */
  request = async (name, values = {}, { patient, ...options } = {}) => {
    if (patient) return answerOf(this.#transport.call(name, values, options));
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.#tell("slow", ++this.#overdue > 0);
    }, SLOW_MS);
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      return await answerOf(this.#transport.call(name, values, { ...options, signal }));
    } finally {
      clearTimeout(timer);
      if (late) this.#tell("slow", --this.#overdue > 0);
    }
  };

  /** @type {Session["request"]} Run an action that only looks. */
  read = (name, values, options) => this.request(name, values, { ...options, reads: true });

  /** @type {(name: string, file: File) => Promise<any>} */
  upload = (name, file) => answerOf(this.#transport.upload(name, file));

  /** @type {(name: string) => Promise<void>} */
  download = (name) => answerOf(this.#transport.download(name));

  /**
   * Queue a change of the game, for an action that takes `revision` and answers with the state.
   * A function is asked for the body when its turn comes, and may withdraw with null.
   * @param {string} name
   * @param {Body | (() => Body | null)} [body]
   * @param {(error: RequestError) => boolean} [onRefusal] may tell the player, and return true
   * @returns {Promise<boolean>} whether it was done; the player has been told of a failure
   */
  send = (name, body = {}, onRefusal = undefined) => {
    const era = this.#era;
    return this.#enqueue(async () => {
      if (era.overtaken) this.#tell("failure", new RequestError({ error: "stale" }), name);
      const fields = era === this.#era && (typeof body === "function" ? body() : body);
      return (
        !!fields && this.#exchange(name, { revision: this.state.revision, ...fields }, onRefusal)
      );
    });
  };

  /** @param {Partial<Settings>} changes */
  changeSettings = (changes) => this.#enqueue(() => this.#exchange("settings", { changes }));

  /** @param {boolean} watching Catch up with the session, and say whether the clock should run. */
  tick = (watching) => this.#enqueue(() => this.#exchange("tick", { watching }));

  /** Resolves once every queued change has been answered. */
  settled = () => this.#enqueue(async () => {});

  /** @type {<Name extends keyof Events>(event: Name, ...news: Parameters<Events[Name]>) => void} */
  #tell(event, ...news) {
    for (const listener of this.#listeners[event] ?? []) {
      try {
        listener(...news);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** @type {<Result>(task: () => Promise<Result>) => Promise<Result>} */
  #enqueue(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {string} name
   * @param {Body} body
   * @param {(error: RequestError) => boolean} [onRefusal]
   * @returns {Promise<boolean>} whether it was done
   */
  async #exchange(name, body, onRefusal) {
    const preview = (/** @type {View} */ view) => this.#tell("preview", view);
    try {
      this.#accept(await this.request(name, body, { preview }), name.replace(/.*\//, ""));
      return true;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      preview(this.state.view);
      if (error.code !== "illegal") this.#endEra(false);
      if (error.code === "stale") await this.#exchange("tick", { watching: !document.hidden });
      if (!onRefusal?.(error)) this.#tell("failure", error, name);
      return false;
    }
  }

  /** @type {(next: State, cause: string) => void} */
  #accept(next, cause) {
    const previous = this.state;
    this.state = next;
    const moved = next.revision !== previous.revision;
    if (moved && ["tick", "settings"].includes(cause)) this.#endEra(true);
    if (JSON.stringify(next.settings) !== JSON.stringify(previous.settings)) {
      this.#tell("settings", next, previous, cause);
    }
    if (moved) this.#tell("position", next, previous, cause);
    this.#tell("state", next, previous, cause);
  }

  /** @param {boolean} overtaken whether another tab has moved, rather than a change has failed */
  #endEra(overtaken) {
    this.#era.overtaken = overtaken;
    this.#era = { overtaken: false };
  }
}
