// One card's element, and how it moves and turns. The DOM is always final at once; an animation
// only shows the way there, so nothing ever waits for one.

import { cardBack, cardFace } from "../deck/index.js";
import { h } from "../dom.js";
import { UNKNOWN } from "./names.js";

/** @import { Point } from "./layout.js" */

const EASE = "cubic-bezier(0.2, 0.7, 0.25, 1)";
const TURN_MS = 200;
const IN_THE_AIR = 500;
/** @type {Record<string, number>} By the option for the speed of animations. */
const RATES = { slow: 0.55, normal: 1, fast: 2.2 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const motionAllowed = () => !reducedMotion.matches;

/** @type {(element: Element, frames: PropertyIndexedKeyframes, timing: KeyframeAnimationOptions) => Animation} */
function animate(element, frames, timing) {
  const animation = element.animate(frames, timing);
  animation.playbackRate = RATES[document.documentElement.dataset.speed ?? "normal"];
  return animation;
}

/** @param {string | null} face null for the back */
function side(face) {
  if (face === UNKNOWN) return h("div", { class: "side unknown" }, "?");
  return h("div", { class: "side" }, face ? cardFace(face) : cardBack());
}

export class Piece {
  /** @type {string | null} null while face down */
  card = null;
  /** @type {string | null} the face of a face-down card that is being shown */
  peek = null;
  pile = "stock";
  index = 0;
  /** Where it rests, on the table. @type {Point} */
  at = { x: 0, y: 0 };
  /** How far the player has dragged it from there. @type {Point | null} */
  dragged = null;
  side = side(null);
  element = h("div", { class: "card" }, this.side);
  /** @type {Animation[]} */
  #flight = [];
  /** Kept, as asking the element for it would lay out the page. @type {Animation | null} */
  #turn = null;

  get flying() {
    return this.#flight[0]?.playState === "running";
  }

  /** Whether it is still seen in its old pile, waiting for its turn to fly. */
  get waiting() {
    const [flight] = this.#flight;
    return this.flying && Number(flight.currentTime) < (flight.effect?.getTiming().delay ?? 0);
  }

  /**
   * Where it is seen just now.
   * @param {DOMRect} table
   * @returns {Point}
   */
  seenAt(table) {
    if (!this.flying) {
      return { x: this.at.x + (this.dragged?.x ?? 0), y: this.at.y + (this.dragged?.y ?? 0) };
    }
    const { left, top } = this.element.getBoundingClientRect();
    return { x: left - table.left, y: top - table.top };
  }

  land() {
    for (const animation of this.#flight.splice(0)) animation.cancel();
  }

  /** @param {Point | null} offset from its resting place, or null to let go */
  drag(offset) {
    this.land();
    this.dragged = offset;
    this.element.classList.toggle("dragged", !!offset);
    this.element.style.transform = offset ? `translate(${offset.x}px, ${offset.y}px)` : "";
    this.element.style.zIndex = String(this.index + 1 + (offset ? 2 * IN_THE_AIR : 0));
  }

  /**
   * @param {Point} from
   * @param {{delay: number, layer: number | null}} options `layer` is its height while it waits,
   *   or null for a card that only shifts within its pile
   */
  fly(from, { delay, layer }) {
    const [dx, dy] = [from.x - this.at.x, from.y - this.at.y];
    if (Math.hypot(dx, dy) < 1) return;
    const duration = Math.min(150 + Math.sqrt(Math.hypot(dx, dy)) * 6, 320);
    const path = { transform: [`translate(${dx}px, ${dy}px)`, "translate(0, 0)"] };
    this.#flight = [
      animate(this.element, path, { duration, delay, easing: EASE, fill: "backwards" }),
    ];
    if (layer === null) return;
    /** @type {(zIndex: number, timing: KeyframeAnimationOptions) => Animation} */
    const hold = (zIndex, timing) => animate(this.element, { zIndex: [zIndex, zIndex] }, timing);
    this.#flight.push(
      hold(layer, { duration: delay }),
      hold(IN_THE_AIR + this.index, { duration, delay }),
    );
  }

  /**
   * @param {string | null} card
   * @param {string | null} peek
   * @param {number | null} delay before it turns over, or null to change without turning
   */
  show(card, peek, delay) {
    const [old, was] = [this.side, this.card ?? this.peek];
    Object.assign(this, { card, peek });
    if ((card ?? peek) === was) return;
    this.side = side(card ?? peek);
    this.element.replaceChildren(this.side);
    if (delay === null) return;
    this.element.append(old);
    this.#turn?.cancel();
    /** @type {KeyframeAnimationOptions} */
    const timing = { duration: TURN_MS, delay, fill: "backwards" };
    const [flat, edge] = ["scale(1)", "scale(0, 1.06)"];
    this.#turn = animate(this.side, { transform: [edge, edge, flat] }, timing);
    const leaving = animate(old, { transform: [flat, edge, edge] }, { ...timing, fill: "both" });
    leaving.onfinish = () => old.remove();
  }

  /** Say "no" without words. */
  shake() {
    if (!motionAllowed()) return;
    this.side.animate({ translate: ["0", "-5%", "5%", "-3%", "2%", "0"] }, 260);
  }
}
