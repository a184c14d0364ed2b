// The coach's worker: one job at a time. See ../jobs.js.

import { serve } from "./python.js";

/** @param {string} permit a blob's address */
function isRevoked(permit) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", permit, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

serve((pyodide) => {
  const { answer } = pyodide.pyimport("klondike.site.in_browser.coach");
  return ({ number, task, question, permit }) => {
    /** @type {(status: string, value: any) => void} */
    const say = (status, value) => {
      const heap = pyodide._module.HEAPU8.length;
      postMessage({ number, status, value: value?.toJs?.() ?? value, heap });
    };
    answer(task, question, () => isRevoked(permit), say);
  };
});
