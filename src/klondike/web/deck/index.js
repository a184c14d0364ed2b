// The deck: card faces, backs and suit marks as SVG. The page must also load deck.css.

import { BACKS, backDefinitions } from "./backs.js";
import { courtDefinitions } from "./courts.js";
import { faceMarkup } from "./faces.js";
import { pip, SUIT_OUTLINES } from "./glyphs.js";
import { use } from "./svg.js";

export { BACKS };

const CARD_NAME = /^(?:[A2-9TJQK][CDHS]|X[RB])$/;
const CARD_BOX = "0 0 250 350";
const PAPER = '<rect class="deck-paper" x="1" y="1" width="248" height="348" rx="17"/>';

/** @type {Map<string, SVGSVGElement>} Cloning a drawing is cheaper than parsing it again. */
const originals = new Map();
let chosenBack = BACKS[0];

/**
 * @param {string} classes
 * @param {string} viewBox
 * @param {string} markup only ever the deck's own drawings
 */
function createSvg(classes, viewBox, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", classes);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = markup;
  return svg;
}

function installSprite() {
  if (document.getElementById("deck-sprite")) return;
  const drawings = backDefinitions() + courtDefinitions();
  const sprite = createSvg("deck-sprite", CARD_BOX, `<defs>${drawings}</defs>`);
  sprite.id = "deck-sprite";
  document.body.append(sprite);
}

/**
 * @param {string} classes which also identify the drawing
 * @param {() => string} draw
 */
function copyOfCard(classes, draw) {
  installSprite();
  const original = originals.get(classes) ?? createSvg(classes, CARD_BOX, PAPER + draw());
  originals.set(classes, original);
  return /** @type {SVGSVGElement} */ (original.cloneNode(true));
}

/**
 * A new drawing of a card's face, which fills its parent.
 * @param {string} card "AC" to "KS", or "XR" or "XB" for a joker
 * @returns {SVGSVGElement}
 */
export function cardFace(card) {
  if (!CARD_NAME.test(card)) throw new RangeError(`Not a card: ${card}`);
  return copyOfCard(`deck-card deck-suit-${card[1]} deck-rank-${card[0]}`, () => faceMarkup(card));
}

/**
 * A new drawing of a back.
 * @param {string} [design] one of `BACKS`; without it, the drawing follows `chooseBack`
 * @returns {SVGSVGElement}
 */
export function cardBack(design) {
  const name = design ?? chosenBack;
  const back = copyOfCard(`deck-card deck-back-${name}`, () => use(name));
  back.classList.toggle("deck-chosen", !design);
  return back;
}

/** @param {string} design one of `BACKS` */
export function chooseBack(design) {
  if (design === chosenBack) return;
  chosenBack = design;
  for (const old of document.querySelectorAll(".deck-chosen")) old.replaceWith(cardBack());
}

/**
 * A new drawing of one suit symbol in the current colour.
 * @param {string} suit "C", "D", "H" or "S"
 * @returns {SVGSVGElement}
 */
export function suitMark(suit) {
  if (!Object.hasOwn(SUIT_OUTLINES, suit)) throw new RangeError(`Not a suit: ${suit}`);
  return createSvg("deck-mark", "-55 -55 110 110", pip(suit, 0, 0, 100));
}
