// The state of the Sudoku screen, and every change to it.

import { link, remember } from "../route.js";
import { counted } from "../words.js";
import { filled, toQuery, withDigit, withNoteToggled } from "./position.js";

/** @import { Card } from "../controls.js" */
/** @import { Marks } from "./board.js" */
/** @import { Position } from "./position.js" */
/** @import { Shot } from "./shots.js" */

/**
 * An answer of the coach, shown until the position changes.
 * @typedef {object} Advice
 * @property {Card} card
 * @property {Marks} marks
 * @property {HTMLElement} [controls] Shown in place of the keypad.
 * @property {(offset: number) => void} [step] Moves through an explanation.
 */

const LAST_GAME = "unpuzzle-last-sudoku";

export class Session {
  /** @type {Position[]} */ past = [];
  /** @type {Position[]} */ future = [];
  /** @type {number | undefined} */ selected;
  /** @type {Advice | undefined} */ advice;
  /** What the keypad writes while editing. @type {"given" | "entry"} */ pen = "given";
  pencil = false;
  /** Which of the grid and the photo a narrow screen shows. */
  showsPhoto = false;
  onChange = () => {};

  /**
   * @param {Position} position
   * @param {boolean} editing Whether the givens can be changed.
   * @param {Shot | undefined} shot
   * @param {number} grid Which of the shot's grids this is.
   */
  constructor(position, editing, shot, grid) {
    this.position = position;
    this.editing = editing;
    this.grid = grid;
    const sighting = shot?.found.grids[grid];
    this.sighting = sighting?.crossings?.length === (position.size + 1) ** 2 ? sighting : undefined;
    this.shot = this.sighting && shot;
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    const before = this.#link();
    Object.assign(this, changes);
    if (this.#link() !== before) this.save();
    this.onChange();
  }

  #link() {
    const source = this.shot && { photo: this.shot.key, grid: this.grid };
    return link("sudoku", { ...toQuery(this.position), ...source, mode: this.editing && "edit" });
  }

  save() {
    remember(this.#link());
    const blanks = filled(this.position).filter((digit) => !digit).length;
    const status = blanks ? `${counted(blanks, "cell")} to go` : "Filled in";
    try {
      if (this.position.givens.some(Boolean))
        localStorage.setItem(LAST_GAME, JSON.stringify({ link: this.#link(), status }));
    } catch {
      // Storage may be switched off. The address still holds the position.
    }
  }

  /** @param {Position} position */
  change(position) {
    this.update({ position, past: [...this.past, this.position], future: [], advice: undefined });
  }

  undo() {
    const position = this.past.at(-1);
    const future = [...this.future, this.position];
    if (position)
      this.update({ position, past: this.past.slice(0, -1), future, advice: undefined });
  }

  redo() {
    const position = this.future.at(-1);
    const past = [...this.past, this.position];
    if (position)
      this.update({ position, past, future: this.future.slice(0, -1), advice: undefined });
  }

  /** @param {number} cell */
  select(cell) {
    const { givens, entries } = this.position;
    // A correction keeps the cell's kind, as on the command line.
    const pen = entries[cell] ? "entry" : givens[cell] ? "given" : this.pen;
    this.update({ selected: cell, pen, advice: this.editing ? undefined : this.advice });
  }

  /**
   * Does what the key means in the present mode. Throws the reason if it means nothing.
   * @param {number} digit 0 erases.
   * @param {boolean} [asNote]
   */
  write(digit, asNote = this.pencil) {
    const { position, selected: cell } = this;
    if (cell === undefined) throw new Error("choose a cell first");
    if (this.editing) return this.change(withDigit(position, cell, digit, this.pen));
    if (position.givens[cell])
      throw new Error("that digit is part of the puzzle. Choose Edit to change it");
    if (asNote && digit) return this.change(withNoteToggled(position, cell, digit));
    return this.change(
      withDigit(position, cell, digit === position.entries[cell] ? 0 : digit, "entry"),
    );
  }

  /**
   * Chooses what the keypad writes, and makes the chosen cell's digit one of that kind.
   * @param {"given" | "entry"} pen
   */
  choosePen(pen) {
    this.pen = pen;
    const digit = filled(this.position)[this.selected ?? -1];
    if (digit) this.write(digit);
  }
}

/** @returns {{ link: string, status: string } | undefined} */
export function lastGame() {
  try {
    return JSON.parse(localStorage.getItem(LAST_GAME) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
