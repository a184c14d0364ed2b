// The win: cards leap off the foundations one by one, bounce, and leave their trails.

import { motionAllowed } from "../board/piece.js";
import { cardImage } from "../deck/image.js";
import { h } from "../dom.js";
import { board, table } from "./shown.js";

/** @import { Piece } from "../board/piece.js" */
/** @typedef {{image: CanvasImageSource, x: number, y: number, dx: number, dy: number}} Leaper */

const STEP_MS = 1000 / 60;
const LAUNCH_MS = 240;
const BOUNCE = 0.8;

/** @type {HTMLCanvasElement | null} */
let canvas = null;
/** @type {(() => void) | null} */
let onOver = null;

export const isCascading = () => onOver !== null;

function end() {
  const listener = onOver;
  onOver = null;
  listener?.();
}

export function stopCascade() {
  canvas?.remove();
  canvas = null;
  for (const element of table.querySelectorAll(".leapt")) element.classList.remove("leapt");
  end();
}

/**
 * @param {Piece} piece
 * @param {number} tableWidth
 * @returns {Promise<Leaper>}
 */
async function launch({ card, at }, tableWidth) {
  const { layout } = board;
  const image = await cardImage(card ?? "", layout);
  // Mostly towards the far side, where there is room to bounce.
  const direction = Math.random() < (at.x + layout.width / 2) / tableWidth ? -1 : 1;
  const dx = direction * layout.width * (0.035 + Math.random() * 0.06);
  return { image, ...at, dx, dy: -Math.random() * layout.height * 0.09 };
}

/** @param {() => void} whenOver called when the last card has left, or it is stopped */
export function startCascade(whenOver) {
  stopCascade();
  if (!motionAllowed()) return;
  const { layout, pieces, view } = board;
  const { width, height } = table.getBoundingClientRect();
  const own = h("canvas", { class: "cascade", "aria-hidden": "true" });
  [own.width, own.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = /** @type {CanvasRenderingContext2D} */ (own.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  [canvas, onOver] = [own, whenOver];
  table.append(own);

  const home = Object.keys(pieces).flatMap((name) => (view.piles[name].suit ? pieces[name] : []));
  const waiting = home.sort((one, other) => other.index - one.index);
  const floor = height - layout.height;
  /** @type {Leaper[]} */
  let leapers = [];
  let [time, nextLaunch, preparing] = [performance.now(), 0, false];

  /** @param {Leaper} leaper */
  function advance(leaper) {
    leaper.dy += height / 1100;
    leaper.x += leaper.dx;
    leaper.y = Math.min(leaper.y + leaper.dy, floor);
    if (leaper.y === floor) leaper.dy *= -BOUNCE;
    const [x, y] = [Math.round(leaper.x), Math.round(leaper.y)];
    context.drawImage(leaper.image, x, y, layout.width, layout.height);
    return leaper.x > -layout.width && leaper.x < width;
  }

  /** @param {number} now */
  function frame(now) {
    if (canvas !== own) return;
    const [next] = waiting;
    if (next && now >= nextLaunch && !preparing && !waiting.some((piece) => piece.flying)) {
      [nextLaunch, preparing] = [now + LAUNCH_MS, true];
      launch(next, width).then((leaper) => {
        if (canvas === own) waiting.shift()?.element.classList.add("leapt");
        leapers.push(leaper);
        preparing = false;
      }, stopCascade);
    }
    // Fixed steps space the trail evenly on any screen; after a stall, skip rather than hurry.
    for (time = Math.max(time, now - 4 * STEP_MS); time < now; time += STEP_MS) {
      leapers = leapers.filter(advance);
    }
    if (waiting.length || leapers.length) requestAnimationFrame(frame);
    else end();
  }
  requestAnimationFrame(frame);
}
