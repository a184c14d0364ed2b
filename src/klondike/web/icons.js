// Line icons, each one path on a 24 by 24 grid.

import { shape } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";

/** @type {Record<string, string>} */
const PATHS = {
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 8.5v7M8.5 12h7",
  restart: "M5 7.5A8 8 0 1 1 4 13M4.5 3v5h5",
  recycle: "M19 7.5A8 8 0 1 0 20 13M19.5 3v5h-5",
  blocked: `${RING}M5.7 5.7l12.6 12.6`,
  number: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  home: "M5 4h14M12 20V9M7 13.5l5-5 5 5",
  finish: "M6 21V4h13l-3 4.5 3 4.5H6",
  options:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM8 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  rules: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  keys: "M3 6h18v12H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14.5h8",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4.5 11.5h1v1h-1zM11.5 11.5h1v1h-1zM18.5 11.5h1v1h-1z",
  coach: "M2 9l10-5 10 5-10 5zM6 11.5V17c3 3 9 3 12 0v-5.5",
  deeper: "m9 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  previous: "M6 6v12M18 6v12l-9-6z",
  next: "M18 6v12M6 6v12l9-6z",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.2-1.5 2.2M12 17h.01`,
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7",
  today: "M4 6h16v14H4zM8 3.5V7M16 3.5V7M8.5 13.5l2.5 2.5 4.5-5",
  chart: "M4 20h16M7 16v-4M12 16V5M17 16V9",
};

/** @param {string} name a key of `PATHS`, or a feature's own path */
export function icon(name) {
  const svg = shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" });
  svg.append(shape("path", { d: PATHS[name] ?? name }));
  return svg;
}
