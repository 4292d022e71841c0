// Outlines, numbers and highlights, drawn over a picture in a viewer.

/** @typedef {{ centre: number[], outline: number[][] }} Shape */

export const [INK, WHITE, GLOW, PAPER] = ["#15171c", "#ffffff", "#ffd21f", "#f4f2ed"];
/** Numbers are drawn once a piece is this many CSS pixels across. */
export const NUMBERED_FROM = 18;
/** In CSS pixels. */
const BADGE_HEIGHT = 16;

/**
 * The shape under a point, or else one near it: fingers are blunt.
 * @template {Shape} Kind
 * @param {Kind[]} shapes
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
export function shapeAt(shapes, x, y, side) {
  const distance = (/** @type {Shape} */ { centre }) => Math.hypot(centre[0] - x, centre[1] - y);
  const nearest = [...shapes].sort((a, b) => distance(a) - distance(b));
  const context = document.createElement("canvas").getContext("2d");
  return (
    nearest.find((shape) => context?.isPointInPath(pathOf(shape), x, y)) ??
    nearest.find((shape) => distance(shape) < side)
  );
}

/** @type {WeakMap<number[][], Path2D>} */
const paths = new WeakMap();

/** @param {Shape} shape */
export function pathOf({ outline: points }) {
  const path = paths.get(points) ?? new Path2D(`M${points.join("L")}z`);
  paths.set(points, path);
  return path;
}

/**
 * A light line with dark edges, which shows on any table.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {number} width
 * @param {string} colour
 */
export function stroke(context, path, width, colour) {
  Object.assign(context, {
    lineJoin: "round",
    lineCap: "round",
    strokeStyle: INK,
    lineWidth: 1.7 * width,
  }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 * @param {number} width
 * @param {string} colour
 */
export function outline(context, shape, width, colour) {
  stroke(context, pathOf(shape), width, colour);
}

/**
 * Dims all but one piece, or one clump.
 * @param {CanvasRenderingContext2D} context
 * @param {Shape[]} shapes
 * @param {{ width: number, height: number }} picture
 * @param {number} scale
 */
export function spotlight(context, shapes, { width, height }, scale) {
  const around = new Path2D();
  shapes.forEach((shape) => around.addPath(pathOf(shape)));
  around.rect(0, 0, width, height);
  context.fillStyle = "rgb(0 0 0 / 42%)";
  context.fill(around, "evenodd");
  shapes.forEach((shape) => outline(context, shape, 2 / scale, GLOW));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number[]} centre
 * @param {number} scale
 * @param {boolean} warns
 */
export function badge(context, text, [x, y], scale, warns) {
  const width = badgeWidth(text);
  context.save();
  context.transform(1 / scale, 0, 0, 1 / scale, x, y);
  context.fillStyle = warns ? GLOW : INK;
  context.beginPath();
  context.roundRect(-width / 2, -BADGE_HEIGHT / 2, width, BADGE_HEIGHT, BADGE_HEIGHT / 2);
  context.fill();
  Object.assign(context, {
    fillStyle: warns ? INK : WHITE,
    font: "600 11px system-ui",
    textAlign: "center",
    textBaseline: "middle",
  });
  context.fillText(text, 0, 0.5);
  context.restore();
}

/** In CSS pixels. @param {string} text */
function badgeWidth(text) {
  return 9 + 7 * text.length;
}

/**
 * Draws each badge that would cover none before it.
 * @param {CanvasRenderingContext2D} context
 * @param {{ text: string, centre: number[], warns: boolean }[]} labels
 * @param {number} scale
 */
export function badges(context, labels, scale) {
  /** @type {typeof labels} */
  const drawn = [];
  for (const label of labels) {
    const isCovered = (/** @type {typeof label} */ { text, centre: [x, y] }) =>
      Math.abs(y - label.centre[1]) * scale < BADGE_HEIGHT &&
      Math.abs(x - label.centre[0]) * scale < (badgeWidth(text) + badgeWidth(label.text)) / 2;
    if (drawn.some(isCovered)) continue;
    drawn.push(label);
    badge(context, label.text, label.centre, scale, label.warns);
  }
}
