// The forms for a new puzzle, a typed one, and a booklet.

import { ask, download } from "../api.js";
import { button, primary, segments } from "../controls.js";
import { h } from "../dom.js";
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

/** The last choices, which the next form starts from. */
const order = {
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
 */
function choice(label, key, choices) {
  return field(
    label,
    segments(label, choices, order[key], (value) => (order[key] = value)),
  );
}

/** @param {number[]} values */
function numbers(values) {
  return values.map((value) => /** @type {[number, string]} */ ([value, String(value)]));
}

/** A 4×4 grid has only easy puzzles. */
function feasibleOrder() {
  return { ...order, difficulty: order.size === 4 ? "easy" : order.difficulty };
}

export function askForPuzzle() {
  const play = async () => {
    const puzzle = await waiting("Making a puzzle", (signal) =>
      ask("sudoku/generate", { body: feasibleOrder(), signal }),
    );
    go(link("sudoku", toQuery(fromJson(puzzle))));
  };
  sheet(
    "New puzzle",
    choice("Level", "difficulty", LEVELS),
    choice("Size", "size", SIZES),
    primary("Play", play),
  );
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
    choice("Level", "difficulty", LEVELS),
    choice("Size", "size", SIZES),
    choice("Puzzles", "count", numbers([4, 12, 24, 48])),
    choice("On each page", "per_page", numbers([1, 2, 4, 6])),
    choice("Paper", "paper", [
      ["a4", "A4"],
      ["letter", "Letter"],
    ]),
    primary("Download PDF", save, { icon: "download" }),
  );
}

export function askForText() {
  const text = h("textarea", {
    rows: 6,
    "aria-label": "The puzzle as text",
    placeholder: "53..7....\n6..195...\n.98....6.\n…",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const read = () => {
    if (!text.value.trim()) throw new Error("type or paste the puzzle first");
    return openText(text.value);
  };
  sheet(
    "Type or paste a Sudoku",
    h("p", { class: "quiet" }, "One line or a grid, with a dot or 0 for each blank."),
    text,
    h(
      "div",
      { class: "actions" },
      button("Use an empty grid", () =>
        go(link("sudoku", { givens: ".".repeat(81), mode: "edit" })),
      ),
      primary("Open", read),
    ),
  );
}
