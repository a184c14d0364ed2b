// The site's stand-in for ../transport.js: the session is in a worker, and nothing is sent.

import { saveFile } from "../dom.js";
import { launch } from "./launch.js";
import { isTooOld, removeCover, showProgress, showStage } from "./loading.js";
import { getPacks } from "./packs.js";
import { TooOldError } from "./patience.js";
import { home, release } from "./release.js";
import { lastView } from "./shelf.js";
import { Thinking } from "./thinking.js";

/** @import { Trouble } from "./workers/saves.js" */

/** What the latest answer said of storage. "answer" is dispatched after each. */
export const storage = Object.assign(new EventTarget(), { trouble: /** @type {Trouble} */ (null) });

/** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let asked = 0;
/** @type {Promise<Worker> | null} */
let table = start();

async function start() {
  if (isTooOld) throw new TooOldError();
  const onFailure = () => showStage("retrying");
  const onProgress = (/** @type {number} */ share) => {
    showStage("fetching");
    showProgress(share);
  };
  const packs = getPacks(release.table, { onProgress, onFailure });
  packs.then(() => showStage("starting"));
  const worker = await launch("table.js", packs, onFailure);
  const thinking = new Thinking((news) => worker.postMessage({ news }));
  worker.onmessage = ({ data: { id, reply, trouble, order } }) => {
    if (order) return thinking.take(order);
    waiting.get(id)?.resolve(reply);
    waiting.delete(id);
    storage.trouble = trouble;
    storage.dispatchEvent(new Event("answer"));
  };
  // The next request starts another worker, from what was stored.
  worker.onerror = ({ message }) => {
    worker.terminate();
    thinking.close();
    table = null;
    for (const { reject } of waiting.values()) reject(new Error(message));
    waiting.clear();
  };
  return worker;
}

/**
 * @param {string} name
 * @param {string | Uint8Array} values JSON, or a file's content
 * @returns {Promise<{status: number, body: any, file?: string, type?: string}>}
 */
async function ask(name, values) {
  table ??= start();
  const worker = await table;
  const reply = await new Promise((resolve, reject) => {
    waiting.set(++asked, { resolve, reject });
    worker.postMessage({ id: asked, name, values });
  });
  if (reply.status < 500) removeCover();
  return reply.file ? reply : { status: reply.status, body: JSON.parse(reply.body) };
}

/** @type {typeof import("../transport.js").firstState} */
export async function firstState() {
  const view = !isTooOld && (await lastView(home, release.id));
  // With a link in the address, the page draws nothing until that is opened.
  if (view && !location.search) removeCover();
  if (view) return view;
  try {
    const { status, body } = await ask("state", "{}");
    if (status === 200) return body;
    console.error(body.message);
    showStage("failed");
  } catch (error) {
    console.error(error);
    showStage(error instanceof TooOldError ? "old" : "failed");
  }
  return new Promise(() => {});
}

/**
 * A time limit is ignored: the worker always answers, however long it takes to start.
 * @type {typeof import("../transport.js").call}
 */
export async function call(name, values, { signal }) {
  const reply = await ask(name, JSON.stringify(values));
  if (signal?.reason?.name === "AbortError") throw signal.reason;
  return reply;
}

/** @type {typeof import("../transport.js").upload} */
export async function upload(name, file) {
  return ask(name, new Uint8Array(await file.arrayBuffer()));
}

/** @type {typeof import("../transport.js").download} */
export async function download(name) {
  const { status, body, file, type } = await ask(name, "{}");
  if (file) saveFile(new Blob([body], { type }), file);
  return { status, body: file ? null : body };
}

// Until the files are kept, fetch them all now, when guard.js can still answer a failure.
if (!navigator.serviceWorker?.controller) {
  for (const href of release.modules) {
    const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href });
    // Firefox also reports a module that is only under way already.
    link.onerror = () => import(link.href).catch(() => dispatchEvent(new Event("broken")));
    document.head.append(link);
  }
}
