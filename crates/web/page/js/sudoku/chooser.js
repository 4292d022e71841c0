// Picking one of several grids.

import { button, card, iconButton, topBar } from "../controls.js";
import { h } from "../dom.js";
import { openAsMending } from "../intake.js";
import { NOUNS } from "../project/projects.js";
import { go, link } from "../route.js";
import { waiting } from "../sheets.js";
import { counted } from "../words.js";
import { miniature } from "./drawing.js";
import { fromJson, givensIn } from "./position.js";
import { linkToGrid, needShot, readShot } from "./shots.js";

/** @import { Visit } from "../route.js" */
/** @import { Shot } from "./shots.js" */

/** @param {Visit} visit */
export async function chooserScreen({ query }) {
  const shots = await Promise.all((query.get("photo") ?? "").split("-").map(needShot));
  const family = query.has("mend") ? "mend" : "jigsaw";
  const id = query.get(family);
  const project =
    id &&
    card({
      icon: family === "mend" ? "torn" : "piece",
      title: `The other photos show ${family === "mend" ? "something to mend" : "a jigsaw"}`,
      actions: [button(`Open the ${NOUNS[family]}`, () => go(link(family, { id })))],
    });
  return h(
    "div",
    { class: "screen" },
    topBar(project ? "Which puzzle?" : "Which grid?"),
    h("main", { class: "column wide" }, project, shots.map(choices)),
  );
}

/** @param {Shot} shot */
function choices(shot) {
  const { grids, photo } = shot.found;
  const choice = (/** @type {(typeof grids)[0]} */ grid, /** @type {number} */ index) => {
    const position = fromJson(grid);
    return h(
      "a",
      { class: "grid-choice", href: linkToGrid(shot, index) },
      photo ? h("img", { src: grid.picture, alt: "" }) : miniature(position),
      h("span", {}, `Grid ${index + 1} `, h("small", {}, counted(givensIn(position), "given"))),
    );
  };
  const actions = [
    button("Mark its corners", () => go(link("corners", { photo: shot.key })), { icon: "corners" }),
    button("Mend it", () => openAsMending([shot.file]), { icon: "torn" }),
  ];
  return h(
    "section",
    {},
    h("h2", { class: "eyebrow file-name" }, shot.file.name),
    photo && photo.pages > 1 && pager(shot, photo.pages),
    h("div", { class: "grid-choices" }, grids.map(choice)),
    photo &&
      card({
        picture: h("img", { class: "thumbnail", src: photo.picture, alt: "The whole picture" }),
        title: grids.length ? "Not the grid you want?" : "No grid found here",
        actions,
      }),
  );
}

/**
 * @param {Shot} shot
 * @param {number} pages
 */
function pager(shot, pages) {
  const page = shot.search.page ?? 1;
  const turnTo = async (/** @type {number} */ other) => {
    const next = await waiting(`Reading page ${other}`, (signal) =>
      readShot(shot.file, { page: other }, signal),
    );
    location.replace(link("choose", { photo: next.key }));
  };
  return h(
    "div",
    { class: "stepper" },
    iconButton("back", "Previous page", () => turnTo(page - 1), { disabled: page === 1 }),
    h("span", {}, `Page ${page} of ${pages}`),
    iconButton("next", "Next page", () => turnTo(page + 1), { disabled: page === pages }),
  );
}
