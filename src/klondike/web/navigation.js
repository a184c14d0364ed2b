// The browser's history: one entry for each open dialog or screen, so that Back closes the top one
// and a reload finds them again.

/** @typedef {{name: string, place?: unknown}} Entry what the history keeps of a screen */
/** @typedef {Entry & {close: () => void}} Screen */

/** @type {Screen[]} From the bottom. */
const screens = [];
/** @type {(entry: Entry) => unknown} */
let reopen = () => {};
let onOpened = () => {};
/** Nothing is written while the history is being read, or is on its way to another entry. */
let [restoring, travelling, addressIsSpent, timer] = [true, false, false, 0];

/** @returns {Entry[]} */
const entries = () => history.state?.screens ?? [];

function write() {
  if (restoring || travelling) return;
  const wanted = screens.map(({ name, place }) => ({ name, place }));
  const depth = entries().length;
  travelling = depth > wanted.length;
  if (travelling) return history.go(wanted.length - depth);
  const address = addressIsSpent ? location.pathname : location.href;
  history.replaceState({ screens: wanted.slice(0, depth) }, "", address);
  addressIsSpent &&= depth > 0;
  for (let count = depth + 1; count <= wanted.length; count++) {
    history.pushState({ screens: wanted.slice(0, count) }, "");
  }
}

/** Not at once, so that a screen which gives way to another hands its entry on. */
function writeSoon() {
  clearTimeout(timer);
  timer = setTimeout(write);
}

/**
 * Note that a screen has opened.
 * @param {string} name
 * @param {() => void} close what Back does
 */
export function enter(name, close) {
  /** @type {Screen} */
  const screen = { name, close };
  screens.push(screen);
  writeSoon();
  onOpened();
  return {
    /** @param {unknown} place plain data, which a reload hands to the command's `reopen` */
    keep(place) {
      if (JSON.stringify(place) === JSON.stringify(screen.place)) return;
      screen.place = structuredClone(place);
      writeSoon();
    },
    leave() {
      if (screens.includes(screen)) screens.splice(screens.indexOf(screen), 1);
      writeSoon();
    },
  };
}

/** The link in the page's address has been followed, so a reload must not follow it again. */
export function clearAddress() {
  addressIsSpent = true;
  if (!travelling) history.replaceState(history.state, "", location.pathname);
  writeSoon();
}

/** Open the screens of the current entry that are not open. */
async function restore() {
  restoring = true;
  for (const entry of entries().slice(screens.length)) {
    await new Promise((resolve) => {
      onOpened = () => resolve(null);
      Promise.resolve(entry).then(reopen).catch(reportError).then(resolve);
    });
  }
  restoring = false;
  writeSoon();
}

/** @param {typeof reopen} open opens a screen again, if it can */
export function installNavigation(open) {
  reopen = open;
  addEventListener("popstate", () => {
    if (travelling) {
      travelling = false;
      return write();
    }
    for (const screen of screens.splice(entries().length).reverse()) screen.close();
    restore();
  });
  restore();
}
