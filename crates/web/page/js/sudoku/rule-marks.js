// The marks of a puzzle's rules, drawn over its grid. One unit is one cell. Whatever covers the
// middle of a cell is faint, so that the digit shows through.

import { svg } from "../dom.js";
import { range } from "../words.js";
import { outline, wash } from "./outlines.js";
import { cellOf } from "./position.js";

/** @import { Position } from "./position.js" */
/** @import { Cage } from "./rules.js" */
/** @typedef {number[]} Point */

const CAGE_INSET = 0.09;
const CIRCLE_RADIUS = 0.39;

/** @param {Position} position */
export function ruleMarks(position) {
  const { rules, side } = position;
  const centre = (/** @type {string} */ name) => centreOf(cellOf(name, side), side);
  const line = (/** @type {string[]} */ names) => names.map(centre);
  const between = (/** @type {string[]} */ pair) => middleOf(line(pair));
  const { even = [], odd = [], thermos = [], arrows = [], pill_arrows = [] } = rules;
  const { white_dots = [], black_dots = [], differences = [], ratios = [], x = [], v = [] } = rules;
  return [
    ...(rules.windoku ? [windows(position)] : []),
    ...diagonals(position),
    ...line(even).map(([x, y]) =>
      svg("rect", { class: "even", x: x - 0.36, y: y - 0.36, width: 0.72, height: 0.72 }),
    ),
    ...line(odd).map(([cx, cy]) => svg("circle", { class: "odd", cx, cy, r: 0.38 })),
    ...thermos.map(line).map(thermometer),
    ...arrows.map(line).map(([circle, ...shaft]) => arrow([circle], shaft)),
    ...pill_arrows.map((pill) => arrow(line(pill.circle), line(pill.line))),
    ...cages(rules.cages ?? [], side),
    ...white_dots.map((pair) => dot("white", between(pair))),
    ...black_dots.map((pair) => dot("black", between(pair))),
    ...differences.map(({ cells, value }) => dot("white", between(cells), value)),
    ...ratios.map(({ cells, value }) => dot("black", between(cells), value)),
    ...x.map((pair) => label("letter", between(pair), "X", 0.34)),
    ...v.map((pair) => label("letter", between(pair), "V", 0.34)),
    ...(rules.given_candidates ?? []).flatMap((digits, cell) => {
      const [x, y] = centreOf(cell, side);
      const height = Math.min(0.22, 1.4 / digits.length);
      return digits ? [label("printed-marks", [x, y + 0.36], digits, height)] : [];
    }),
  ];
}

/**
 * @param {number} cell
 * @param {number} side
 */
function centreOf(cell, side) {
  return [(cell % side) + 0.5, Math.floor(cell / side) + 0.5];
}

/** @param {Point[]} points */
function middleOf([a, b]) {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * The top left corner of each whole grid on the board.
 * @param {Position} position
 */
function gridCorners({ side, size }) {
  const far = side - size;
  const outer = [0, far].flatMap((y) => [0, far].map((x) => [x, y]));
  return far ? [...outer, [far / 2, far / 2]] : [[0, 0]];
}

/** @param {Position} position */
function windows(position) {
  const box = Math.sqrt(position.size);
  const starts = range(box - 1).map((index) => 1 + index * (box + 1));
  const squares = gridCorners(position).flatMap(([left, top]) =>
    starts.flatMap((y) => starts.map((x) => `M${left + x} ${top + y}h${box}v${box}h${-box}z`)),
  );
  return svg("path", { class: "windows", d: squares.join("") });
}

/** @param {Position} position */
function diagonals(position) {
  const { rules, size } = position;
  const has = (/** @type {string} */ way) => rules.diagonals || rules.diagonal === way;
  return gridCorners(position)
    .flatMap(([x, y]) => [
      ...(has("falling") ? [`M${x} ${y}l${size} ${size}`] : []),
      ...(has("rising") ? [`M${x} ${y + size}l${size} ${-size}`] : []),
    ])
    .map((d) => svg("path", { class: "diagonal", d }));
}

/** @param {Point[]} points */
function thermometer(points) {
  const [cx, cy] = points[0];
  return svg(
    "g",
    { class: "thermometer" },
    svg("circle", { cx, cy, r: CIRCLE_RADIUS }),
    svg("polyline", { points: points.join(" ") }),
  );
}

/**
 * @param {Point[]} circle The cells of the sum.
 * @param {Point[]} shaft
 */
function arrow(circle, shaft) {
  const [xs, ys] = [0, 1].map((axis) => circle.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs) - CIRCLE_RADIUS, Math.min(...ys) - CIRCLE_RADIUS];
  const [width, height] = [
    Math.max(...xs) + CIRCLE_RADIUS - x,
    Math.max(...ys) + CIRCLE_RADIUS - y,
  ];
  const distance = (/** @type {Point} */ [x, y]) => Math.hypot(x - shaft[0][0], y - shaft[0][1]);
  const points = [circle.toSorted((a, b) => distance(a) - distance(b))[0], ...shaft];
  const [before, tip] = points.slice(-2);
  const step = (/** @type {Point} */ [x, y], /** @type {number} */ angle, length = 0.22) => [
    x + length * Math.cos(angle),
    y + length * Math.sin(angle),
  ];
  const start = step(points[0], bearing(points[0], points[1]), CIRCLE_RADIUS);
  const barbs = [-0.6, 0.6].map((spread) => step(tip, bearing(tip, before) + spread));
  return svg(
    "g",
    { class: "arrow" },
    svg("rect", { x, y, width, height, rx: CIRCLE_RADIUS }),
    svg("path", { d: `M${[start, ...shaft].join("L")}M${barbs[0]}L${tip}L${barbs[1]}` }),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function bearing(from, to) {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

/**
 * A cage that overlaps earlier ones is drawn further in, and sums that share a cell stand in a row.
 * @param {Cage[]} all
 * @param {number} side
 */
function cages(all, side) {
  const depths = range(side * side).fill(0);
  const sums = range(side * side).fill(0);
  const drawn = all.map(({ sum, cells: names }) => {
    const cells = names.map((name) => cellOf(name, side));
    const depth = Math.max(...cells.map((cell) => depths[cell]));
    for (const cell of cells) depths[cell] = depth + 1;
    const d = outline(cells, side, CAGE_INSET + 0.05 * Math.min(depth, 3));
    const first = Math.min(...cells);
    const [x, y] = centreOf(first, side);
    const place = sum ? [x - 0.46 + 0.38 * sums[first]++, y - 0.32] : undefined;
    return [
      svg("path", { class: "cage", d }),
      ...(depth ? [svg("path", { class: "windows", d: wash(cells, side) })] : []),
      ...(place ? [label("cage-sum", place, String(sum), 0.27)] : []),
    ];
  });
  // No later cage's line may cross a sum.
  const isSum = (/** @type {SVGElement} */ mark) => Number(mark.tagName === "text");
  return drawn.flat().sort((a, b) => isSum(a) - isSum(b));
}

/**
 * @param {"white" | "black"} colour
 * @param {Point} point
 * @param {number} [value]
 */
function dot(colour, [cx, cy], value) {
  return svg(
    "g",
    { class: `dot ${colour}` },
    svg("circle", { cx, cy, r: value ? 0.16 : 0.11 }),
    value !== undefined && svg("text", { x: cx, y: cy, "font-size": 0.24 }, String(value)),
  );
}

/**
 * @param {string} kind
 * @param {Point} point
 * @param {string} text
 * @param {number} height
 */
function label(kind, [x, y], text, height) {
  return svg("text", { class: `haloed ${kind}`, x, y, "font-size": height }, text);
}
