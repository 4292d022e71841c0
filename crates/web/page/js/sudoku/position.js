// A Sudoku in play, and how it is written in addresses and for the engine. Cells are numbered in
// reading order from 0. What follows from the rules, such as which digits clash, is the engine's to
// say.

import { range } from "../words.js";
import { parseRules, rulesIn } from "./rules.js";

/** @import { Rules } from "./rules.js" */

/**
 * @typedef {object} Position Never changed in place, so that undo can keep the old ones. The
 *   library stores it as it is.
 * @property {number} size The highest digit.
 * @property {number} side The cells in one row of the board.
 * @property {number[]} [boxes] The rows and columns of one box, unless no box has that size.
 * @property {string} [symbols] How the digits from 1 on are written, if not as usual.
 * @property {Rules} rules
 * @property {number[]} givens 0 for a blank, and {@link GAP} between the grids of a Samurai.
 * @property {number[]} entries
 * @property {number[][]} notes Each cell's pencil marks.
 * @property {number[]} doubts The cells whose reading the user has yet to look at.
 * @property {string[]} warnings Of marks in the photo that may be rules, and were not understood.
 * @property {Source} [source]
 */

/** @typedef {{ photo: string, grid: number }} Source The key of a shot, and which of its grids. */

/**
 * @typedef {object} PlainJson
 * @property {string} givens
 * @property {string} [entries]
 * @property {number[] | null} [boxes]
 * @property {string} [symbols]
 * @property {string[]} [candidates]
 * @property {string[]} [doubtful]
 * @property {string[]} [warnings]
 */

/** @typedef {PlainJson & Rules} PositionJson */
/** @typedef {{ symbols?: string }} Script */

export const GAP = -1;
const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
const SAMURAI_SIDE = 21;

/**
 * @param {number} digit
 * @param {Script} script
 */
export function symbolOf(digit, { symbols = SYMBOLS }) {
  return symbols[digit - 1] ?? "";
}

/**
 * A character that stands for nothing gives NaN.
 * @param {string} line
 * @param {Script} script
 */
export function digitsOf(line, { symbols = SYMBOLS }) {
  /** @type {Record<string, number | undefined>} */
  const others = { ".": 0, 0: 0, "-": GAP };
  return [...line.toUpperCase()].map(
    (symbol) => symbols.toUpperCase().indexOf(symbol) + 1 || (others[symbol] ?? NaN),
  );
}

/**
 * @param {number[]} digits
 * @param {Script} script
 */
function lineOf(digits, script) {
  return digits.map((digit) => (digit === GAP ? "-" : symbolOf(digit, script) || ".")).join("");
}

/**
 * @param {string} name `r3c4`, or `r3c4=7`.
 * @param {number} side
 */
export function cellOf(name, side) {
  const [row, column] = (name.match(/\d+/g) ?? []).map(Number);
  return (row - 1) * side + column - 1;
}

/**
 * @param {string} name `r3c4=7`.
 * @param {Position} position
 */
export function placementOf(name, position) {
  return { cell: cellOf(name, position.side), digit: digitsOf(name.slice(-1), position)[0] };
}

/**
 * @param {number} cell
 * @param {number} side
 */
export function cellName(cell, side) {
  return `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;
}

/**
 * @param {number} cell
 * @param {number} side
 */
export function spokenName(cell, side) {
  return `Row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;
}

/** @param {number} size */
function usualBoxes(size) {
  const rows = range(Math.floor(Math.sqrt(size)) + 1).findLast((count) => size % count === 0) ?? 1;
  return rows > 1 ? [rows, size / rows] : undefined;
}

/**
 * A letter for each cell, which changes where a thick line is drawn; none for a gap.
 * @param {Position} position
 */
export function regionsOf({ rules, side, givens, boxes: [rows, columns] = [1, side] }) {
  const boxOf = (/** @type {number} */ cell) =>
    Math.floor(cell / side / rows) * (side / columns) + Math.floor((cell % side) / columns);
  return givens.map((digit, cell) =>
    digit === GAP ? "" : (rules.regions?.[cell] ?? String.fromCharCode(65 + boxOf(cell))),
  );
}

/**
 * Throws if it is no position: an address may have been cut short or edited.
 * @param {PositionJson} json
 * @returns {Position}
 */
export function fromJson(json) {
  const rules = rulesIn(json);
  const script = json.symbols ? { symbols: json.symbols } : {};
  const givens = digitsOf(json.givens, script);
  const side = Math.sqrt(givens.length);
  const size = rules.layout ? 9 : side;
  const entries = json.entries ? digitsOf(json.entries, script) : givens.map(() => 0);
  const isBox = (/** @type {number[]} */ sides) =>
    sides.length === 2 &&
    sides.every((length) => Number.isInteger(length) && length > 1) &&
    sides[0] * sides[1] === size;
  const boxes = [json.boxes ?? usualBoxes(size) ?? []].find(isBox);
  const fits = (/** @type {number} */ digit) => digit >= (rules.layout ? GAP : 0) && digit <= size;
  const isWhole =
    (rules.layout ? side === SAMURAI_SIDE : Number.isInteger(side) && side >= 4 && side <= 25) &&
    (boxes || rules.regions) &&
    entries.length === givens.length &&
    [...givens, ...entries].every(fits);
  if (!isWhole)
    throw new Error("this link does not hold a whole Sudoku. It may have been cut short");
  return {
    size,
    side,
    boxes,
    ...script,
    rules,
    givens,
    entries: entries.map((digit, cell) => (givens[cell] ? 0 : Math.max(digit, 0))),
    notes: givens.map((_, cell) =>
      digitsOf(json.candidates?.[cell] ?? "", script).filter((digit) => digit > 0 && fits(digit)),
    ),
    doubts: (json.doubtful ?? [])
      .map((name) => cellOf(name, side))
      .filter((cell) => cell in givens),
    warnings: json.warnings ?? [],
  };
}

/** @param {Position} position */
export function toJson(position) {
  const { givens, entries, boxes, symbols, notes, rules } = position;
  const line = (/** @type {number[]} */ digits) => lineOf(digits, position);
  return {
    givens: line(givens),
    entries: line(entries.map((digit, cell) => (givens[cell] === GAP ? GAP : digit))),
    boxes: rules.layout ? undefined : boxes,
    symbols,
    candidates: notes.some((marks) => marks.length) ? notes.map(line) : undefined,
    ...rules,
  };
}

/** @param {Position} position */
export function hasRules({ rules }) {
  return Object.keys(rules).length > 0;
}

/** @param {Position} position */
export function toQuery(position) {
  const { size, side, boxes, symbols, rules, doubts, warnings } = position;
  const { givens, entries, candidates = [] } = toJson(position);
  return {
    // Before the givens, so that a link that is cut short cannot lose them unnoticed.
    rules: hasRules(position) && JSON.stringify(rules),
    warnings: warnings.join("\n"),
    givens,
    entries: position.entries.some(Boolean) && entries,
    boxes: boxes?.[0] !== usualBoxes(size)?.[0] && boxes?.join("x"),
    symbols,
    notes: candidates.join("-").replace(/-+$/, ""),
    doubtful: doubts.map((cell) => cellName(cell, side)).join("-"),
  };
}

/** @param {URLSearchParams} query */
export function fromQuery(query) {
  return fromJson({
    ...parseRules(query.get("rules") ?? "{}"),
    givens: query.get("givens") ?? "",
    entries: query.get("entries") ?? undefined,
    boxes: query.get("boxes")?.split("x").map(Number),
    symbols: query.get("symbols") ?? undefined,
    candidates: query.get("notes")?.split("-"),
    doubtful: query.get("doubtful")?.split("-"),
    warnings: query.get("warnings")?.split("\n"),
  });
}

/** @param {Position} position */
export function givensIn({ givens }) {
  return givens.filter((digit) => digit > 0).length;
}

/** @param {Position} position */
export function filled({ givens, entries }) {
  return givens.map((digit, cell) => digit || entries[cell]);
}

/** @param {Position} position */
export function blanksIn(position) {
  return filled(position).filter((digit) => !digit).length;
}

/**
 * Writes a digit, or 0 to empty the cell.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @param {"given" | "entry"} kind
 * @param {number[]} [peers] The cells whose pencil marks lose the digit.
 * @returns {Position}
 */
export function withDigit(position, cell, digit, kind, peers = []) {
  const without = (/** @type {number[]} */ marks) => marks.filter((mark) => mark !== digit);
  return {
    ...position,
    givens: position.givens.with(cell, kind === "given" ? digit : 0),
    entries: position.entries.with(cell, kind === "entry" ? digit : 0),
    notes: position.notes
      .map((marks, other) =>
        marks.includes(digit) && peers.includes(other) ? without(marks) : marks,
      )
      .with(cell, []),
    doubts: position.doubts.filter((doubt) => doubt !== cell),
  };
}

/**
 * Adds a pencil mark, or takes it away if it is there.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Position}
 */
export function withNoteToggled(position, cell, digit) {
  const marks = position.notes[cell];
  const toggled = marks.includes(digit)
    ? marks.filter((mark) => mark !== digit)
    : [...marks, digit].sort((a, b) => a - b);
  return { ...position, notes: position.notes.with(cell, toggled) };
}

/**
 * A new reading of a photo, with all that the user has written or corrected since the old one.
 * @param {Position} position
 * @param {Position} oldReading
 * @param {Position} reading
 * @returns {Position}
 */
export function withReading(position, oldReading, reading) {
  if (reading.side !== position.side) return reading;
  const isUsers = (/** @type {number} */ cell) =>
    position.givens[cell] !== oldReading.givens[cell] ||
    position.entries[cell] !== oldReading.entries[cell] ||
    !areSame(position.notes[cell], oldReading.notes[cell]);
  // A printed digit that only the new reading found is worth more than the player's guess there.
  const owner = (/** @type {number} */ cell) =>
    isUsers(cell) && (position.givens[cell] || oldReading.givens[cell] || !reading.givens[cell])
      ? position
      : reading;
  const cells = range(position.givens.length);
  return {
    ...reading,
    rules: areSame(position.rules, oldReading.rules) ? reading.rules : position.rules,
    givens: cells.map((cell) => owner(cell).givens[cell]),
    entries: cells.map((cell) => owner(cell).entries[cell]),
    notes: cells.map((cell) => owner(cell).notes[cell]),
    doubts: reading.doubts.filter((cell) => owner(cell) === reading),
  };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function areSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
