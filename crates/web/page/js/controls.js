// Buttons, cards and the frame of a screen.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./messages.js";
import { link } from "./route.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {() => void} Action It may be async. If it fails, the user is told why. */

/** The attributes of a control that is meant to be pressed again and again: see taps.js. */
export const REPEATS = { "data-repeats": true };

/**
 * @param {string} label
 * @param {Action} action
 * @param {Attributes & { icon?: IconName }} [options]
 */
export function button(label, action, { icon: name, ...attributes } = {}) {
  let isRunning = false;
  // However slow the second press, it does not start the same work beside the first.
  const onclick = async () => {
    if (isRunning) return;
    isRunning = true;
    await attempt(action);
    isRunning = false;
  };
  const defaults = { type: "button", class: "button", onclick };
  return h(
    "button",
    { ...defaults, ...attributes },
    name && icon(name),
    label && h("span", {}, label),
  );
}

/**
 * The one thing that the user most likely wants next.
 * @param {string} label
 * @param {Action} action
 * @param {Attributes & { icon?: IconName }} [options]
 */
export function primary(label, action, options = {}) {
  return button(label, action, { class: "button primary", ...options });
}

/**
 * @param {IconName} name
 * @param {string} label For screen readers and the tooltip.
 * @param {Action} action
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes = {}) {
  return button("", action, {
    icon: name,
    class: "icon-button",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

/**
 * An icon over its label, as in a tab bar.
 * @param {IconName} name
 * @param {string} label
 * @param {Action} action
 * @param {Attributes} [attributes]
 */
export function tool(name, label, action, attributes = {}) {
  return button(label, action, { icon: name, class: "tool", ...attributes });
}

/**
 * A row of choices, of which one is pressed.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([value, text]) => {
    const press = () => {
      buttons.forEach((other, index) => (other.ariaPressed = String(choices[index][0] === value)));
      return choose(value);
    };
    return button(text, press, { class: "segment", "aria-pressed": value === chosen });
  });
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {Child | Child[]} [text]
 * @property {IconName} [icon]
 * @property {Child} [picture] Stands where the icon would.
 * @property {"good" | "warn" | "bad"} [tone]
 * @property {Child[]} [actions]
 * @property {Action} [dismiss]
 * @property {boolean} [brief] Where room is short, the title and the actions are enough.
 */

/** @param {Card} card */
export function card({ title, text, icon: name, picture, tone, actions, dismiss, brief }) {
  return h(
    "section",
    { class: `card ${tone ?? ""} ${brief ? "brief" : ""}` },
    h(
      "div",
      // It may scroll, so the keyboard must reach it.
      { class: "card-body", tabindex: 0 },
      picture || (name && h("div", { class: "card-icon" }, icon(name))),
      h(
        "div",
        { class: "card-words" },
        h("h2", {}, title),
        typeof text === "string" ? h("p", {}, text) : text,
      ),
      dismiss && iconButton("close", "Close", dismiss),
    ),
    actions?.some(Boolean) && h("div", { class: "actions" }, actions),
  );
}

/**
 * @param {string} label
 * @param {number} [fraction] From 0 to 1; left out when it is not known.
 */
export function progressBar(label, fraction) {
  return h("progress", { "aria-label": label, max: 1, value: fraction });
}

/**
 * @param {HTMLProgressElement} bar
 * @param {number} [fraction] As for {@link progressBar}.
 */
export function setProgress(bar, fraction) {
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

/**
 * The bar at the top of every screen but the first.
 * @param {string | HTMLElement} title
 * @param {Child[]} controls
 */
export function topBar(title, ...controls) {
  return h(
    "header",
    { class: "top-bar" },
    h(
      "a",
      { class: "icon-button", href: link(""), "aria-label": "Home", title: "Home" },
      icon("back"),
    ),
    h("h1", { tabindex: -1 }, title),
    controls,
  );
}
