// The Photos tab: adding photos, and seeing what was found in them.

import { button, iconButton, primary } from "../controls.js";
import { h } from "../dom.js";
import { pickFiles } from "../intake.js";
import { confirmed, menu } from "../sheets.js";
import { showTips } from "../tips.js";
import { counted } from "../words.js";

/** @import { Card } from "../controls.js" */
/** @import { Photo, Piece } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function addPhotos(session) {
  const pick = (/** @type {"camera" | "files"} */ source) => () =>
    pickFiles(source, (files) => session.addFiles(files));
  if (!matchMedia("(pointer: coarse)").matches) return pick("files")();
  return menu("Add a photo", [
    ["camera", "Take a photo", pick("camera")],
    ["photo", "Choose photos", pick("files")],
  ]);
}

/** @param {Session} session */
export function photoStrip(session) {
  const thumbnail = (/** @type {Photo} */ photo) =>
    h(
      "button",
      {
        class: "strip-photo",
        "aria-label": `Photo ${photo.id}, ${counted(photo.pieces, "piece")}`,
        "aria-pressed": photo === session.photo,
        onclick: () => session.update({ photoNumber: photo.id, selected: undefined }),
      },
      h("img", { src: session.photoAddress(photo, 160), alt: "", loading: "lazy" }),
      h("span", {}, String(photo.pieces)),
    );
  const { photo } = session;
  return [
    h("div", { class: "strip-photos" }, session.project.photos.map(thumbnail)),
    button("Add", () => addPhotos(session), { icon: "plus", "aria-label": "Add a photo" }),
    photo && iconButton("trash", "Remove this photo", () => removePhoto(session, photo)),
  ];
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
async function removePhoto(session, photo) {
  const text = `“${photo.image}” and its ${counted(photo.pieces, "piece")} will be taken out for good.`;
  if (await confirmed("Remove this photo?", text, "Remove")) {
    await session.edit("Removing the photo", `photos/${photo.id}`, { method: "DELETE" });
  }
}

/** @param {Session} session */
export async function assemble(session) {
  await session.edit("Assembling", "solve");
  session.update({ tab: "picture", selected: undefined });
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function photosCard(session) {
  const { pieces, photos, advice, layout } = session.project;
  const piece = session.piece(session.selected);
  if (piece) return foundPieceCard(session, piece);
  if (!photos.length) {
    return {
      title: "Photograph the loose pieces",
      text: "The box picture is not needed.",
      actions: [primary("Add a photo", () => addPhotos(session), { icon: "camera" })],
    };
  }
  const notes = advice
    .filter((note) => note.photo === session.photo?.id)
    .map((note) => h("p", {}, note.text));
  const withFlats = (/** @type {number} */ count) =>
    pieces.filter(({ sides }) => sides.filter((side) => side === "flat").length === count).length;
  const census = `${counted(withFlats(2), "corner")} and ${counted(withFlats(1), "edge piece")}. Choose any that is not a piece.`;
  return {
    icon: notes.length ? "warning" : "piece",
    tone: notes.length ? "warn" : undefined,
    title: `${counted(pieces.length, "piece")}${photos.length > 1 ? ` in ${photos.length} photos` : " found"}`,
    text: notes.length ? notes : census,
    actions: [
      notes.length > 0 && button("Photo tips", showTips),
      pieces.length > 1 &&
        (layout
          ? primary("See the picture", () => session.update({ tab: "picture" }))
          : primary("Assemble", () => assemble(session))),
    ],
  };
}

/**
 * @param {Session} session
 * @param {Piece} piece
 * @returns {Card}
 */
function foundPieceCard(session, piece) {
  const count = (/** @type {string} */ kind) => piece.sides.filter((side) => side === kind).length;
  const remove = () =>
    session.edit("Removing the piece", `pieces/${piece.id}`, { method: "DELETE" });
  return {
    icon: "piece",
    title: `Piece ${piece.id}`,
    text: `${counted(count("tab"), "tab")}, ${counted(count("blank"), "blank")} and ${counted(count("flat"), "flat side")}.`,
    actions: [button("Not a piece", remove, { icon: "trash" })],
    dismiss: () => session.update({ selected: undefined }),
  };
}
