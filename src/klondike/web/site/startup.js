// Runs first, from inside the index, and needs no other file: it is what is left when the game
// cannot start. Old browsers must be able to read it, hence the old syntax.

// biome-ignore-start lint/complexity/useArrowFunction: see above
(function () {
  var root = document.documentElement;
  var spoken = /(?:^|,)(en|ko)\b/i.exec(String(navigator.languages || navigator.language));
  root.lang = spoken ? spoken[1].toLowerCase() : "en";

  /** @param {string} stage */
  function show(stage) {
    root.setAttribute("data-loading", stage);
  }

  // The least module that uses WebAssembly's vector instructions, as the kernels do.
  var VECTORS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  var isRecent =
    window.DecompressionStream &&
    "reportError" in window &&
    CSS.supports("color", "color-mix(in srgb, red, red)");
  // A recent browser without WebAssembly has had it turned off, as Lockdown Mode does.
  if (isRecent && !window.WebAssembly) show("blocked");
  else show(isRecent && WebAssembly.validate(new Uint8Array(VECTORS)) ? "starting" : "old");

  /** @param {any} event */
  function onError(event) {
    var isStarting = root.getAttribute("data-loading") === "starting";
    var element = event.target;
    var isMissing = element.tagName === "SCRIPT" || element.rel === "stylesheet";
    // A browser that passed the test above can read every script that has arrived whole.
    var isBroken = isMissing || event.error instanceof SyntaxError;
    if (isStarting && !isBroken && element === window) show("failed");
    if (!isStarting || !isBroken) return;
    // A browser never asks twice for a module that failed, so the page has to be loaded again.
    show("retrying");
    setTimeout(function again() {
      if (navigator.onLine) location.reload();
      else setTimeout(again, 1000);
    }, 2000);
  }
  addEventListener("error", onError, true);

  /** Put the stored database, as database.js lays it out, behind the cover's link. */
  function offerData() {
    var link = /** @type {HTMLAnchorElement} */ (document.getElementById("rescue"));
    var opening = indexedDB.open("klondike ".concat(location.pathname.replace(/[^/]*$/, "")));
    opening.onupgradeneeded = function () {
      if (opening.transaction) opening.transaction.abort();
    };
    opening.onerror = function (event) {
      event.preventDefault();
    };
    opening.onsuccess = function () {
      var file = IDBKeyRange.bound([link.download], [link.download, Infinity]);
      var reading = opening.result.transaction("blocks").objectStore("blocks").getAll(file);
      opening.result.close();
      reading.onsuccess = function () {
        /** @type {BlobPart[]} */
        var parts = [];
        reading.result.forEach(function (block) {
          parts.push(block.bytes);
        });
        if (parts.length) link.href = URL.createObjectURL(new Blob(parts));
      };
    };
  }
  function onStage() {
    if (/old|blocked|failed|retrying/.test(root.getAttribute("data-loading") || "")) offerData();
  }
  addEventListener("DOMContentLoaded", function () {
    new MutationObserver(onStage).observe(root, { attributeFilter: ["data-loading"] });
    onStage();
  });
})();
// biome-ignore-end lint/complexity/useArrowFunction: see above
