// The picture of the box: adding it, and showing where on it a piece lies.

import { button } from "../controls.js";
import { h, svg } from "../dom.js";
import { pickFiles } from "../intake.js";
import { toast } from "../messages.js";
import { confirmed, sheet } from "../sheets.js";
import { showing } from "../project/pictures.js";

/** @import { Session } from "./session.js" */

/** The close-up's width, in piece sides: enough around a place to know it by. */
const CLOSE_UP = 5;
/** A ring's radius in piece sides, and its least as a share of what is shown. */
const [RING, LEAST_RING] = [0.8, 0.025];

/**
 * A phone's file chooser offers its camera too. Ours would look for pieces on the lid.
 * @param {Session} session
 */
export function addBox(session) {
  pickFiles("files", async ([file]) => {
    await session.edit("Looking at the box", "box", { body: file, query: { name: file.name } });
    showBox(session);
  });
}

/**
 * The box, with every piece that was found on it.
 * @param {Session} session
 */
export function showBox(session) {
  const { box, pieces } = session.project;
  if (!box) return;
  const text = box.located
    ? `${box.located} of ${pieces.length} found on it. Choose a piece to see its place.`
    : pieces.length
      ? "No piece was found on it, so it is not used. Photograph it from above, without glare."
      : "Now add photos of the pieces.";
  const remove = async () => {
    dialog.close();
    if (!(await confirmed("Remove the box?", "The pieces stay where they are.", "Remove"))) return;
    await session.edit("Removing the box", "box", { method: "DELETE" });
    toast("the box is removed");
  };
  const replace = () => {
    dialog.close();
    addBox(session);
  };
  const places = pieces.flatMap(({ on_box }) => (on_box ? [on_box] : []));
  const dialog = sheet(
    "The box",
    boxPicture(session, places, "The box, with the places of the pieces"),
    h("p", {}, text),
    h("div", { class: "actions" }, button("Remove", remove), button("Another picture", replace)),
  );
}

/**
 * @param {Session} session
 * @param {number} piece
 * @param {number[]} place
 */
export function showOnBox(session, piece, place) {
  sheet(`Piece ${piece} on the box`, placeOnBox(session, place));
}

/**
 * One place, on the whole box and close up.
 * @param {Session} session
 * @param {number[]} place
 */
export function placeOnBox(session, place) {
  return h(
    "div",
    { class: "on-box" },
    boxPicture(session, [place], "Its place on the box"),
    boxPicture(session, [place], "Its place, close up", place),
  );
}

/**
 * @param {Session} session
 * @param {number[][]} places
 * @param {string} label
 * @param {number[]} [around] The middle of a close-up.
 */
function boxPicture(session, places, label, around) {
  const { width = 1, height = 1, side = 1 } = session.project.box ?? {};
  const reach = (CLOSE_UP * side) / 2;
  const view = around
    ? [around[0] - reach, around[1] - reach, 2 * reach, 2 * reach]
    : [0, 0, width, height];
  const r = places.length > 1 ? side / 3 : Math.max(RING * side, LEAST_RING * view[2]);
  const image = svg("image", { width, height, preserveAspectRatio: "none" });
  return svg(
    "svg",
    { class: "marked", viewBox: view.join(" "), role: "img", "aria-label": label },
    showing(image, session.pictures.box(session.boxRevision)),
    ...["halo", "mark"].flatMap((kind) =>
      places.map(([cx, cy]) => svg("circle", { class: kind, cx, cy, r })),
    ),
  );
}
