// The compiled board, called from the page. site/board_kernel.py says what goes in and out.

import { embedded } from "../../dom.js";

/** @import { State, View } from "../../types.js" */

/**
 * @typedef {object} Game one set of rules that can be played without Python
 * @property {State} state of a game that has just been dealt
 * @property {Record<string, string>} link every rule that a link can name, as it would
 * @property {Record<string, string>} lists by level, the name of its list of deals
 * @property {string} setup the engine's tables for these rules, in base 64
 */

/**
 * @typedef {object} Built see site/early.py
 * @property {string} code the kernel, in base 64
 * @property {number} gameBytes
 * @property {Record<number, string>} cards by the kernel's numbers
 * @property {string[]} piles by the kernel's numbers
 * @property {State} first of an empty database
 * @property {Game[]} games
 * @property {Record<string, number[]>} deals
 * @property {number} randomDeals
 * @property {Record<string, string>} linkDefaults
 * @property {string[]} taste the rules that a link takes from the options
 */

/** @type {Built} */
export const built = embedded("early");

const PILE_BITS = 5;
const SAFE = 1 << 20;
// The places of the kernel's arguments, in memory that is added for them.
const [FRAME, SETUP, GAME, OUT, MOVES, END] = [0, 1, 8, 16, 32, 256].map((kb) => 1024 * kb);
const PAGE = 65536;

/** @type {{run: (frame: number) => number, buffer: ArrayBuffer, start: number} | null} */
let kernel = null;

export const hasBoard = () => kernel !== null;

export async function loadBoard() {
  /** @type {any} */
  const { exports } = (await WebAssembly.instantiate(bytesOf(built.code))).instance;
  const start = PAGE * exports.memory.grow(END / PAGE);
  const run = exports["klondike.site.board_kernel.play_through.0"];
  kernel = { run, buffer: exports.memory.buffer, start };
}

/** @param {string} text */
const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {string} move */
export function readMove(move) {
  if (move === "d") return { source: "w", target: "w", size: 0 };
  const [source, target, size = 1] = move.split(/[-/]/);
  return { source, target, size: Number(size) };
}

/** @param {string} move */
function codeOf(move) {
  const { source, target, size } = readMove(move);
  const { piles } = built;
  return piles.indexOf(source) | (piles.indexOf(target) << PILE_BITS) | (size << (2 * PILE_BITS));
}

/** @param {number} code */
function moveOf(code) {
  const [source, target, size] = [0, 1, 2].map((part) => (code >> (part * PILE_BITS)) & 31);
  return size ? `${built.piles[source]}-${built.piles[target]}${size > 1 ? `/${size}` : ""}` : "d";
}

/**
 * What a player sees after some legal moves.
 * @param {Game} game
 * @param {string} deal
 * @param {string[]} moves
 * @returns {{view: View, legal: string[], safe: string[], points: number, won: boolean} | null}
 */
export function look(game, deal, moves) {
  if (!kernel || MOVES + 4 * moves.length > END) return null;
  const { run, buffer, start } = kernel;
  const setup = bytesOf(game.setup);
  new Uint8Array(buffer, start + SETUP).set(setup);
  new Int32Array(buffer, start + MOVES).set(moves.map(codeOf));
  const out = new Int32Array(buffer, start + OUT, (MOVES - OUT) / 4);
  /** @type {(at: number, length: number, bytes: number) => number[]} as kernels/wasm lays it out */
  const array = (at, length, bytes) => [length, bytes, start + at, length, bytes];
  const frame = [
    ...array(SETUP, 1, setup.length),
    ...array(GAME, 1, built.gameBytes),
    deal,
    ...array(MOVES, moves.length, 4),
    ...array(OUT, out.length, 4),
  ];
  new BigInt64Array(buffer, start + FRAME).set(frame.map(BigInt));
  if (run(start + FRAME)) return null;

  let at = 0;
  const take = (/** @type {number} */ count) => {
    at += count;
    return [...out.subarray(at - count, at)];
  };
  const [points, fan, pass, stock] = take(4);
  const dealt = game.state.view;
  /** @type {View["piles"]} */
  const piles = { ...dealt.piles, stock: { down: stock, up: [] } };
  for (const name of built.piles) {
    const [down, count] = take(2);
    const up = take(count).map((face) => built.cards[face]);
    if (name in piles) piles[name] = { ...piles[name], down, up: up.reverse() };
  }
  const codes = take(take(1)[0]);
  const passes_left = dealt.passes_left === null ? null : dealt.passes_left + 1 - pass;
  return {
    view: { piles, fan, passes_left },
    legal: codes.map(moveOf),
    safe: codes.filter((code) => code & SAFE).map(moveOf),
    points,
    won: Object.values(piles).every(({ suit, down, up }) => suit || !(down + up.length)),
  };
}
