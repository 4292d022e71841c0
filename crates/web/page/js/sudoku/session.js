// The state of the Sudoku screen, and every change to it.

import { ask, Refusal } from "../api.js";
import { remember } from "../route.js";
import { handsOff } from "../taps.js";
import {
  afterMove,
  changing,
  findGame,
  gameLink,
  redoing,
  saveMove,
  savePeers,
  undoing,
  watchGame,
} from "./library.js";
import { areSame, filled, GAP, toJson, withDigit, withNoteToggled } from "./position.js";
import { findShot } from "./shots.js";

/** @import { Card } from "../controls.js" */
/** @import { Marks } from "./board.js" */
/** @import { Game, Move } from "./library.js" */
/** @import { Position } from "./position.js" */
/** @import { Shot, Sighting } from "./shots.js" */

/**
 * An answer of the coach, shown until the position changes.
 * @typedef {object} Advice
 * @property {Card} card
 * @property {Marks} marks
 * @property {HTMLElement} [controls] Shown in place of the keypad.
 * @property {(offset: number) => void} [step] Moves through an explanation.
 */

/**
 * Takes over the card and the keys while a rule is being corrected.
 * @typedef {object} Editor
 * @property {() => Advice} view
 * @property {(cell: number) => void} touch
 * @property {(digit: number | undefined) => void} [type] `undefined` erases.
 */

/**
 * What the engine says of a position.
 * @typedef {object} Facts
 * @property {number[]} clashes
 * @property {boolean} solved
 * @property {string[]} [breaches] Why they clash.
 * @property {string} [fault] Why the rules make no puzzle.
 */

/** @type {Facts} */
const NO_FACTS = { clashes: [], solved: false };

export class Session {
  /** @type {number | undefined} */ selected;
  /** @type {Advice | undefined} */ advice;
  /** @type {Editor | undefined} */ editor;
  /** @type {Shot | undefined} */ shot;
  /** @type {Sighting | undefined} */ sighting;
  /** The first cells of the doubtful cages that the user has looked at. @type {Set<number>} */
  seenCages = new Set();
  facts = NO_FACTS;
  pencil = false;
  /** Which of the grid and the photo a narrow screen shows. */
  showsPhoto = false;
  onChange = () => {};
  /** The pen that the user chose for empty cells. @type {"given" | "entry" | undefined} */
  chosenPen;
  #unsavedMoves = 0;
  #asking = new AbortController();

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
  }

  async start() {
    const catchUp = async () => this.#catchUp(await findGame(this.game.key));
    watchGame(this.game.key, catchUp, this.signal);
    await this.#loadPhoto();
    this.#show(this.game);
    this.#askForFacts();
  }

  get position() {
    return this.game.position;
  }

  get editing() {
    return this.game.editing;
  }

  /**
   * What the keypad writes while editing. A correction keeps the cell's kind. In a cell that the
   * photo surely shows empty, a new digit is most likely the player's.
   */
  get pen() {
    const { givens, entries, doubts, source } = this.position;
    const cell = this.selected ?? -1;
    if (entries[cell]) return "entry";
    if (givens[cell]) return "given";
    const read = this.sighting?.cells[cell];
    const mayBePrinted = read?.digit ? !read.entry : doubts.includes(cell);
    return this.chosenPen ?? (source && !mayBePrinted ? "entry" : "given");
  }

  /**
   * The cells that may not hold the digit of this one. None until the engine has said.
   * @param {number} cell
   */
  peersOf(cell) {
    const { peers, position } = this.game;
    return peers?.shape === shapeOf(position) ? peers.cells[cell] : [];
  }

  /** @param {Partial<Session>} changes To what is shown; the game changes by {@link play}. */
  update(changes) {
    Object.assign(this, changes);
    if (!this.signal.aborted) this.onChange();
  }

  /**
   * Shows the move at once, and stores it after.
   * @param {Move} move
   */
  play(move) {
    const before = this.game;
    this.#unsavedMoves++;
    this.#show(afterMove(before, move));
    saveMove(before, move).then((saved) => {
      this.#unsavedMoves--;
      this.#catchUp(saved);
    });
  }

  /** @param {Game | undefined} stored */
  #catchUp(stored) {
    if (stored && !this.#unsavedMoves && stored.revision > this.game.revision) this.#show(stored);
  }

  /** @param {Game} game */
  #show(game) {
    const before = this.position;
    this.game = game;
    if (!game.editing) this.editor = undefined;
    if (this.signal.aborted) return;
    remember(gameLink(game));
    if (game.position !== before) {
      // Until the engine answers, the marks on the cells that did not change stay, and don't blink.
      const [old, now] = [filled(before), filled(game.position)];
      const clashes = this.facts.clashes.filter((cell) => old[cell] === now[cell]);
      Object.assign(this, { advice: undefined, facts: { clashes, solved: false } });
      if (game.position.side !== before.side) this.selected = undefined;
      if (game.position.source?.photo !== before.source?.photo) this.#loadPhoto();
      this.#askForFacts();
    }
    this.onChange();
  }

  async #loadPhoto() {
    const { source, side } = this.position;
    this.shot = this.sighting = undefined;
    const shot = await findShot(source?.photo);
    const sighting = source && shot?.found.grids[source.grid];
    const fits = sighting?.crossings?.length === (side + 1) ** 2;
    if (fits && source?.photo === this.position.source?.photo) this.update({ shot, sighting });
  }

  /** If the engine is away, play goes on without its marks. */
  async #askForFacts() {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const { position } = this;
    const board = await ask("sudoku/board", { body: toJson(position), signal }).catch((error) => ({
      ...NO_FACTS,
      fault: error instanceof Refusal ? error.message : undefined,
    }));
    await handsOff();
    if (signal.aborted) return;
    const { clashes, solved, breaches, fault } = board;
    const facts = { clashes, solved, breaches: breaches?.length ? breaches : undefined, fault };
    const hasNewPeers = board.peers && this.game.peers?.shape !== shapeOf(position);
    if (hasNewPeers) {
      this.game = { ...this.game, peers: { shape: shapeOf(position), cells: board.peers } };
      savePeers(this.game);
    }
    if (hasNewPeers || !areSame(facts, this.facts)) this.update({ facts });
  }

  /** @param {(position: Position) => Position} change One step for Undo. */
  change(change) {
    this.play(changing(change));
  }

  undo() {
    this.play(undoing);
  }

  redo() {
    this.play(redoing);
  }

  /** @param {boolean} editing */
  edit(editing) {
    this.advice = undefined;
    if (editing === this.editing) this.update({});
    else this.play((game) => ({ ...game, editing }));
  }

  /** @param {number} cell */
  select(cell) {
    if (this.position.givens[cell] === GAP) return;
    this.update({ selected: cell, advice: this.editing ? undefined : this.advice });
  }

  /** @param {number} cell Tapped or clicked, and not just passed by the arrow keys. */
  touch(cell) {
    this.select(cell);
    if (this.selected === cell) this.editor?.touch(cell);
  }

  /**
   * Does what the key means in the present mode. Throws the reason if it means nothing.
   * @param {number} digit 0 erases.
   * @param {boolean} [asNote]
   */
  write(digit, asNote = this.pencil) {
    const { position, selected: cell } = this;
    if (cell === undefined) throw new Error("choose a cell first");
    if (this.editing) return this.put(cell, digit, this.pen);
    if (position.givens[cell])
      throw new Error("that digit is part of the puzzle. Choose Edit to change it");
    if (!asNote || !digit) return this.put(cell, digit, "entry");
    if (position.entries[cell]) throw new Error("erase the digit first, to make notes here");
    return this.change((old) => withNoteToggled(old, cell, digit));
  }

  /**
   * @param {number} cell
   * @param {number} digit
   * @param {"given" | "entry"} kind
   */
  put(cell, digit, kind) {
    const peers = this.peersOf(cell);
    const write = (/** @type {Position} */ old) => withDigit(old, cell, digit, kind, peers);
    if (!areSame(write(this.position), this.position)) this.change(write);
  }

  /**
   * Chooses what the keypad writes, and makes the chosen cell's digit one of that kind.
   * @param {"given" | "entry"} pen
   */
  choosePen(pen) {
    const cell = this.selected ?? -1;
    const digit = filled(this.position)[cell];
    this.chosenPen = pen;
    if (digit) this.put(cell, digit, pen);
  }
}

/**
 * All that the peers depend on.
 * @param {Position} position
 */
function shapeOf({ side, boxes, rules }) {
  return JSON.stringify([side, boxes, rules]);
}
