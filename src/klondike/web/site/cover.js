// The cover that stands in for the table until there is something to show. See site/index.py.

const { dataset } = document.documentElement;

/** As startup.js found. */
export const isSupported = dataset.loading !== "old" && dataset.loading !== "blocked";

export const isCovered = () => dataset.loading !== "done";

/** @param {"fetching" | "retrying" | "starting" | "messenger" | "old" | "failed" | "done"} stage */
export function showStage(stage) {
  if (dataset.loading !== stage) dataset.loading = stage;
}

/** @param {number} share */
export function showProgress(share) {
  document.querySelector("#loading progress")?.setAttribute("value", String(share));
}

export function uncoverWhenDrawn() {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("#table .card")) return;
    watcher.disconnect();
    showStage("done");
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}
