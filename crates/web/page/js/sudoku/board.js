// The grid on screen. Every state has a shape, a weight or a badge as well as a colour.

import { REPEATS } from "../controls.js";
import { classes, h, svg } from "../dom.js";
import { range } from "../words.js";
import { gridLines, noteFrame, stepDrawing } from "./drawing.js";
import { cellName, filled, GAP, spokenName, symbolOf } from "./position.js";
import { ruleMarks } from "./rule-marks.js";

/** @import { Position } from "./position.js" */
/** @import { Session } from "./session.js" */

/**
 * What the coach lays over a position.
 * @typedef {object} Marks
 * @property {number[]} [answers] Digits for the cells that the player has not filled, or has filled
 *   wrongly.
 * @property {number[][]} [candidates] Shown in place of the player's pencil marks.
 * @property {number[]} [mistakes]
 * @property {number[]} [suspects] Cells to look at.
 * @property {number[]} [focus] Cells that a step rests on.
 * @property {number[][]} [areas] Rows, boxes and the like, as their cells.
 * @property {Step} [step] Drawn in full.
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {number} rating
 * @property {string} text
 * @property {string[]} place
 * @property {string[]} eliminate
 * @property {string[]} rules_out The candidates that go because of what it places.
 * @property {string[]} relies_on Candidates that earlier steps had to remove.
 * @property {boolean} needs_candidates
 * @property {{ name: string, cells: string[] }[]} areas
 * @property {string[]} cells
 * @property {string[]} candidates
 * @property {{ from: string, to: string, strong: boolean }[]} links
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #lines = svg("g");
  #drawing = svg("g");
  /** @type {Position | undefined} */ #shown;

  /**
   * @param {Session} session Its position gives the number of cells, which never changes.
   */
  constructor(session) {
    const { side, size, rules } = session.position;
    this.session = session;
    this.side = side;
    this.cells = range(side * side).map((cell) =>
      h("div", {
        role: "gridcell",
        onclick: () => session.touch(cell),
        // A pointer's choice comes with its click, which may yet turn out to be a stray one.
        onfocus: (event) => event.target.matches(":focus-visible") && session.select(cell),
      }),
    );
    const rows = range(side).map((row) =>
      h("div", { role: "row" }, this.cells.slice(row * side, (row + 1) * side)),
    );
    const numbers = range(side).map((line) => line + 1);
    const { sandwich } = rules;
    const sums = sandwich && [
      ruler("across sums", "Sandwich sums of the columns", sandwich.cols),
      ruler("down sums", "Sandwich sums of the rows", sandwich.rows),
    ];
    const picture = { viewBox: `0 0 ${side} ${side}`, "aria-hidden": true };
    this.element = h(
      "div",
      { class: sandwich ? "ruled with-sums" : "ruled" },
      ruler("across", "", numbers),
      ruler("down", "", numbers),
      sums,
      h(
        "div",
        { class: "board", ...REPEATS },
        h("div", { role: "grid", "aria-label": "Sudoku" }, rows),
        svg("svg", picture, this.#lines, this.#drawing),
      ),
    );
    this.element.style.setProperty("--side", String(side));
    this.element.style.setProperty("--across", String(Math.ceil(Math.sqrt(size))));
  }

  /**
   * Moves the focus as an arrow key asks, and gives the cell that it came to.
   * @param {string} key
   * @param {number | undefined} from
   */
  move(key, from) {
    const wrap = (/** @type {number} */ line) => (line + this.side) % this.side;
    const [down, right] = ARROWS[key];
    const next = (/** @type {number} */ cell) =>
      wrap(Math.floor(cell / this.side) + down) * this.side + wrap((cell % this.side) + right);
    let to = from === undefined ? 0 : next(from);
    while (this.session.position.givens[to] === GAP) to = next(to);
    this.cells[to].focus();
    return to;
  }

  /** @param {Marks} marks */
  show(marks) {
    const { session } = this;
    const { position, selected, facts, editing } = session;
    // Once the wrong digits are known, the right ones that they clash with need no mark.
    const clashing = marks.answers || marks.mistakes ? [] : facts.clashes;
    const doubts = marks.suspects ?? (editing ? position.doubts : []);
    const calm = selected !== undefined && !marks.areas;
    const peers = new Set(calm ? session.peersOf(selected) : []);
    const digits = filled(position).map((digit, cell) => marks.answers?.[cell] || digit);
    this.cells.forEach((element, cell) => {
      const digit = digits[cell];
      if (digit === GAP) {
        Object.assign(element, { className: "gap", ariaLabel: "No cell" });
        return;
      }
      const states = {
        given: position.givens[cell],
        "your digit": digit && digit === position.entries[cell],
        answer: digit && digit !== position.givens[cell] && digit !== position.entries[cell],
        mistake: marks.mistakes?.includes(cell),
        clash: clashing.includes(cell),
        doubtful: doubts.includes(cell),
      };
      const notes = digit ? [] : (marks.candidates ?? position.notes)[cell];
      const { "your digit": entry, ...looks } = states;
      element.className = classes({
        ...looks,
        entry,
        peer: peers.has(cell),
        twin: calm && digit && digit === digits[selected],
        focus: marks.focus?.includes(cell),
      });
      element.tabIndex = cell === (selected ?? 0) ? 0 : -1;
      element.ariaSelected = String(cell === selected);
      const words = [...describe(position, digit, notes, states), ...cageWords(position, cell)];
      element.ariaLabel = `${spokenName(cell, this.side)}: ${words.join(", ")}`;
      const struck = states.mistake && states.answer ? position.entries[cell] : 0;
      this.#write(element, digit, notes, struck);
    });
    if (this.#shown?.rules !== position.rules || this.#shown.boxes !== position.boxes) {
      this.#lines.replaceChildren(...gridLines(position), ...ruleMarks(position));
      for (const [name, share] of Object.entries(noteFrame(position)))
        this.element.style.setProperty(`--notes-${name}`, String(share));
    }
    this.#shown = position;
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
    const { position } = this.session;
    const slot = (/** @type {number} */ index) =>
      h("i", {}, notes.includes(index + 1) && `${symbolOf(index + 1, position)} `);
    element.replaceChildren(
      notes.length
        ? h("span", { class: "notes" }, range(position.size).map(slot))
        : symbolOf(digit, position),
      struck ? h("s", {}, symbolOf(struck, position)) : "",
    );
  }
}

/**
 * Numbers along a side of the board.
 * @param {string} kind
 * @param {string} label For screen readers, which otherwise skip it.
 * @param {(number | null)[]} [numbers]
 */
function ruler(kind, label, numbers = []) {
  const spoken = `${label}: ${numbers.map((number) => number ?? "none").join(", ")}`;
  return h(
    "div",
    {
      class: `ruler ${kind}`,
      ...(label ? { role: "img", "aria-label": spoken } : { "aria-hidden": true }),
    },
    numbers.map((number) => h("span", {}, String(number ?? ""))),
  );
}

/**
 * @param {Position} position
 * @param {number} digit
 * @param {number[]} notes
 * @param {Record<string, unknown>} states
 */
function describe(position, digit, notes, states) {
  const content = notes.length
    ? `notes ${notes.map((note) => symbolOf(note, position)).join(" ")}`
    : symbolOf(digit, position) || "empty";
  return [content, ...Object.keys(states).filter((state) => states[state])];
}

/**
 * @param {Position} position
 * @param {number} cell
 */
function cageWords({ rules, side }, cell) {
  const name = cellName(cell, side);
  return (rules.cages ?? [])
    .filter(({ cells }) => cells.includes(name))
    .map(({ sum, cells }) => `in a cage of ${cells.length}${sum ? ` with sum ${sum}` : ""}`);
}
