// Building elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A new element. A function is added as a listener (`onclick`), `true` sets an empty attribute,
 * and `false`, null and undefined are left out, among the children too.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, unknown>} attributes as for `h`; what it would leave out is removed
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (typeof value === "function") element.addEventListener(name.slice(2), (e) => value(e));
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Leaves an element alone if it says that already, so that a selection in it survives.
 * @type {(element: Element, text: string) => void}
 */
export const setText = (element, text) => {
  if (element.textContent !== text) element.textContent = text;
};

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/** @type {(content: Blob, name: string) => void} */
export const saveFile = (content, name) => {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** @param {string} id of an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id of a block of JSON that came with the page */
export function embedded(id) {
  return JSON.parse(byId(id)?.textContent ?? "null");
}

/** @param {MouseEvent} event */
export function isSecondClick({ detail }) {
  return detail > 0 && detail % 2 === 0;
}

/** @type {(one: DOMRect, other: DOMRect) => number} */
export const sharedArea = (one, other) =>
  Math.max(Math.min(one.right, other.right) - Math.max(one.left, other.left), 0) *
  Math.max(Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top), 0);
