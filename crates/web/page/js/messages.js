// Telling the user things in passing.

import { byId, h } from "./dom.js";
import { sentence } from "./words.js";

/** How long the offer to take something back stands. */
export const UNDO_MILLISECONDS = 12_000;

/**
 * A message under the top bar, where it covers no button. It replaces the last one, unless that
 * one still offers something.
 * @param {string} text
 * @param {{ label: string, action: () => unknown }} [offer]
 */
export function toast(text, offer) {
  const element = h(
    "div",
    { class: offer ? "toast offer" : "toast", onclick: () => element.remove() },
    h("span", {}, sentence(text)),
    offer && h("button", { type: "button", onclick: () => attempt(offer.action) }, offer.label),
  );
  // A modal dialog covers everything outside it.
  const sheet = [...document.querySelectorAll("dialog.sheet[open] .sheet-content")].at(-1);
  if (sheet) element.role = "alert";
  const place = sheet ?? byId("toasts");
  for (const old of place.querySelectorAll(offer ? ".toast" : ".toast:not(.offer)")) old.remove();
  place.append(element);
  setTimeout(() => element.remove(), offer ? UNDO_MILLISECONDS : 3000 + 60 * text.length);
}

/**
 * Says what was just done, and offers to take it back.
 * @param {string} text
 * @param {() => unknown} action
 */
export function undoable(text, action) {
  toast(text, { label: "Undo", action });
}

/** @param {string} text For screen readers only. */
export function announce(text) {
  const announcer = byId("announcer");
  if (announcer.textContent !== text) announcer.textContent = text;
}

/**
 * Whether the browser worded it, and not we. Such words mean nothing to the user.
 * @param {unknown} error
 */
function isUnforeseen(error) {
  const kinds = [TypeError, ReferenceError, RangeError, SyntaxError, DOMException];
  return !(error instanceof Error) || kinds.some((kind) => error instanceof kind);
}

/** @param {unknown} error */
export function isCancellation(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * What went wrong, in words for the user.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (isCancellation(error)) return "it was cancelled";
  if (!isUnforeseen(error)) return /** @type {Error} */ (error).message;
  console.error(error);
  return "something went wrong. Reload the page and try again";
}

/**
 * Runs an action, and tells the user if it fails. Being cancelled is no failure.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!isCancellation(error)) toast(reasonOf(error));
  }
}
