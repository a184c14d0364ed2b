// What is clipped, covered, broken in mid-word or too small to tap, on the screen that is on top.
() => {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const CONTROLS = "button, select, summary, textarea, label:has(input), a.button";
  const SMALLEST = 43.5;
  const found = new Set();
  const note = (fault, e) => found.add(`${fault}: ${e.textContent.slice(0, 30) || e.ariaLabel}`);
  const isShown = (e) =>
    e.checkVisibility({ visibilityProperty: true }) && !e.closest(".unseen, #title, svg, select *");
  const ancestors = (e) => (e === top ? [e] : [e, ...ancestors(e.parentElement)]);
  const across = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1;
  // A line's box is taller than its letters.
  const along = (a, b) => a.top >= b.top - 3 && a.bottom <= b.bottom + 3;

  function clipping(box, element) {
    let scrolls = false;
    for (const frame of ancestors(element)) {
      const { overflowX, overflowY } = getComputedStyle(frame);
      if (overflowX === "visible" && !frame.matches("button")) continue;
      const room = frame.getBoundingClientRect();
      if (!across(box, room)) return "clipped";
      scrolls ||= overflowY === "auto" && frame.scrollHeight > frame.clientHeight;
      if (!along(box, room)) return scrolls ? "scrolled" : "clipped";
    }
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    return across(box, screen) && along(box, screen) ? null : "clipped";
  }

  function isCovered(box, element) {
    const stack = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const above = stack.slice(0, stack.findIndex((e) => e.contains(element)));
    const isOpaque = (e) => {
      const { backgroundColor, opacity } = getComputedStyle(e);
      return opacity > 0 && (e.matches(".card") || backgroundColor.startsWith("rgb("));
    };
    return above.some((e) => !element.contains(e) && !e.closest(".toast") && isOpaque(e));
  }

  function place(box, element) {
    const fault = clipping(box, element) ?? (isCovered(box, element) && "covered");
    if (fault && fault !== "scrolled") note(fault, element);
    return !fault;
  }

  // Points are tested by the pointer, which some elements let through.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  for (const control of [...top.querySelectorAll(CONTROLS)].filter(isShown)) {
    const box = control.getBoundingClientRect();
    if (Math.min(box.width, box.height) < SMALLEST) note("small", control);
    place(box, control);
  }
  const words = [];
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const element = text.parentElement;
    if (!isShown(element) || element.closest(".card")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [box, ...more] = [...range.getClientRects()].filter(({ width }) => width);
      if (more.some((next) => next.top > box.top + box.height / 2)) found.add(`broken: ${word}`);
      if (box && place(box, element) && !element.closest(".toast")) words.push({ box, element });
    }
  }
  document.adoptedStyleSheets = [];
  for (const [index, { box, element }] of words.entries()) {
    const meets = ({ box: other }) =>
      Math.min(box.right, other.right) - Math.max(box.left, other.left) > 2 &&
      Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > box.height * 0.4;
    if (words.slice(0, index).some(meets)) note("overlapping", element);
  }
  return [...found];
}
