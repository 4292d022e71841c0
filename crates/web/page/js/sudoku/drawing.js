// The lines of a grid, and a step of reasoning drawn over it. One unit is one cell.

import { svg } from "../dom.js";
import { range } from "../words.js";
import { filled, placementOf, symbolOf } from "./position.js";

/** @import { Marks, Step } from "./board.js" */
/** @import { Position } from "./position.js" */

/** @param {Position} position */
export function gridLines({ size, boxes }) {
  const inner = range(size).slice(1);
  const path = (/** @type {number[]} */ [rows, columns]) =>
    inner
      .map(
        (line) =>
          (line % rows ? "" : `M0 ${line}H${size}`) + (line % columns ? "" : `M${line} 0V${size}`),
      )
      .join("");
  return [
    svg("path", { class: "thin-lines", d: path([1, 1]) }),
    svg("path", { class: "box-lines", d: path(boxes) }),
  ];
}

/**
 * A small picture of a position.
 * @param {Position} position
 */
export function miniature(position) {
  const { size } = position;
  const digit = (/** @type {number} */ value, /** @type {number} */ cell) =>
    value > 0 &&
    svg(
      "text",
      { x: (cell % size) + 0.5, y: Math.floor(cell / size) + 0.5, "font-size": 0.7 },
      symbolOf(value),
    );
  return svg(
    "svg",
    { class: "miniature", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
    gridLines(position),
    filled(position).map(digit),
  );
}

/**
 * Where in the grid a pencil mark stands, and how much room it has.
 * @param {number} size
 * @param {{ cell: number, digit: number }} placement
 */
export function notePlace(size, { cell, digit }) {
  const across = Math.ceil(Math.sqrt(size));
  const down = Math.ceil(size / across);
  const along = (/** @type {number} */ index, /** @type {number} */ count) =>
    0.05 + (0.9 * (index + 0.5)) / count;
  return {
    x: (cell % size) + along((digit - 1) % across, across),
    y: Math.floor(cell / size) + along(Math.floor((digit - 1) / across), down),
    radius: 0.5 / across,
  };
}

/**
 * @param {Position} position
 * @param {Marks} marks
 */
export function stepDrawing(position, { houses = [], step, candidates }) {
  return [
    ...houses.map((house) => houseOutline(position, house)),
    ...(step ? reasoning(position.size, step, Boolean(candidates)) : []),
  ];
}

/**
 * @param {Position} position
 * @param {string} house
 */
function houseOutline({ size, boxes: [rows, columns] }, house) {
  const [kind, number] = house.split(" ");
  const index = Number(number) - 1;
  const box = [(index % rows) * columns, Math.floor(index / rows) * rows, columns, rows];
  const [x, y, width, height] =
    { row: [0, index, size, 1], column: [index, 0, 1, size] }[kind] ?? box;
  return svg("rect", {
    class: "house",
    x: x + 0.03,
    y: y + 0.03,
    width: width - 0.06,
    height: height - 0.06,
    rx: 0.12,
  });
}

/**
 * Rings what the step rests on, strikes what it removes, and writes what it places.
 * @param {number} size
 * @param {Step} step
 * @param {boolean} showsCandidates
 */
function reasoning(size, step, showsCandidates) {
  const at = (/** @type {string} */ name) => notePlace(size, placementOf(name, size));
  const ring = (/** @type {string} */ name) =>
    svg("circle", { class: "premise", cx: at(name).x, cy: at(name).y, r: at(name).radius });
  const strike = (/** @type {string} */ name) => {
    const { x, y, radius: r } = at(name);
    return svg("path", {
      class: "strike",
      d: `M${x - r * 0.8} ${y + r * 0.8}L${x + r * 0.8} ${y - r * 0.8}`,
    });
  };
  return [
    ...step.links.map(({ from, to, strong }) => linkLine(at(from), at(to), strong)),
    ...(showsCandidates ? [...step.candidates.map(ring), ...step.eliminate.map(strike)] : []),
    ...step.place.map((name) => placed(size, placementOf(name, size))),
  ];
}

/**
 * A bow, so that links along one row do not hide each other or the marks between their ends.
 * @param {ReturnType<typeof notePlace>} from
 * @param {ReturnType<typeof notePlace>} to
 * @param {boolean} strong
 */
function linkLine(from, to, strong) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const bow = Math.min(0.4, length / 6);
  const middle = `${(from.x + to.x) / 2 - dy * bow} ${(from.y + to.y) / 2 + dx * bow}`;
  const d = `M${from.x + dx * from.radius} ${from.y + dy * from.radius}Q${middle} ${to.x - dx * to.radius} ${to.y - dy * to.radius}`;
  return svg("path", { class: strong ? "link" : "link weak", d });
}

/**
 * @param {number} size
 * @param {{ cell: number, digit: number }} placement
 */
function placed(size, { cell, digit }) {
  return svg(
    "g",
    {
      class: "placed",
      transform: `translate(${(cell % size) + 0.5} ${Math.floor(cell / size) + 0.5})`,
    },
    svg("rect", { x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: 0.16 }),
    svg("text", { "font-size": 0.6 }, symbolOf(digit)),
  );
}
