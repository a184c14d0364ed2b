// The site's stand-in for ../transport.js: the session is in a worker, and nothing is sent.
// Until that is up, the journal answers what it can. docs/internals/site.md has the whole path.

import { saveFile } from "../dom.js";
import { isSupported, uncoverWhenDrawn } from "./cover.js";
import { forecast } from "./early/forecast.js";
import { Journal } from "./early/journal.js";
import { leaveMessenger } from "./messenger.js";
import { Python } from "./python.js";
import { pause } from "./retry.js";

// Python would slow down the dealing of the first cards.
const HEAD_START_MS = 300;

const journal = new Journal();
const python = new Python(() => journal.close());
/** @type {string | undefined} the session's latest snapshot, from which a move can be foreseen */
let latest;
let headStart = Promise.resolve();

/**
 * @param {string} name
 * @param {Record<string, unknown> | Uint8Array} values
 */
async function ask(name, values) {
  await headStart;
  const reply = await python.ask(name, () => {
    if (values instanceof Uint8Array) return values;
    const { revision } = values;
    const real = typeof revision === "number" ? { revision: revision + python.revisionsAhead } : {};
    return JSON.stringify({ ...values, ...real });
  });
  latest = reply.snapshot ?? latest;
  if (reply.file) return reply;
  const body = JSON.parse(reply.body);
  if (typeof body.revision === "number") body.revision -= python.revisionsAhead;
  return { status: reply.status, body };
}

/** @type {typeof import("../transport.js").firstState} */
export async function firstState() {
  await leaveMessenger();
  if (!isSupported) return new Promise(() => {});
  uncoverWhenDrawn();
  const state = await journal.open();
  if (state) headStart = pause(HEAD_START_MS);
  const started = whenStarted();
  return state ?? started.then(async () => (await ask("state", {})).body);
}

/**
 * A time limit is ignored: the worker answers, or its download fails.
 * @type {typeof import("../transport.js").call}
 */
export async function call(name, values, { signal, preview }) {
  if (!python.hasArrived) {
    const reply = await journal.answer(name, values, preview);
    if (reply) return reply;
  } else if (preview && latest) {
    const foreseen = forecast(JSON.parse(latest), name, values);
    if (foreseen?.isMove) preview(foreseen.snapshot.state.view);
  }
  const reply = await ask(name, values);
  if (signal?.reason?.name === "AbortError") throw signal.reason;
  return reply;
}

/** @type {typeof import("../transport.js").upload} */
export async function upload(name, file) {
  return ask(name, new Uint8Array(await file.arrayBuffer()));
}

/** @type {typeof import("../transport.js").download} */
export async function download(name) {
  const { status, body, file, type } = await ask(name, {});
  if (file) saveFile(new Blob([body], { type }), file);
  return { status, body: file ? null : body };
}

/** Resolves once the session itself is up. */
export const whenStarted = () => headStart.then(() => python.keepStarting());
