// The first screen.

import { ask } from "./api.js";
import { button, iconButton, primary } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { open, openAsJigsaw, pickFiles } from "./intake.js";
import { confirmDiscard, jigsawLink } from "./jigsaw/projects.js";
import { attempt } from "./messages.js";
import { go, link } from "./route.js";
import { askForBooklet, askForPuzzle, askForText } from "./sudoku/forms.js";
import { lastGame } from "./sudoku/session.js";
import { showTips } from "./tips.js";
import { counted } from "./words.js";

/** @import { Action } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Listing } from "./jigsaw/projects.js" */
/** @import { Visit } from "./route.js" */

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const recent = h("div", { class: "recent" });
  attempt(() => listRecent(recent, signal));
  return h(
    "div",
    { class: "screen home" },
    h("header", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "unpuzzle"),
    h(
      "main",
      {},
      hero(),
      recent,
      section(
        "Try a sample",
        h("div", { class: "samples" }, sample("sudoku", "Sudoku"), sample("jigsaw", "Jigsaw")),
      ),
      h(
        "div",
        { class: "shelves" },
        shelf("Sudoku", [
          ["sparkle", "Play a new puzzle", askForPuzzle],
          ["keyboard", "Type or paste one", askForText],
          ["book", "Print a booklet", askForBooklet],
          ["curve", "Watch relaxation labeling", () => go(link("relaxation"))],
        ]),
        shelf("Jigsaw", [
          ["piece", "Start a jigsaw", () => openAsJigsaw([])],
          ["help", "How to photograph pieces", showTips],
        ]),
      ),
    ),
    h("footer", { class: "quiet" }, "Your photos go only to the computer that runs unpuzzle."),
  );
}

function hero() {
  const hasCamera = matchMedia("(pointer: coarse)").matches;
  return h(
    "section",
    { class: "hero" },
    h("h1", { tabindex: -1 }, "Stuck on a puzzle?"),
    h(
      "p",
      {},
      "Photograph a Sudoku or a table of jigsaw pieces. Get a nudge, or the whole answer.",
    ),
    h(
      "div",
      { class: "actions" },
      hasCamera && primary("Take a photo", () => pickFiles("camera", open), { icon: "camera" }),
      (hasCamera ? button : primary)("Choose photos", () => pickFiles("files", open), {
        icon: "photo",
      }),
    ),
    !hasCamera && h("p", { class: "quiet" }, "or drop or paste them anywhere"),
  );
}

/**
 * @param {string} title
 * @param {Child} content
 */
function section(title, content) {
  return h("section", {}, h("h2", { class: "eyebrow" }, title), content);
}

/**
 * @param {string} title
 * @param {[IconName, string, Action][]} items
 */
function shelf(title, items) {
  const rows = items.map(([name, label, action]) =>
    button(label, action, { icon: name, class: "row" }),
  );
  return section(title, h("div", { class: "rows" }, rows));
}

/**
 * @param {string} kind
 * @param {string} label
 */
function sample(kind, label) {
  const source = `samples/${kind}.jpg`;
  const openSample = async () =>
    open([new File([await (await fetch(source)).blob()], `Sample ${kind}.jpg`)]);
  const element = button(label, openSample, { class: "sample", "aria-label": `Sample ${label}` });
  element.prepend(
    h("img", { src: source, alt: "", decoding: "async", onerror: () => element.remove() }),
  );
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
async function listRecent(element, signal) {
  /** @type {{ projects: Listing[] }} */
  const { projects } = await ask("jigsaw/projects", { signal });
  const game = lastGame();
  const rows = projects.map((project) => {
    const remove = async () => (await confirmDiscard(project.id)) && listRecent(element, signal);
    const title = project.error
      ? "Damaged jigsaw"
      : `Jigsaw of ${counted(project.pieces, "piece")}`;
    const row = recentRow("piece", title, describe(project), jigsawLink(project.id));
    return h("div", { class: "row-pair" }, row, iconButton("trash", `Delete ${title}`, remove));
  });
  if (game)
    rows.unshift(
      h("div", { class: "row-pair" }, recentRow("grid", "Sudoku", game.status, game.link)),
    );
  fill(element, rows.length > 0 && section("Carry on", h("div", { class: "rows" }, rows)));
}

/** @param {Listing} project */
function describe({ modified, solved, built, error }) {
  const day = new Date(modified * 1000).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (error) return day;
  if (built) return `${built} built · ${day}`;
  return `${solved ? "Assembled" : "Not assembled yet"} · ${day}`;
}

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} detail
 * @param {string} href
 */
function recentRow(name, title, detail, href) {
  return h("a", { class: "row", href }, icon(name), h("span", {}, title, h("small", {}, detail)));
}
