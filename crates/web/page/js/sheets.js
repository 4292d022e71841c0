// Dialogs. On a phone they rise from the bottom, within reach of the thumb.

import { button, iconButton, progressBar, setProgress } from "./controls.js";
import { h } from "./dom.js";
import { capitalised } from "./words.js";

/** @import { Action } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {(stage: string, fraction?: number, label?: string) => void} Tell How work gets on. */

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function sheet(title, ...content) {
  const close = () => dialog.close();
  const holdsTyping = () =>
    [...dialog.querySelectorAll("textarea")].some((text) => text.value && !text.readOnly);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: "sheet",
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && !holdsTyping() && close(),
    },
    h(
      "div",
      { class: "sheet-content", tabindex: -1, autofocus: true },
      h("div", { class: "sheet-head" }, h("h2", {}, title), iconButton("close", "Close", close)),
      ...content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {([IconName, string, Action] | false | null | undefined)[]} items
 */
export function menu(title, items) {
  const choose = (/** @type {Action} */ action) => () => {
    dialog.close();
    return action();
  };
  const rows = items.map(
    (item) => item && button(item[1], choose(item[2]), { icon: item[0], class: "row" }),
  );
  const dialog = sheet(title, h("div", { class: "rows" }, rows));
}

/**
 * Asks before throwing away what took long to make.
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @param {string} [refusal]
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, verb, refusal = "Keep it") {
  const keep = button(refusal, () => dialog.close());
  const agree = button(verb, () => dialog.close("yes"), { class: "button danger" });
  const dialog = sheet(title, h("p", {}, text), h("div", { class: "actions" }, keep, agree));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * Shows that work is going on, until it ends or the user cancels it. Quick work ends before
 * anything is seen.
 * @template Result
 * @param {string} label
 * @param {(signal: AbortSignal, tell: Tell) => Promise<Result>} work
 */
export async function waiting(label, work) {
  const stop = new AbortController();
  const [title, note, bar] = [h("h2", {}, label), h("p", { class: "quiet" }), progressBar(label)];
  /** @type {Tell} */
  const tell = (stage, fraction, now = label) => {
    title.textContent = now;
    note.textContent = capitalised(stage);
    setProgress(bar, fraction);
  };
  const dialog = h(
    "dialog",
    {
      class: "waiting",
      "aria-label": label,
      tabindex: -1,
      autofocus: true,
      oncancel: () => stop.abort(),
    },
    title,
    note,
    bar,
    button("Cancel", () => stop.abort()),
  );
  const timer = setTimeout(() => {
    document.body.append(dialog);
    dialog.showModal();
    // Else Enter, pressed again in impatience, would cancel.
    dialog.focus();
  }, 150);
  const leave = () => stop.abort();
  addEventListener("hashchange", leave);
  try {
    return await work(stop.signal, tell);
  } finally {
    removeEventListener("hashchange", leave);
    clearTimeout(timer);
    dialog.close();
    dialog.remove();
  }
}

/**
 * A labelled row of a form.
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), control);
}
