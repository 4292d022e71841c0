// The forms for a new puzzle, a typed one, and a booklet.

import { ask, download } from "../api.js";
import { button, primary, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { openText } from "../intake.js";
import { go, link } from "../route.js";
import { field, sheet, waiting } from "../sheets.js";
import { capitalised } from "../words.js";
import { fromJson, toQuery } from "./position.js";

/** @type {[string, string][]} */
const LEVELS = ["easy", "medium", "hard", "expert", "extreme"].map((level) => [
  level,
  capitalised(level),
]);
/** @type {[number, string][]} */
const SIZES = [4, 6, 9, 12, 16].map((size) => [size, `${size}×${size}`]);

/**
 * Each kind of puzzle with its name and sizes. Larger variants take too long to make on a phone,
 * and Windoku needs square boxes.
 * @type {Record<string, [string, number[]]>}
 */
const KINDS = {
  classic: ["Classic", [4, 6, 9, 12, 16]],
  killer: ["Killer", [4, 6, 9]],
  jigsaw: ["Jigsaw", [4, 6, 9]],
  x: ["X", [4, 6, 9]],
  windoku: ["Windoku", [4, 9]],
};

/** The last choices, which the next form starts from. */
const order = {
  variant: "classic",
  difficulty: "medium",
  size: 9,
  count: 12,
  per_page: 2,
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
};

/**
 * @template {keyof typeof order} Key
 * @param {string} label
 * @param {Key} key
 * @param {[(typeof order)[Key], string][]} choices
 * @param {() => void} [onChange]
 */
function choice(label, key, choices, onChange) {
  const choose = (/** @type {(typeof order)[Key]} */ value) => {
    order[key] = value;
    onChange?.();
  };
  return field(label, segments(label, choices, order[key], choose));
}

/** @param {number[]} values */
function numbers(values) {
  return values.map((value) => /** @type {[number, string]} */ ([value, String(value)]));
}

/** The choice of kind, size and level. It offers only what can be made. */
function puzzleFields() {
  const [sizeSlot, levelSlot] = [h("div"), h("div")];
  const showLevel = () => {
    const note = field(
      "Level",
      h("p", { class: "quiet fixed-choice" }, "A 4×4 puzzle is always easy."),
    );
    fill(levelSlot, order.size === 4 ? note : choice("Level", "difficulty", LEVELS));
  };
  const showSize = () => {
    const sizes = SIZES.filter(([size]) => KINDS[order.variant][1].includes(size));
    if (!sizes.some(([size]) => size === order.size)) order.size = 9;
    fill(sizeSlot, choice("Size", "size", sizes, showLevel));
    showLevel();
  };
  showSize();
  /** @type {[string, string][]} */
  const kinds = Object.entries(KINDS).map(([variant, [name]]) => [variant, name]);
  return [choice("Kind", "variant", kinds, showSize), sizeSlot, levelSlot];
}

function feasibleOrder() {
  return {
    ...order,
    variant: order.variant === "classic" ? undefined : order.variant,
    difficulty: order.size === 4 ? "easy" : order.difficulty,
  };
}

export function askForPuzzle() {
  const play = async () => {
    const puzzle = await waiting("Making a puzzle", (signal) =>
      ask("sudoku/generate", { body: feasibleOrder(), signal }),
    );
    go(link("sudoku", toQuery(fromJson(puzzle))));
  };
  sheet("New puzzle", puzzleFields(), primary("Play", play));
}

export function askForBooklet() {
  const save = async () => {
    await waiting("Making the booklet", (signal) =>
      download("sudoku.pdf", "sudoku/booklet", { body: feasibleOrder(), signal }),
    );
    dialog.close();
  };
  const dialog = sheet(
    "Booklet",
    puzzleFields(),
    choice("Puzzles", "count", numbers([4, 12, 24, 48])),
    choice("On each page", "per_page", numbers([1, 2, 4, 6])),
    choice("Paper", "paper", [
      ["a4", "A4"],
      ["letter", "Letter"],
    ]),
    primary("Download PDF", save, { icon: "download" }),
  );
}

/** What was typed and not yet opened. It is there again when the sheet is. */
let draft = "";

export function askForText() {
  const text = h("textarea", {
    rows: 4,
    "aria-label": "The puzzle as text",
    placeholder: "53..7....\n6..195...\n…",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => (draft = text.value),
  });
  text.value = draft;
  const read = async () => {
    if (!draft.trim()) throw new Error("type or paste the puzzle first");
    await openText(draft);
    draft = "";
  };
  const emptyGrids = SIZES.map(([size, label]) =>
    button(label, () => go(link("sudoku", { givens: ".".repeat(size ** 2), mode: "edit" })), {
      class: "chip",
      "aria-label": `Empty ${label} grid`,
    }),
  );
  sheet(
    "Type or paste a Sudoku",
    field("Fill in an empty grid", h("div", { class: "chips" }, emptyGrids)),
    field("Or paste a link, or text with a dot or 0 for each blank", text),
    primary("Open", read),
  );
}
