// Where piles and cards go on a table of a given size. Pure geometry.

/** @import { Pile, View } from "../types.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Plan
 * @property {number} width of a card
 * @property {number} height
 * @property {Record<string, Point>} places the top left corner of each pile
 * @property {number} floor how far down a column may reach
 * @property {Point} fanRoom how far the waste may spread
 * @property {Partial<Record<"left" | "right" | "bottom", number>>} [reserved] how far in from each
 *   edge a message would cover the stock or a foundation
 */

/** @typedef {Plan & {large: boolean}} Layout `large` says that the cards show large indices */

/**
 * @typedef {object} Room
 * @property {number} width of the table
 * @property {number} height
 * @property {string[]} columns
 * @property {string[]} foundations
 * @property {boolean} leftHanded
 * @property {boolean} stockAtTop whether the stock lies at the top left, whatever the screen
 */

const ASPECT = 1.4;
const SMALLEST_WITH_STANDARD_INDEX = 68;
/** The line of text under the stock. */
const CAPTION = 20;

/** @param {string} pile */
export const isColumn = (pile) => /^\d$/.test(pile);

/**
 * Equal places across the table, for the largest cards that fit.
 * @param {Room} room
 * @param {number} slots
 * @param {number} tallest the most that a card's height may be
 */
function grid(room, slots, tallest) {
  const spacing = room.width < 700 ? 1.07 : 1.14;
  const width = Math.max(
    8,
    Math.floor(Math.min(room.width / (slots * spacing + 0.1), tallest / ASPECT)),
  );
  const pitch = Math.min((room.width - width * 0.1) / slots, width * 1.32);
  const left = (room.width - pitch * (slots - 1) - width) / 2;
  const margin = Math.round(Math.min(width * 0.16, room.height * 0.025));
  const x = (/** @type {number} */ slot) => Math.round(left + slot * pitch);
  return { width, height: Math.round(width * ASPECT), pitch, margin, x };
}

/** @type {(names: string[], place: (index: number) => Point) => Record<string, Point>} */
const placeAll = (names, place) => Object.fromEntries(names.map((name, i) => [name, place(i)]));

/**
 * As on Windows: stock, waste and foundations in a row above the columns.
 * @param {Room} room
 * @returns {Plan}
 */
function rowAbove(room) {
  const { columns, foundations } = room;
  const leftHanded = room.leftHanded && !room.stockAtTop;
  const slots = Math.max(columns.length, foundations.length + 3);
  const { width, height, pitch, margin, x } = grid(room, slots, (room.height - CAPTION) / 4.35);
  const firstFoundation = leftHanded ? 0 : slots - foundations.length;
  const top = margin + height + CAPTION + Math.round(margin / 2);
  const places = {
    stock: { x: x(leftHanded ? slots - 1 : 0), y: margin },
    w: { x: x(leftHanded ? slots - 2.7 : 1), y: margin },
    ...placeAll(foundations, (i) => ({ x: x(firstFoundation + i), y: margin })),
    ...placeAll(columns, (i) => ({ x: x((slots - columns.length) / 2 + i), y: top })),
  };
  return { width, height, places, floor: room.height - 6, fanRoom: { x: pitch * 0.7, y: 0 } };
}

/**
 * A phone held upright: the stock lies at the bottom, under the thumb.
 * @param {Room} room
 * @returns {Plan}
 */
function stockBelow(room) {
  const { columns, foundations, leftHanded } = room;
  const slots = columns.length;
  const { width, height, pitch, margin, x } = grid(room, slots, room.height / 6);
  const inset = slots / 14;
  const bottom = room.height - height - CAPTION - 2;
  const firstFoundation = leftHanded ? 0 : slots - foundations.length;
  const places = {
    stock: { x: x(leftHanded ? inset : slots - 1 - inset), y: bottom },
    w: { x: x(leftHanded ? inset + 1.2 : slots - 3.4 - inset), y: bottom },
    ...placeAll(foundations, (i) => ({ x: x(firstFoundation + i), y: margin })),
    ...placeAll(columns, (i) => ({ x: x(i), y: height + 3 * margin })),
  };
  const [floor, fanRoom] = [bottom - margin, { x: pitch * 1.2, y: 0 }];
  return { width, height, places, floor, fanRoom, reserved: { bottom: room.height - floor } };
}

/**
 * A phone held sideways: the columns get the whole height, with the other piles beside them.
 * @param {Room} room
 * @returns {Plan}
 */
function pilesBeside(room) {
  const { columns, foundations, stockAtTop } = room;
  const leftHanded = room.leftHanded || stockAtTop;
  const files = Math.ceil(foundations.length / 4);
  const slots = files + columns.length + 1.5;
  const { width, height, margin, x } = grid(room, slots, room.height / 4.25);
  const rowStep = Math.min(height + margin, (room.height - 2 * margin - height) / 3);
  const firstColumn = leftHanded ? 1.3 : files + 0.2;
  const side = x(leftHanded ? 0.1 : slots - 1.1);
  const stockHeight = height + CAPTION + 12;
  const places = {
    stock: { x: side, y: stockAtTop ? margin : room.height - stockHeight },
    w: { x: side, y: margin + (stockAtTop ? stockHeight : 0) },
    ...placeAll(foundations, (i) => ({
      x: x((leftHanded ? slots - files : 0) + Math.floor(i / 4)),
      y: Math.round(margin + (i % 4) * rowStep),
    })),
    ...placeAll(columns, (i) => ({ x: x(firstColumn + i), y: margin })),
  };
  const fanRoom = { x: 0, y: room.height - stockHeight - height - 3 * margin };
  const right = room.width - x(firstColumn + columns.length - 1) - width;
  const reserved = { left: x(firstColumn), right };
  return { width, height, places, floor: room.height - 3, fanRoom, reserved };
}

/**
 * @param {{width: number, height: number}} size of the table
 * @param {View} view
 * @param {{leftHanded: boolean, largeIndex: boolean, stockAtTop: boolean}} wishes
 * @returns {Layout}
 */
export function layOut({ width, height }, view, { largeIndex, ...hands }) {
  const names = Object.keys(view.piles);
  const foundations = names.filter((name) => view.piles[name].suit);
  const room = { width, height, columns: names.filter(isColumn), foundations, ...hands };
  let plan = rowAbove;
  if (width < 860 && height > width * 1.05 && !room.stockAtTop) plan = stockBelow;
  else if (height < 420 && width > height * 1.3) plan = pilesBeside;
  const chosen = plan(room);
  return { ...chosen, large: largeIndex || chosen.width < SMALLEST_WITH_STANDARD_INDEX };
}

/**
 * The steps between a column's cards. Face-down ones give up their room first.
 * @param {Pile} pile
 * @param {number} room
 * @param {Layout} layout
 */
function columnSteps(pile, room, { height, large }) {
  const covered = Math.max(pile.up.length - 1, 0);
  const wanted = height * (large ? 0.5 : 0.3);
  const readable = height * (large ? 0.31 : 0.22);
  if (pile.peek) {
    const step = Math.min(wanted, room / Math.max(pile.down + pile.up.length - 1, 1));
    return { down: step, up: step };
  }
  const spare = (room - covered * readable) / Math.max(pile.down, 1);
  const down = Math.max(Math.min(height * 0.11, spare), Math.min(height * 0.03, room / 24));
  const up = Math.min(wanted, (room - pile.down * down) / Math.max(covered, 1));
  return { down, up };
}

/**
 * Where each card of a pile lies, from the bottom one up, measured from the pile's place.
 * @param {string} name
 * @param {View} view
 * @param {Layout} layout
 * @returns {Point[]}
 */
export function cardOffsets(name, view, layout) {
  const pile = view.piles[name];
  const count = pile.down + pile.up.length;
  /** @param {(index: number) => number[]} offset */
  const each = (offset) =>
    Array.from({ length: count }, (_, index) => {
      const [x, y] = offset(index).map(Math.round);
      return { x, y };
    });
  if (isColumn(name)) {
    const room = Math.max(layout.floor - layout.places[name].y - layout.height, 0);
    const { down, up } = columnSteps(pile, room, layout);
    return each((i) => [0, Math.min(i, pile.down) * down + Math.max(i - pile.down, 0) * up]);
  }
  if (name === "w") {
    const gaps = Math.max(view.fan - 1, 1);
    const across = Math.min(layout.width * (layout.large ? 0.5 : 0.27), layout.fanRoom.x / gaps);
    const down = Math.min(layout.height * 0.5, layout.fanRoom.y / gaps);
    return each((i) => [across, down].map((step) => step * Math.max(i - count + view.fan, 0)));
  }
  // The stock is as thick as it is full.
  const lift = name === "stock" ? Math.max(layout.width / 90, 0.6) : 0;
  return each((i) => Array(2).fill(-lift * Math.min(Math.floor(i / 6), 4)));
}
