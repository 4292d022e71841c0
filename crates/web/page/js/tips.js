// How to photograph puzzles, in three drawings.

import { h, svg } from "./dom.js";
import { sheet } from "./sheets.js";
import { range } from "./words.js";

/** A piece 20 units across, about its centre. */
export const PIECE = "M-10-10h7c-3-8 9-8 6 0h7v7c8-3 8 9 0 6v7h-7c3-8-9-8-6 0h-7v-7c8 3 8-9 0-6z";

/** @param {number[]} placing x, y, degrees and scale. */
function piece([x, y, degrees, scale = 0.8]) {
  return svg("path", {
    class: "tip-piece",
    d: PIECE,
    transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})`,
  });
}

const table = () => svg("rect", { class: "tip-table", width: 100, height: 80, rx: 10 });

function spreadOut() {
  const spots = [
    [20, 23, 10],
    [50, 21, 100],
    [80, 24, 200],
    [20, 57, 290],
    [50, 58, 40],
    [80, 57, 160],
  ];
  return [table(), ...spots.map(piece)];
}

function fromAbove() {
  return [
    svg("rect", { class: "tip-sky", width: 100, height: 80, rx: 10 }),
    svg("path", { class: "tip-beam", d: "M50 18L12 64h76z" }),
    svg("rect", { class: "tip-phone", x: 32, y: 11, width: 36, height: 6, rx: 3 }),
    svg("rect", { class: "tip-table", x: 8, y: 64, width: 84, height: 6, rx: 2 }),
    ...range(4).map((n) =>
      svg("rect", { class: "tip-piece", x: 21 + 16 * n, y: 60, width: 10, height: 4, rx: 1 }),
    ),
  ];
}

function inBatches() {
  const frame = (/** @type {number} */ x) =>
    svg("rect", { class: "tip-frame", x, y: 9, width: 38, height: 62, rx: 4 });
  const spots = [19, 37, 63, 81].flatMap((x) => [21, 40, 59].map((y) => [x, y, x * y, 0.45]));
  return [table(), frame(9), frame(53), ...spots.map(piece)];
}

function tornApart() {
  const outlines = [
    "M12 12l32-2-4 9 5 8-5 9-26 1z",
    "M57 11l31 3-2 25-29-4 5-8-5-8z",
    "M16 47l26 1 5 7-5 7 3 8-31-1z",
    "M59 46l29 1-2 23-26-1-3-8 5-7z",
  ];
  return [table(), ...outlines.map((d) => svg("path", { class: "tip-piece", d }))];
}

function overlapping() {
  const frame = (/** @type {number[]} */ [x, y]) =>
    svg("rect", { class: "tip-frame", x, y, width: 50, height: 52, rx: 4 });
  const map = svg("path", { class: "tip-piece", d: "M18 28l20-6 22 8 22-6v28l-22 6-22-8-20 6z" });
  return [table(), map, frame([9, 11]), frame([41, 17])];
}

/** @type {[() => SVGElement[], string, string][]} */
const TIPS = [
  [
    spreadOut,
    "Spread them out",
    "Face up and not touching, on a plain colour that the puzzle lacks. Joined pieces stay joined.",
  ],
  [fromAbove, "Shoot from above", "Hold the phone level, in soft light. No flash, no zoom."],
  [
    inBatches,
    "Big puzzle? Take several",
    "Keep the same height, and have each piece in just one photo.",
  ],
];

/** @type {typeof TIPS} */
export const MENDING_TIPS = [
  [
    tornApart,
    "Torn or shredded paper",
    "Flat, face up and not touching, on a plain ground of another colour. Scan strips if you can.",
  ],
  TIPS[1],
  [
    overlapping,
    "A map or a poster",
    "Let each picture share about a third with the next. Their order and turn do not matter.",
  ],
];

export function tipList(tips = TIPS) {
  const item = (/** @type {(typeof TIPS)[0]} */ [drawing, title, text]) =>
    h(
      "li",
      {},
      svg("svg", { viewBox: "0 0 100 80", "aria-hidden": true }, drawing()),
      h("div", {}, h("strong", {}, title), h("p", {}, text)),
    );
  return h("ol", { class: "tips" }, tips.map(item));
}

export function showMendingTips() {
  sheet("Photographing things to mend", tipList(MENDING_TIPS));
}

export function showTips() {
  const sudoku =
    "For a Sudoku, get the whole grid in the frame and in focus. Any way round will do.";
  sheet("Photographing pieces", tipList(), h("p", { class: "quiet" }, sudoku));
}
