// The state that the server last confirmed, and the queue of changes on their way to it.

import * as transport from "./transport.js";

/** @import { Settings, State, View } from "./types.js" */
/** @typedef {Record<string, unknown>} Body */
/** @typedef {(state: State, previous: State, cause: string) => void} Listener */

const SLOW_MS = 1500;
const PATIENCE_MS = 15_000;

/** The server's refusal. `code` is "offline" when it gave no answer at all. */
export class RequestError extends Error {
  /** @param {{error: string, message?: string} & Record<string, string>} details */
  constructor(details) {
    super(details.message ?? details.error);
    this.code = details.error;
    this.details = details;
  }
}

/** @type {State} */
export let state = await transport.firstState();

/** @type {Record<"settings" | "position" | "state", Listener[]>} */
const listeners = { settings: [], position: [], state: [] };
/** @type {((error: RequestError, action: string) => void)[]} */
const failureListeners = [];
/** @type {((slow: boolean) => void)[]} */
const slowListeners = [];
/** @type {((view: View) => void)[]} */
const previewListeners = [];
let overdue = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Replaced when the game changes under the player's hands, which voids the input still queued. */
let era = { overtaken: false };

/**
 * Listen for new `settings`, a new `position`, or any `state` at all, the clock's ticks included.
 * The cause is the last word of the route that brought it: "play", "undo", "new", "tick"…
 * @param {keyof typeof listeners} event
 * @param {Listener} listener
 * @returns {() => void} stops listening
 */
export function on(event, listener) {
  listeners[event].push(listener);
  return () => {
    listeners[event] = listeners[event].filter((other) => other !== listener);
  };
}

/** @param {(error: RequestError, action: string) => void} listener told of each change that failed */
export function onFailure(listener) {
  failureListeners.push(listener);
  return () => failureListeners.splice(failureListeners.indexOf(listener), 1);
}

/** @param {(slow: boolean) => void} listener told when an answer is overdue, and when none is */
export function onSlow(listener) {
  slowListeners.push(listener);
}

/** @param {(view: View) => void} listener shown a move before it is confirmed, and its undoing */
export function onPreview(listener) {
  previewListeners.push(listener);
}

/** @param {View} view */
function preview(view) {
  for (const listener of previewListeners) listener(view);
}

/** @param {number} change */
function countOverdue(change) {
  overdue += change;
  for (const listener of slowListeners) listener(overdue > 0);
}

/**
 * @param {string} name
 * @param {Body} values
 * @param {{reads?: boolean, keepalive?: boolean, patient?: boolean, preview?: typeof preview}} options
 */
async function call(name, values, { patient, ...options }) {
  if (patient) return answerOf(transport.call(name, values, options));
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    countOverdue(1);
  }, SLOW_MS);
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return await answerOf(transport.call(name, values, { ...options, signal }));
  } finally {
    clearTimeout(timer);
    if (late) countOverdue(-1);
  }
}

/** @param {Promise<transport.Reply>} reply */
async function answerOf(reply) {
  const { status, body } = await reply.catch(() => {
    throw new RequestError({ error: "offline" });
  });
  if (status < 300) return body;
  throw new RequestError({ error: status === 403 ? "forbidden" : "invalid", ...body });
}

/**
 * Run an action at once, outside the queue. Throws `RequestError`, as the next three do.
 * @param {string} name such as "coach/hint"
 * @param {Body} [body]
 * @param {{keepalive?: boolean, patient?: boolean}} [options] `patient` waits however long it takes
 * @returns {Promise<any>}
 */
export const request = (name, body = {}, options = {}) => call(name, body, options);

/**
 * Run an action that only looks.
 * @type {(name: string, values?: Body, options?: {patient?: boolean}) => Promise<any>}
 */
export const read = (name, values = {}, options = {}) =>
  call(name, values, { ...options, reads: true });

/** @type {(name: string, file: File) => Promise<any>} */
export const upload = (name, file) => answerOf(transport.upload(name, file));

/** @type {(name: string) => Promise<void>} */
export const download = (name) => answerOf(transport.download(name));

/** @param {boolean} overtaken whether another tab has moved, rather than a change has failed */
function endEra(overtaken) {
  era.overtaken = overtaken;
  era = { overtaken: false };
}

/**
 * @param {State} next
 * @param {string} cause
 */
function accept(next, cause) {
  const previous = state;
  state = next;
  const moved = next.revision !== previous.revision;
  if (moved && ["tick", "state", "settings"].includes(cause)) endEra(true);
  const changed = JSON.stringify(next.settings) !== JSON.stringify(previous.settings);
  const told = [changed && listeners.settings, moved && listeners.position, listeners.state];
  for (const listener of told.flatMap((group) => group || [])) {
    try {
      listener(next, previous, cause.slice(cause.lastIndexOf("/") + 1));
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * @param {string} path
 * @param {Body} body
 * @param {(error: RequestError) => boolean} [onRefusal]
 * @returns {Promise<RequestError | null>}
 */
async function exchange(path, body, onRefusal) {
  try {
    accept(await call(path, body, { preview }), path);
    return null;
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    preview(state.view);
    if (error.code !== "illegal") endEra(false);
    if (error.code === "stale") await exchange("tick", { watching: !document.hidden });
    if (!onRefusal?.(error)) for (const listener of failureListeners) listener(error, path);
    return error;
  }
}

/**
 * @template T
 * @param {() => Promise<T> | T} task
 * @returns {Promise<T>}
 */
function enqueue(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * Queue a change of the game, for a route that takes `revision` and answers with the state.
 * A function is asked for the body when its turn comes, and may withdraw with null.
 * @param {string} path below /api/
 * @param {Body | (() => Body | null)} [body]
 * @param {(error: RequestError) => boolean} [onRefusal] may tell the player itself, and return true
 * @returns {Promise<boolean>} whether it was done; the player has been told of a failure
 */
export function send(path, body = {}, onRefusal = undefined) {
  const queuedIn = era;
  return enqueue(async () => {
    if (queuedIn.overtaken) {
      for (const listener of failureListeners) listener(new RequestError({ error: "stale" }), path);
    }
    const fields = queuedIn === era && (typeof body === "function" ? body() : body);
    return !!fields && !(await exchange(path, { revision: state.revision, ...fields }, onRefusal));
  });
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  return enqueue(async () => !(await exchange("settings", { changes })));
}

/**
 * Catch up with the server, and tell it whether the clock should run.
 * @param {boolean} watching
 */
export function tick(watching) {
  return enqueue(async () => !(await exchange("tick", { watching })));
}

/** Resolves once every queued change has been answered. */
export function settled() {
  return enqueue(() => {});
}
