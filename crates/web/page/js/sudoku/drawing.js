// The lines of a grid, and a step of reasoning drawn over it. One unit is one cell.

import { svg } from "../dom.js";
import { range } from "../words.js";
import { outline, wash } from "./outlines.js";
import { filled, placementOf, regionsOf, symbolOf } from "./position.js";
import { ruleMarks } from "./rule-marks.js";

/** @import { Marks, Step } from "./board.js" */
/** @import { Position } from "./position.js" */

/** @param {Position} position */
export function gridLines(position) {
  const { side } = position;
  const regions = regionsOf(position);
  let [thin, thick] = ["", ""];
  const edge = (/** @type {string} */ a, /** @type {string} */ b, /** @type {string} */ path) => {
    if (a !== b) thick += path;
    else if (a) thin += path;
  };
  regions.forEach((region, cell) => {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (x) edge(region, regions[cell - 1], `M${x} ${y}v1`);
    if (y) edge(region, regions[cell - side], `M${x} ${y}h1`);
  });
  const gaps = range(regions.length).filter((cell) => !regions[cell]);
  return [
    svg("path", { class: "gaps", d: wash(gaps, side) }),
    svg("path", { class: "thin-lines", d: thin }),
    svg("path", { class: position.rules.regions ? "box-lines walls" : "box-lines", d: thick }),
  ];
}

/**
 * A small picture of a position.
 * @param {Position} position
 */
export function miniature(position) {
  const { side } = position;
  const digit = (/** @type {number} */ value, /** @type {number} */ cell) =>
    value > 0 &&
    svg(
      "text",
      { x: (cell % side) + 0.5, y: Math.floor(cell / side) + 0.5, "font-size": 0.7 },
      symbolOf(value, position),
    );
  return svg(
    "svg",
    { class: "miniature", viewBox: `0 0 ${side} ${side}`, "aria-hidden": true },
    gridLines(position),
    ruleMarks(position),
    filled(position).map(digit),
  );
}

/**
 * The part of a cell that pencil marks fill. A cage's line and sum need room around them.
 * @param {Position} position
 */
export function noteFrame({ rules }) {
  return rules.cages
    ? { left: 0.14, top: 0.27, width: 0.72, height: 0.63 }
    : { left: 0.05, top: 0.05, width: 0.9, height: rules.given_candidates ? 0.7 : 0.9 };
}

/**
 * Where in the grid a pencil mark stands, and how much room it has.
 * @param {Position} position
 * @param {{ cell: number, digit: number }} placement
 */
export function notePlace(position, { cell, digit }) {
  const { size, side } = position;
  const { left, top, width, height } = noteFrame(position);
  const across = Math.ceil(Math.sqrt(size));
  const down = Math.ceil(size / across);
  return {
    x: (cell % side) + left + (width * (((digit - 1) % across) + 0.5)) / across,
    y: Math.floor(cell / side) + top + (height * (Math.floor((digit - 1) / across) + 0.5)) / down,
    radius: (0.55 * height) / across,
  };
}

/**
 * @param {Position} position
 * @param {Marks} marks
 */
export function stepDrawing(position, { areas = [], step, candidates }) {
  return [
    ...areas.flatMap((cells) => [
      svg("path", { class: "area-wash", d: wash(cells, position.side) }),
      svg("path", { class: "area", d: outline(cells, position.side, 0.03) }),
    ]),
    ...(step ? reasoning(position, step, Boolean(candidates)) : []),
  ];
}

/**
 * Rings what the step rests on, strikes what it removes, and writes what it places.
 * @param {Position} position
 * @param {Step} step
 * @param {boolean} showsCandidates
 */
function reasoning(position, step, showsCandidates) {
  const at = (/** @type {string} */ name) => notePlace(position, placementOf(name, position));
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
    ...(showsCandidates ? step.candidates.map(ring) : []),
    ...(showsCandidates ? [...step.eliminate, ...step.relies_on].map(strike) : []),
    ...step.place.map((name) => placed(position, placementOf(name, position))),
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
  const start = `${from.x + dx * from.radius} ${from.y + dy * from.radius}`;
  const d = `M${start}Q${middle} ${to.x - dx * to.radius} ${to.y - dy * to.radius}`;
  return svg("path", { class: strong ? "link" : "link weak", d });
}

/**
 * @param {Position} position
 * @param {{ cell: number, digit: number }} placement
 */
function placed(position, { cell, digit }) {
  const { side } = position;
  return svg(
    "g",
    {
      class: "placed",
      transform: `translate(${(cell % side) + 0.5} ${Math.floor(cell / side) + 0.5})`,
    },
    svg("rect", { x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: 0.16 }),
    svg("text", { "font-size": 0.6 }, symbolOf(digit, position)),
  );
}
