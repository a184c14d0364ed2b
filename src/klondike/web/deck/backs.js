// The card backs. Each is a tiled ground and a medallion that reads the same way up and down.

import { beads, disc, line, moved, rosette, shape } from "./svg.js";

/** @type {(x: number, y: number, ...radii: number[]) => string} */
const rings = (x, y, ...radii) => radii.map((r) => disc(x, y, r)).join("");

/** @type {(x: number, y: number) => string} */
const wave = (x, y) =>
  shape("back-ground", disc(x, y, 22)) + line("back-trace", 1.5, rings(x, y, 21.5, 15, 8.5));

/** @type {Record<string, {tile: [number, number], ground: string, medallion: string[]}>} */
const DESIGNS = {
  sapphire: {
    tile: [36, 36],
    ground:
      line("back-trace", 1.4, [0, 36].map((x) => disc(x, 18, 18) + disc(18, x, 18)).join("")) +
      shape("back-glint", "M18 14l4 4-4 4-4-4ZM0 0h2L0 2ZM36 0v2l-2-2ZM0 36v-2l2 2ZM36 36h-2l2-2Z"),
    medallion: [
      shape("back-plate", "M0-104C14-72 70-58 70 0S14 72 0 104C-14 72-70 58-70 0S-14-72 0-104Z"),
      beads("back-wire", 3.5, 7.85, disc(0, 0, 60)),
      shape("back-inlay", rosette(16, 36, 54, 48)),
      shape("back-gilt", rosette(8, 14, 43, 32)),
      shape("back-plate", rosette(8, 8, 22, 17)),
      shape("back-gilt", `${disc(0, 0, 6)}M0-88l7 12-7 10-7-10ZM0 88l7-12-7-10-7 10Z`),
    ],
  },
  ruby: {
    tile: [28, 42],
    ground:
      line("back-trace", 1.6, "M0 0L28 42M28 0L0 42") +
      shape("back-glint", "M14-7l5 7-5 7-5-7ZM14 35l5 7-5 7-5-7Z") +
      line("back-trace", 1.2, disc(0, 21, 3.5) + disc(28, 21, 3.5)),
    medallion: [
      shape("back-plate", "M0-116L77 0L0 116L-77 0Z"),
      beads("back-wire", 3.5, 8.15, "M0-102L68 0L0 102L-68 0Z"),
      shape("back-gilt", "M0-84Q16-62 6-44H-6Q-16-62 0-84ZM0 84Q16 62 6 44H-6Q-16 62 0 84Z"),
      shape("back-inlay", rosette(8, 36, 46, 51)),
      moved("rotate(22.5)", shape("back-plate", rosette(8, 25, 34, 37))),
      shape("back-inlay", rosette(8, 15, 23, 25)),
      shape("back-gilt", disc(0, 0, 10)),
    ],
  },
  jade: {
    tile: [44, 24],
    ground: [-12, 0, 12, 24, 36]
      .map((y) => (y % 24 ? wave(22, y) : wave(0, y) + wave(44, y)))
      .join(""),
    medallion: [
      shape("back-plate", rosette(12, 64, 70, 75)),
      line("back-wire", 1.5, disc(0, 0, 57)),
      moved("rotate(30)", shape("back-inlay", rosette(6, 20, 53, 46))),
      shape("back-gilt", rosette(6, 14, 52, 40)),
      shape("back-plate", rosette(6, 8, 32, 22)),
      shape("back-gilt", disc(0, 0, 7)),
    ],
  },
  midnight: {
    tile: [54, 54],
    ground:
      shape("back-glint", "M0 20Q0 27 7 27Q0 27 0 34ZM54 20Q54 27 47 27Q54 27 54 34Z") +
      shape("back-glint", "M20 0Q27 0 27 7Q27 0 34 0ZM20 54Q27 54 27 47Q27 54 34 54Z") +
      line("back-trace", 2.4, "M12 12h0M42 12h0M12 42h0M42 42h0") +
      line("back-trace", 1.2, disc(27, 27, 3)),
    medallion: [
      shape("back-plate", disc(0, 0, 68)),
      beads("back-wire", 3, 7.85, disc(0, 0, 60)),
      moved("rotate(15)", shape("back-inlay", rosette(12, 22, 52, 24))),
      shape("back-gilt", rosette(12, 24, 56, 24)),
      shape("back-plate", disc(0, 0, 23)),
      shape("back-gilt", disc(0, 0, 16)),
      shape(
        "back-gilt",
        "M-21-126A23 23 0 1 0 21-126A21.5 21.5 0 0 1-21-126ZM-21 126A23 23 0 1 1 21 126A21.5 21.5 0 0 0-21 126Z",
      ),
    ],
  },
};

/** The values of the option. */
export const BACKS = Object.keys(DESIGNS);

/** @type {(inset: number, attributes: string) => string} */
const panel = (inset, attributes) =>
  `<rect x="${inset}" y="${inset}" width="${250 - 2 * inset}" height="${350 - 2 * inset}" rx="${Math.max(19 - inset, 2)}" ${attributes}/>`;

/** Every back, for the shared sprite. */
export const backDefinitions = () =>
  Object.entries(DESIGNS)
    .map(
      ([name, { tile, ground, medallion }]) =>
        `<pattern id="deck-${name}-tile" class="deck-${name}" x="125" y="175" width="${tile[0]}"
          height="${tile[1]}" patternUnits="userSpaceOnUse">${ground}</pattern>
        <g id="deck-${name}" class="deck-${name}">
          ${panel(10, 'class="back-ground"')}
          ${panel(20, `class="back-wire" stroke-width="2" fill="url(#deck-${name}-tile)"`)}
          ${moved("translate(125 175)", ...medallion)}
        </g>`,
    )
    .join("");
