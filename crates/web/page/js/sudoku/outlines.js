// SVG paths around any set of cells. One unit is one cell.

/** Right, down, left and up, as steps of x and y. */
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * The cells as one shape to fill.
 * @param {number[]} cells
 * @param {number} side
 */
export function wash(cells, side) {
  return cells.map((cell) => `M${cell % side} ${Math.floor(cell / side)}h1v1h-1z`).join("");
}

/**
 * The cells' border, drawn `inset` inside it.
 * @param {number[]} cells
 * @param {number} side
 * @param {number} inset
 */
export function outline(cells, side, inset) {
  const members = new Set(cells);
  const has = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && x < side && members.has(y * side + x);
  const borders = (/** @type {number} */ x, /** @type {number} */ y) =>
    WAYS.filter(([outX, outY]) => !has(x + outX, y + outY)).map(([outX, outY]) => {
      const end = (/** @type {number} */ sign) => {
        const [alongX, alongY] = [-outY * sign, outX * sign];
        // Short of an outer corner, past an inner one, and up to the next cell on a straight run.
        const isInnerCorner = has(x + alongX + outX, y + alongY + outY);
        const reach = 0.5 + (has(x + alongX, y + alongY) ? Number(isInnerCorner) * inset : -inset);
        const out = 0.5 - inset;
        return `${x + 0.5 + outX * out + alongX * reach} ${y + 0.5 + outY * out + alongY * reach}`;
      };
      return `M${end(-1)}L${end(1)}`;
    });
  return cells.flatMap((cell) => borders(cell % side, Math.floor(cell / side))).join("");
}
