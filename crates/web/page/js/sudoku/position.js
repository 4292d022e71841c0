// A Sudoku in play, and how it is written in addresses and for the API. Cells are numbered in
// reading order from 0.

import { range } from "../words.js";

/**
 * @typedef {object} Position Never changed in place, so that undo can keep the old ones.
 * @property {number} size
 * @property {number[]} boxes The rows and columns of one box.
 * @property {number[]} givens 0 for a blank.
 * @property {number[]} entries
 * @property {number[][]} notes Each cell's pencil marks.
 * @property {number[]} doubts The cells whose reading the user has yet to look at.
 */

/**
 * @typedef {object} PositionJson
 * @property {string} givens
 * @property {string} [entries]
 * @property {number[]} [boxes]
 * @property {string[]} [candidates]
 * @property {string[]} [doubtful]
 */

const SYMBOLS = ".123456789ABCDEFGHIJKLMNOP";

/** @param {number} digit */
export function symbolOf(digit) {
  return digit ? SYMBOLS[digit] : "";
}

/** @param {string} line */
export function digitsOf(line) {
  return [...line.toUpperCase()].map((symbol) => (symbol === "0" ? 0 : SYMBOLS.indexOf(symbol)));
}

/** @param {number[]} digits */
export function lineOf(digits) {
  return digits.map((digit) => SYMBOLS[digit]).join("");
}

/**
 * @param {string} name `r3c4`, or `r3c4=7`.
 * @param {number} size
 */
export function cellOf(name, size) {
  const [row, column] = (name.match(/\d+/g) ?? []).map(Number);
  return (row - 1) * size + column - 1;
}

/**
 * @param {string} name `r3c4=7`.
 * @param {number} size
 */
export function placementOf(name, size) {
  return { cell: cellOf(name, size), digit: digitsOf(name.slice(-1))[0] };
}

/**
 * @param {number} cell
 * @param {number} size
 */
export function cellName(cell, size) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/**
 * @param {number} cell
 * @param {number} size
 */
export function spokenName(cell, size) {
  return `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;
}

/** @param {number} size */
export function usualBoxes(size) {
  const rows = range(Math.floor(Math.sqrt(size)) + 1).findLast((count) => size % count === 0) ?? 1;
  return [rows, size / rows];
}

/**
 * Throws if it is no position: an address may have been cut short or edited.
 * @param {PositionJson} json
 * @returns {Position}
 */
export function fromJson(json) {
  const givens = digitsOf(json.givens);
  const size = Math.sqrt(givens.length);
  const entries = json.entries ? digitsOf(json.entries) : givens.map(() => 0);
  const boxes = json.boxes ?? usualBoxes(size);
  const fits = (/** @type {number} */ digit) => digit >= 0 && digit <= size;
  const tiles =
    boxes.length === 2 &&
    boxes.every((side) => Number.isInteger(side) && side > 1) &&
    boxes[0] * boxes[1] === size;
  if (
    !tiles ||
    size > 25 ||
    entries.length !== givens.length ||
    ![...givens, ...entries].every(fits)
  ) {
    throw new Error("this link does not hold a whole Sudoku. It may have been cut short");
  }
  return {
    size,
    boxes,
    givens,
    entries: entries.map((digit, cell) => (givens[cell] ? 0 : digit)),
    notes: givens.map((_, cell) =>
      digitsOf(json.candidates?.[cell] ?? "").filter((digit) => digit && fits(digit)),
    ),
    doubts: (json.doubtful ?? [])
      .map((name) => cellOf(name, size))
      .filter((cell) => cell in givens),
  };
}

/** @param {Position} position */
export function toJson({ givens, entries, boxes, notes }) {
  const candidates = notes.some((marks) => marks.length) ? notes.map(lineOf) : undefined;
  return { givens: lineOf(givens), entries: lineOf(entries), boxes, candidates };
}

/** @param {Position} position */
export function toQuery({ size, boxes, givens, entries, notes, doubts }) {
  return {
    givens: lineOf(givens),
    entries: entries.some(Boolean) && lineOf(entries),
    boxes: boxes[0] !== usualBoxes(size)[0] && boxes.join("x"),
    notes: notes.map(lineOf).join("-").replace(/-+$/, ""),
    doubtful: doubts.map((cell) => cellName(cell, size)).join("-"),
  };
}

/** @param {URLSearchParams} query */
export function fromQuery(query) {
  return fromJson({
    givens: query.get("givens") ?? "",
    entries: query.get("entries") ?? undefined,
    boxes: query.get("boxes")?.split("x").map(Number),
    candidates: query.get("notes")?.split("-"),
    doubtful: query.get("doubtful")?.split("-"),
  });
}

/** @param {Position} position */
export function filled({ givens, entries }) {
  return givens.map((digit, cell) => digit || entries[cell]);
}

/**
 * Whether two different cells share a row, column or box.
 * @param {Position} position
 * @param {number} a
 * @param {number} b
 */
export function arePeers({ size, boxes }, a, b) {
  const [rowA, columnA, rowB, columnB] = [
    Math.floor(a / size),
    a % size,
    Math.floor(b / size),
    b % size,
  ];
  const together = (/** @type {number} */ p, /** @type {number} */ q, /** @type {number} */ side) =>
    Math.floor(p / side) === Math.floor(q / side);
  const sameBox = together(rowA, rowB, boxes[0]) && together(columnA, columnB, boxes[1]);
  return a !== b && (rowA === rowB || columnA === columnB || sameBox);
}

/** @param {Position} position */
export function clashes(position) {
  const digits = filled(position);
  const clashing = (/** @type {number} */ cell) =>
    digits.some(
      (digit, other) => digit && digit === digits[cell] && arePeers(position, cell, other),
    );
  return range(digits.length).filter(clashing);
}

/**
 * Writes a digit, or 0 to empty the cell. The digit leaves the pencil marks of the cell's peers.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @param {"given" | "entry"} kind
 * @returns {Position}
 */
export function withDigit(position, cell, digit, kind) {
  const without = (/** @type {number[]} */ marks) => marks.filter((mark) => mark !== digit);
  return {
    ...position,
    givens: position.givens.with(cell, kind === "given" ? digit : 0),
    entries: position.entries.with(cell, kind === "entry" ? digit : 0),
    notes: position.notes
      .map((marks, other) => (arePeers(position, cell, other) ? without(marks) : marks))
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
  return {
    ...position,
    entries: position.entries.with(cell, 0),
    notes: position.notes.with(cell, toggled),
  };
}
