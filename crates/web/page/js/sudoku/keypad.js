// The digits and tools under the grid, and their keys on a keyboard.

import { button, REPEATS, segments, tool } from "../controls.js";
import { h } from "../dom.js";
import { attempt } from "../messages.js";
import { range } from "../words.js";
import { digitsOf, filled, GAP, symbolOf } from "./position.js";
import { askForRules } from "./rule-editor.js";

/** @import { Board } from "./board.js" */
/** @import { Editor, Session } from "./session.js" */

/** @param {Session} session */
export function keypad(session) {
  const { position, editing, pencil } = session;
  const digits = filled(position);
  const needed = digits.filter((digit) => digit !== GAP).length / position.size;
  const key = (/** @type {number} */ digit) => {
    const usedUp = digits.filter((other) => other === digit).length >= needed;
    return button(symbolOf(digit, position), () => session.write(digit), {
      class: usedUp ? "key used-up" : "key",
    });
  };
  const keys = h(
    "div",
    { class: pencil && !editing ? "keys pencil" : "keys", role: "group", "aria-label": "Digits" },
    range(position.size).map((index) => key(index + 1)),
  );
  keys.style.setProperty("--keys", String(Math.ceil(position.size / keyRows(position.size))));
  return [h("div", { class: "tools" }, tools(session)), keys];
}

/** @param {number} size */
export function keyRows(size) {
  return Math.ceil(size / 9);
}

/** @param {Session} session */
function tools(session) {
  const { past, future } = session.game;
  const common = [
    tool("undo", "Undo", () => session.undo(), { ...REPEATS, disabled: !past.length }),
    tool("redo", "Redo", () => session.redo(), { ...REPEATS, disabled: !future.length }),
    tool("erase", "Erase", () => session.write(0)),
  ];
  if (session.editing) {
    /** @type {["given" | "entry", string][]} */
    const pens = [
      ["given", "Printed"],
      ["entry", "Mine"],
    ];
    return [
      ...common,
      tool("book", "Rules", () => askForRules(session)),
      segments("Kind of digit", pens, session.pen, (pen) => session.choosePen(pen)),
    ];
  }
  return [
    ...common,
    tool("pencil", "Notes", () => session.update({ pencil: !session.pencil }), {
      "aria-pressed": session.pencil,
    }),
    tool("grid", "Edit", () => session.edit(true)),
  ];
}

/**
 * @param {Session} session
 * @param {() => Board} board
 * @param {AbortSignal} signal
 */
export function listenToKeys(session, board, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (
      document.querySelector("dialog[open]") ||
      event.target instanceof HTMLInputElement ||
      event.altKey
    )
      return;
    const action =
      event.ctrlKey || event.metaKey ? shortcut(session, event) : plainKey(session, board(), event);
    if (!action) return;
    event.preventDefault();
    attempt(action);
  };
  addEventListener("keydown", onKey, { signal });
}

/**
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
function shortcut(session, { key, shiftKey }) {
  if (key.toLowerCase() === "z") return () => (shiftKey ? session.redo() : session.undo());
  return key === "y" ? () => session.redo() : undefined;
}

/**
 * @param {Session} session
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
function plainKey(session, board, { key, code, shiftKey }) {
  const { advice, editor, position, selected } = session;
  if (advice?.step && key.startsWith("Arrow"))
    return () => advice.step?.(/Left|Up/.test(key) ? -1 : 1);
  if (key.startsWith("Arrow")) return () => session.select(board.move(key, selected));
  if (key === "Escape") return () => session.update({ advice: undefined, editor: undefined });
  if (editor) return editorKey(session, editor, key);
  if (key === "Backspace" || key === "Delete") return () => session.write(0);
  // Shift and a digit key make a pencil mark, except on layouts where that is how a digit is typed.
  const shifted = shiftKey && !/\d/.test(key) && /^Digit[1-9]$/.test(code);
  const digit = key.length === 1 ? digitsOf(shifted ? code.slice(-1) : key, position)[0] : -1;
  if (digit >= 0 && digit <= position.size)
    return () => session.write(digit, shifted || session.pencil);
  return key === "n" ? () => session.update({ pencil: !session.pencil }) : undefined;
}

/**
 * @param {Session} session
 * @param {Editor} editor
 * @param {string} key
 */
function editorKey({ selected }, editor, key) {
  const isOnBoard = document.activeElement?.role === "gridcell";
  if (key === " " && isOnBoard && selected !== undefined) return () => editor.touch(selected);
  if (key === "Backspace" || key === "Delete") return () => editor.type?.(undefined);
  return /^\d$/.test(key) ? () => editor.type?.(Number(key)) : undefined;
}
