// The first screen.

import { site } from "./api.js";
import { button, primary } from "./controls.js";
import { h } from "./dom.js";
import { open, openAsJigsaw, pickFiles } from "./intake.js";
import { Recent } from "./recent.js";
import { go, link } from "./route.js";
import { sheet } from "./sheets.js";
import { askForBooklet, askForPuzzle, askForText } from "./sudoku/forms.js";
import { showMendingTips, showTips, tipList } from "./tips.js";

/** @import { Action } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Visit } from "./route.js" */

/** @param {Visit} visit */
export async function homeScreen({ signal }) {
  const recent = new Recent();
  await recent.start(signal);
  return h(
    "div",
    { class: "screen home" },
    h("header", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "unpuzzle"),
    h(
      "main",
      {},
      hero(),
      recent.element,
      section(
        "Try a sample",
        h(
          "div",
          { class: "samples" },
          sample("sudoku", "Sudoku"),
          sample("jigsaw", "Jigsaw"),
          sample("letter", "Letter"),
        ),
      ),
      h(
        "div",
        { class: "shelves" },
        shelf("Sudoku", [
          ["sparkle", "Play a new puzzle", askForPuzzle],
          ["book", "Print a booklet", askForBooklet],
          ["curve", "Watch relaxation labeling", () => go(link("relaxation"))],
        ]),
        shelf("Jigsaws and mending", [
          ["piece", "Start a jigsaw", askForPieces],
          ["help", "How to photograph pieces", showTips],
          ["torn", "How to photograph things to mend", showMendingTips],
        ]),
      ),
    ),
    h("footer", { class: "quiet" }, "Your photos stay on your own devices."),
  );
}

function hero() {
  return h(
    "section",
    { class: "hero" },
    h("h1", { tabindex: -1 }, "Stuck on a puzzle?"),
    h(
      "p",
      {},
      "Photograph a Sudoku, jigsaw pieces, torn paper or a map in parts. " +
        "Get a nudge, or the whole answer.",
    ),
    h(
      "div",
      { class: "actions" },
      photoButtons(open),
      button("Type or paste one", askForText, { icon: "keyboard" }),
    ),
    !hasCamera() && h("p", { class: "quiet" }, "or drop or paste photos anywhere"),
  );
}

function hasCamera() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @param {(files: File[]) => unknown} receive */
function photoButtons(receive) {
  const choose = hasCamera() ? button : primary;
  return [
    hasCamera() && primary("Take a photo", () => pickFiles("camera", receive), { icon: "camera" }),
    choose("Choose photos", () => pickFiles("files", receive), { icon: "photo" }),
  ];
}

/** A jigsaw comes to be with its first photo, so turning back here leaves nothing behind. */
function askForPieces() {
  sheet("Start a jigsaw", tipList(), h("div", { class: "actions" }, photoButtons(openAsJigsaw)));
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
  const openSample = async () => {
    const blob = await fetch(source)
      .then((response) => (response.ok ? response.blob() : undefined))
      .catch(() => undefined);
    if (!blob) throw new Error("the sample could not be loaded. Check the connection");
    await open([new File([blob], `Sample ${kind}.jpg`)]);
  };
  const element = button(label, openSample, { class: "sample", "aria-label": `Sample ${label}` });
  // On the site the samples themselves would be a third of a first visit's download.
  const src = site ? `thumbnails/${kind}.webp` : source;
  element.prepend(h("img", { src, alt: "", decoding: "async", onerror: () => element.remove() }));
  return element;
}
