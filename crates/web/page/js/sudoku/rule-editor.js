// Correcting the rules by touch: the cells and sum of a cage, the walls between regions, and the
// rules that are simply on or off. Each change is one step for Undo.

import { button, primary, REPEATS, tool } from "../controls.js";
import { h } from "../dom.js";
import { sheet } from "../sheets.js";
import { counted, range } from "../words.js";
import { crop } from "./photo.js";
import { areSame, cellName, cellOf, regionsOf } from "./position.js";
import { describeRules, RULES, rulesIn } from "./rules.js";

/** @import { Position } from "./position.js" */
/** @import { Cage, Rules } from "./rules.js" */
/** @import { Advice, Session } from "./session.js" */

/** The last three leave no mark on the paper, so only the user can know of them. */
const SWITCHES = /** @type {const} */ ([
  "diagonals",
  "windoku",
  "anti_knight",
  "anti_king",
  "non_consecutive",
]);

/**
 * @param {Session} session
 * @param {(position: Position) => Rules} change Gives the fields to replace.
 */
function changeRules(session, change) {
  session.change((old) => ({ ...old, rules: rulesIn({ ...old.rules, ...change(old) }) }));
}

/** @param {Session} session */
export function showRules({ position }) {
  const classic = position.rules.regions ? "row and column" : "row, column and box";
  const rules = [
    { name: "Sudoku", text: `Each ${classic} holds every digit once.` },
    ...describeRules(position.rules),
  ];
  sheet("The rules", ...rules.map(({ name, text }) => h("p", {}, h("b", {}, `${name}. `), text)));
}

/** @param {Session} session */
export function askForRules(session) {
  const { rules, side, size } = session.position;
  session.edit(true);
  const toggle = (/** @type {(typeof SWITCHES)[number]} */ key) => {
    const press = () => {
      const on = !session.position.rules[key];
      chip.ariaPressed = String(on);
      changeRules(session, () => ({
        [key]: on,
        ...(key === "diagonals" && { diagonal: undefined }),
      }));
    };
    const chip = button(RULES[key][0], press, { class: "chip", "aria-pressed": !!rules[key] });
    return chip;
  };
  const row = (/** @type {string} */ label, /** @type {() => void} */ action) =>
    button(label, () => (dialog.close(), action()), { class: "row" });
  const hasBoxes = session.position.boxes !== undefined;
  const dialog = sheet(
    "Rules",
    h("div", { class: "chips" }, SWITCHES.map(toggle)),
    h(
      "div",
      { class: "rows" },
      row("Cages and their sums", () => editCages(session)),
      side === size && row("Walls between regions", () => editWalls(session)),
      rules.cages && row("There are no cages", () => changeRules(session, () => ({ cages: [] }))),
      rules.regions &&
        hasBoxes &&
        row("The regions are plain boxes", () => changeRules(session, () => ({ regions: "" }))),
    ),
  );
}

/**
 * @param {Session} session
 * @param {number} [cell] Of the cage to start with.
 */
export function editCages(session, cell = session.selected) {
  session.update({ editor: new CageEditor(session), selected: cell, showsPhoto: false });
}

/** @param {Session} session */
export function editWalls(session) {
  session.update({ editor: new WallEditor(session), showsPhoto: false });
}

/**
 * The first cells of the cages whose reading is doubtful, and which the user has neither changed
 * nor looked at.
 * @param {Session} session
 */
export function doubtfulCages({ sighting, position: { rules, side }, seenCages }) {
  const firstCell = (/** @type {Cage} */ { cells }) =>
    Math.min(...cells.map((name) => cellOf(name, side)));
  return (sighting?.doubtful_cages ?? [])
    .flatMap((index) => rules.cages?.find((cage) => areSame(cage, sighting?.cages?.[index])) ?? [])
    .map(firstCell)
    .filter((cell) => !seenCages.has(cell));
}

/** A tap chooses an area. After "Reshape", taps give cells to that area. */
class AreaEditor {
  /** A cell of the area that is being reshaped. @type {number | undefined} */ anchor;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** A cell of the chosen area. */
  get cell() {
    return this.anchor ?? this.session.selected;
  }

  /** @param {(HTMLElement | false)[]} more */
  tools(...more) {
    const { session } = this;
    const reshape = () => {
      const anchor = this.anchor;
      this.anchor = anchor === undefined ? session.selected : undefined;
      session.update({ selected: anchor ?? session.selected });
    };
    return h(
      "div",
      { class: "tools" },
      tool("undo", "Undo", () => session.undo(), {
        ...REPEATS,
        disabled: !session.game.past.length,
      }),
      more,
      tool("choices", "Reshape", reshape, {
        "aria-pressed": this.anchor !== undefined,
        disabled: this.cell === undefined,
      }),
      primary("Finish", () => session.update({ editor: undefined, selected: undefined })),
    );
  }
}

class WallEditor extends AreaEditor {
  /** @param {number} cell */
  touch(cell) {
    const { anchor } = this;
    const present = regionsOf(this.session.position);
    if (anchor === undefined || present[cell] === present[anchor]) return;
    changeRules(this.session, (position) => {
      const regions = regionsOf(position);
      return { regions: regions.with(cell, regions[anchor]).join("") };
    });
  }

  /** @returns {Advice} */
  view() {
    const { position } = this.session;
    const regions = regionsOf(position);
    const cells = range(regions.length).filter(
      (cell) => regions[cell] === regions[this.cell ?? -1],
    );
    const isUneven = (/** @type {string} */ letter) =>
      regions.filter((other) => other === letter).length !== position.size;
    const uneven = [...new Set(regions)].filter(isUneven).length;
    const task =
      this.anchor === undefined ? "Choose the one that is to grow." : "Tap cells to add.";
    const state = uneven ? `${counted(uneven, "region has", "regions have")} the wrong size. ` : "";
    return {
      card: {
        tone: uneven ? "warn" : undefined,
        title: cells.length ? `Region of ${counted(cells.length, "cell")}` : "Choose a region",
        text: state + task,
      },
      marks: { areas: [cells], mistakes: [] },
      controls: h("div", {}, this.tools()),
    };
  }
}

class CageEditor extends AreaEditor {
  /** The cell whose cage has had the first digit of a sum typed. @type {number | undefined} */
  #typingAt;

  /**
   * Replaces the cage of a cell. A cell without one starts a new cage.
   * @param {number} cell
   * @param {(cage: Cage) => Cage} change
   * @param {string} [taken] A cell that leaves the other cages.
   */
  #changeCage(cell, change, taken) {
    changeRules(this.session, ({ rules: { cages = [] }, side }) => {
      const name = cellName(cell, side);
      const cage = cages.find(({ cells }) => cells.includes(name)) ?? { cells: [name] };
      const all = cages.includes(cage) ? cages : [...cages, cage];
      const changed = all.map((other) => (other === cage ? change(cage) : without(other, taken)));
      return { cages: changed.filter(({ cells }) => cells.length) };
    });
  }

  get #cage() {
    const { rules, side } = this.session.position;
    const name = cellName(this.cell ?? -1, side);
    return rules.cages?.find(({ cells }) => cells.includes(name));
  }

  /** @param {number} cell */
  touch(cell) {
    const { anchor } = this;
    const { side } = this.session.position;
    this.#typingAt = undefined;
    if (anchor === undefined) return;
    const name = cellName(cell, side);
    const cage = this.#cage;
    if (!cage?.cells.includes(name)) {
      const add = (/** @type {Cage} */ old) => ({
        ...old,
        cells: [...new Set([...old.cells, name])],
      });
      this.#changeCage(anchor, add, name);
      return;
    }
    const other = cage.cells.find((member) => member !== name);
    if (cell === anchor && other) this.anchor = cellOf(other, side);
    this.#changeCage(cell, (old) => without(old, name));
  }

  /** @param {number | undefined} digit */
  type(digit) {
    const { cell } = this;
    if (cell === undefined) throw new Error("choose a cage first");
    const { size } = this.session.position;
    const longer = this.#typingAt === cell ? 10 * (this.#cage?.sum ?? 0) + (digit ?? 0) : Infinity;
    // A digit that would make more than all the digits' sum starts a new number.
    const sum = digit !== undefined && longer <= (size * (size + 1)) / 2 ? longer : digit;
    this.#typingAt = cell;
    this.#changeCage(cell, ({ cells }) => (sum ? { sum, cells } : { cells }));
  }

  /** @returns {Advice} */
  view() {
    const { position, sighting } = this.session;
    const cage = this.#cage;
    const cells = cage?.cells.map((name) => cellOf(name, position.side)) ?? [];
    const sum = cage?.sum ? `sum ${cage.sum}` : "no sum";
    const unchosen = this.cell === undefined ? "Choose a cage" : "No cage here yet";
    const task = this.anchor === undefined ? "Type its sum." : "Tap cells to add or drop.";
    this.session.seenCages.add(Math.min(...cells));
    const suspects = doubtfulCages(this.session);
    const next =
      suspects.length > 0 &&
      button("Next ?", () => editCages(this.session, suspects[0]), {
        "aria-label": "Next doubtful cage",
      });
    // Sums such as 11 need the same key twice.
    const keys = h(
      "div",
      { class: "keys", role: "group", "aria-label": "Sum", ...REPEATS },
      range(10).map((index) => {
        const digit = (index + 1) % 10;
        return button(String(digit), () => this.type(digit), { class: "key" });
      }),
    );
    keys.style.setProperty("--keys", "10");
    const erase = tool("erase", "No sum", () => this.type(undefined), { disabled: !cage?.sum });
    return {
      card: {
        picture: sighting && cage && crop(sighting, position.side, Math.min(...cells)),
        title: cage ? `Cage of ${counted(cells.length, "cell")}, ${sum}` : unchosen,
        text: this.cell === undefined ? "Or a cell, to start one." : task,
        actions: [next],
      },
      marks: { areas: [cells], mistakes: [], suspects },
      controls: h("div", {}, this.tools(erase), keys),
    };
  }
}

/**
 * @param {Cage} cage
 * @param {string | undefined} name
 */
function without(cage, name) {
  return { ...cage, cells: cage.cells.filter((cell) => cell !== name) };
}
