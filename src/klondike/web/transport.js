// The page's only way to its session: here, over HTTP. The static site swaps in its own.

import { embedded, saveFile } from "./dom.js";

/** @typedef {{status: number, body: any}} Reply */

/** @returns {Promise<import("./types.js").State>} what to draw before anything has been asked */
export async function firstState() {
  return embedded("first-state");
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Reply>}
 */
async function fetchReply(path, options) {
  const response = await fetch(`api/${path}`, options);
  const body = response.json();
  return { status: response.status, body: await (response.ok ? body : body.catch(() => ({}))) };
}

/**
 * Run one of the session's actions. It throws only if no answer comes.
 * @param {string} name such as "game/play"
 * @param {Record<string, unknown>} values its arguments
 * @param {object} options
 * @param {boolean} [options.reads] marks an action that only looks
 * @param {boolean} [options.keepalive] marks one that should outlive the page
 * @param {AbortSignal} [options.signal]
 * @param {(view: import("./types.js").View) => void} [options.preview] may be shown a move's
 *   outcome before the answer. The server answers too soon to need that
 */
export function call(name, values, { reads, ...options }) {
  if (reads) {
    const query = new URLSearchParams(Object.entries(values).map(([key, v]) => [key, String(v)]));
    return fetchReply(query.size ? `${name}?${query}` : name, options);
  }
  const headers = { "Content-Type": "application/json" };
  return fetchReply(name, { method: "POST", headers, body: JSON.stringify(values), ...options });
}

/**
 * Run an action that takes a file.
 * @param {string} name
 * @param {File} file
 */
export function upload(name, file) {
  return fetchReply(name, { method: "POST", body: file });
}

/**
 * Run an action that answers with a file, and have the browser save that.
 * @param {string} name
 * @returns {Promise<Reply>}
 */
export async function download(name) {
  const response = await fetch(`api/${name}`);
  if (!response.ok) return { status: response.status, body: await response.json() };
  const file = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  saveFile(await response.blob(), file ?? "");
  return { status: response.status, body: null };
}
