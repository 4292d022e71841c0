// The grid on screen. Every state has a shape, a weight or a badge as well as a colour.

import { classes, h, svg } from "../dom.js";
import { range } from "../words.js";
import { gridLines, stepDrawing } from "./drawing.js";
import { arePeers, clashes, filled, spokenName, symbolOf } from "./position.js";

/** @import { Position } from "./position.js" */

/**
 * What the coach lays over a position.
 * @typedef {object} Marks
 * @property {number[]} [answers] Digits for the cells that the player has not filled, or has filled
 *   wrongly.
 * @property {number[][]} [candidates] Shown in place of the player's pencil marks.
 * @property {number[]} [mistakes]
 * @property {number[]} [suspects] Cells to look at.
 * @property {number[]} [focus] Cells that a step rests on.
 * @property {string[]} [houses] Such as `box 5`.
 * @property {Step} [step] Drawn in full.
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {number} rating
 * @property {string} text
 * @property {string[]} place
 * @property {string[]} eliminate
 * @property {string[]} houses
 * @property {string[]} cells
 * @property {string[]} candidates
 * @property {{ from: string, to: string, strong: boolean }[]} links
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #drawing = svg("g");

  /**
   * @param {Position} position Gives the shape, which never changes.
   * @param {(cell: number) => void} select
   */
  constructor(position, select) {
    const { size } = position;
    this.size = size;
    this.cells = range(size * size).map((cell) =>
      h("div", { role: "gridcell", onclick: () => select(cell), onfocus: () => select(cell) }),
    );
    const rows = range(size).map((row) =>
      h("div", { role: "row" }, this.cells.slice(row * size, (row + 1) * size)),
    );
    this.element = h(
      "div",
      { class: "board" },
      h("div", { role: "grid", "aria-label": "Sudoku" }, rows),
      svg(
        "svg",
        { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
        gridLines(position),
        this.#drawing,
      ),
    );
    this.element.style.setProperty("--size", String(size));
    this.element.style.setProperty("--across", String(Math.ceil(Math.sqrt(size))));
  }

  /**
   * Moves the focus as an arrow key asks, and says whether it was one.
   * @param {string} key
   * @param {number | undefined} from
   */
  move(key, from) {
    if (!Object.hasOwn(ARROWS, key)) return false;
    const wrap = (/** @type {number} */ line) => (line + this.size) % this.size;
    const [down, right] = ARROWS[key];
    const to =
      from === undefined
        ? 0
        : wrap(Math.floor(from / this.size) + down) * this.size + wrap((from % this.size) + right);
    this.cells[to].focus();
    return true;
  }

  /**
   * @param {Position} position
   * @param {number | undefined} selected
   * @param {Marks} marks
   */
  show(position, selected, marks) {
    const clashing = marks.answers ? [] : clashes(position);
    const digits = filled(position).map((digit, cell) => marks.answers?.[cell] || digit);
    this.cells.forEach((element, cell) => {
      const digit = digits[cell];
      const states = {
        given: position.givens[cell],
        "your digit": digit && digit === position.entries[cell],
        answer: digit && digit !== position.givens[cell] && digit !== position.entries[cell],
        mistake: marks.mistakes?.includes(cell),
        clash: clashing.includes(cell),
        doubtful: position.doubts.includes(cell) || marks.suspects?.includes(cell),
      };
      const notes = digit ? [] : (marks.candidates ?? position.notes)[cell];
      const { "your digit": entry, ...looks } = states;
      const calm = selected !== undefined && !marks.houses;
      element.className = classes({
        ...looks,
        entry,
        peer: calm && arePeers(position, cell, selected),
        twin: calm && digit && digit === digits[selected],
        focus: marks.focus?.includes(cell),
      });
      element.tabIndex = cell === (selected ?? 0) ? 0 : -1;
      element.ariaSelected = String(cell === selected);
      element.ariaLabel = `${spokenName(cell, this.size)}: ${describe(digit, notes, states)}`;
      const struck = states.mistake && states.answer ? position.entries[cell] : 0;
      this.#write(element, digit, notes, struck);
    });
    this.#drawing.replaceChildren(...stepDrawing(position, marks));
  }

  /**
   * Leaves an unchanged cell alone: a tap is lost if its target is replaced between down and up.
   * @param {HTMLElement} element
   * @param {number} digit
   * @param {number[]} notes
   * @param {number} struck The player's wrong digit, shown beside the right one.
   */
  #write(element, digit, notes, struck) {
    const content = [digit, struck, ...notes].join();
    if (element.dataset.content === content) return;
    element.dataset.content = content;
    const slot = (/** @type {number} */ index) =>
      h("i", {}, notes.includes(index + 1) && symbolOf(index + 1));
    element.replaceChildren(
      notes.length ? h("span", { class: "notes" }, range(this.size).map(slot)) : symbolOf(digit),
      struck ? h("s", {}, symbolOf(struck)) : "",
    );
  }
}

/**
 * @param {number} digit
 * @param {number[]} notes
 * @param {Record<string, unknown>} states
 */
function describe(digit, notes, states) {
  const content = notes.length
    ? `notes ${notes.map(symbolOf).join(" ")}`
    : symbolOf(digit) || "empty";
  return [content, ...Object.keys(states).filter((state) => states[state])].join(", ");
}
