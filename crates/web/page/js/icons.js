// Line icons on a 24-unit square.

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  more: "M4.5 12a.7.7 0 1 0 0-.01M11.3 12a.7.7 0 1 0 0-.01M18.1 12a.7.7 0 1 0 0-.01",
  camera:
    "M3 9a2 2 0 0 1 2-2h2.5L9 4.5h6L16.5 7H19a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zM8.5 13a3.5 3.5 0 1 0 0-.01",
  photo:
    "M3 6a2 2 0 0 1 2-2h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zM3 17l5.5-6 5 5.5L16 14l5 4.5M15 8.5a1 1 0 1 0 0-.01",
  grid: "M4 6a2 2 0 0 1 2-2h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2zM9.3 4v16M14.7 4v16M4 9.3h16M4 14.7h16",
  piece:
    "M4 7.5h4.5c-1.7-5.5 5.7-5.5 4 0H17V12c5.5-1.7 5.5 5.7 0 4v4.5h-4.5c1.7-5-5.7-5-4 0H4V16c5 1.7 5-5.7 0-4z",
  torn: "M10.5 4H4v16h5l1.5-4-2-3.5 2.5-4zM14.5 4H20v16h-7l1.5-4-2-3.5 2.5-4z",
  keyboard:
    "M2.5 8a2 2 0 0 1 2-2h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2zM7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01M8 14h8",
  sparkle: "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5zM12 6.5v13",
  curve: "M4 4v16h16M7 16c4 0 3-9 7-9h6",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4",
  erase: "M9 5h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  pencil: "M4 20l1-4.5L16 4.5a2.1 2.1 0 0 1 3.5 3.5l-11 11zM14 6.5l3.5 3.5",
  check: "M5 12.5l4.5 4.5L19 7.5",
  checked: "M3 12a9 9 0 1 0 0-.01M8 12.3l2.8 2.8L16 9.5",
  bulb: "M9.5 20.5h5M9 17c0-3-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 4.5-3 7.5z",
  steps: "M3 19h5v-4.7h4.7V9.7h4.6V5H21",
  flag: "M5 21V4M5 5c5-3 8 3 14 0v9c-6 3-9-3-14 0",
  warning: "M12 4L2.5 20h19zM12 10.5v4M12 17.2h.01",
  help: "M3 12a9 9 0 1 0 0-.01M9.5 9.7a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1.9-1.1 1.7M12 16.7h.01",
  corners: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  link: "M10 14l4-4M8.5 11.5l-2.7 2.7a3 3 0 0 0 4 4l2.7-2.7M15.5 12.5l2.7-2.7a3 3 0 0 0-4-4l-2.7 2.7",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  trash: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13M10 11v5.5M14 11v5.5",
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14M15.5 5v14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  turn: "M19.5 12a7.5 7.5 0 1 1-2.4-5.5l2.4 2.3M19.5 4v4.8h-4.8",
  mirror: "M12 3v18M8.5 7L3 17h5.5zM15.5 7L21 17h-5.5z",
  choices: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 17l2.3 2.3L20.5 14",
  apart: "M3 12a9 9 0 1 0 0-.01M5.7 5.7l12.6 12.6",
  up: "M12 20V4M6 10l6-6 6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
