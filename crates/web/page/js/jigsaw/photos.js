// The Photos tab: adding photos, and seeing what was found in them.

import { site } from "../api.js";
import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { addPhotos, PhotoStrip, waitingCard } from "../project/photos.js";
import { confirmed } from "../sheets.js";
import { showTips } from "../tips.js";
import { counted } from "../words.js";
import { addBox, showBox } from "./box.js";
import { fitsNowhere, tryAnyShape } from "./free-form.js";

/** @import { Card } from "../controls.js" */
/** @import { Photo, Piece } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function photoStrip(session) {
  const remove = () => session.photo && removePhoto(session, session.photo);
  return new PhotoStrip(session, remove, ({ retake, pieces = 0 }) =>
    retake ? ["now", "the table again"] : [String(pieces), counted(pieces, "piece")],
  );
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
async function removePhoto(session, photo) {
  const pieces = photo.retake ? "" : ` and its ${counted(photo.pieces, "piece")}`;
  const text = `“${photo.image}”${pieces} will be taken out for good.`;
  if (await confirmed("Remove this photo?", text, "Remove")) {
    await session.correct("Removing the photo", `photos/${photo.id}`, { method: "DELETE" });
  }
}

/** @param {Session} session */
export async function assemble(session) {
  // The button shows for a moment before the photos that wait are taken up.
  if (!(await session.addWaiting())) return;
  const solving = session.edit("Assembling", "solve");
  const cancelled = session.job?.stop.signal;
  site?.then((engine) => engine.expectPicture(session.path, cancelled));
  await solving;
  session.update({ tab: "picture", selected: undefined });
  if (session.project.may_be_fragments && fitsNowhere(session)) await tryAnyShape(session);
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function photosCard(session) {
  const { pieces, photos, advice, layout, box } = session.project;
  const piece = session.piece(session.selected);
  if (piece) return foundPieceCard(session, piece);
  if (session.waitingPhotos) return waitingCard(session);
  if (!photos.length) {
    return {
      title: "Photograph the loose pieces",
      text: "The picture on the box helps, but is not needed.",
      actions: [primary("Add a photo", () => addPhotos(session), { icon: "camera" })],
    };
  }
  const notes = advice
    .filter((note) => note.photo === session.photo?.id)
    .map((note) => h("p", {}, note.text));
  const withFlats = (/** @type {number} */ count) =>
    pieces.filter(({ sides }) => sides.filter((side) => side === "flat").length === count).length;
  const frame = `${counted(withFlats(2), "corner")} and ${counted(withFlats(1), "edge piece")}`;
  const census = `${frame}. Choose any that is not a piece.`;
  const where = photos.length > 1 ? `in ${photos.length} photos` : "found";
  return {
    icon: notes.length ? "warning" : "piece",
    tone: notes.length ? "warn" : undefined,
    title: `${counted(pieces.length, "piece")} ${where}`,
    text: notes.length ? notes : census,
    actions: [
      notes.length > 0 && button("Photo tips", showTips),
      !notes.length &&
        button(box ? "The box" : "Add the box", () => (box ? showBox : addBox)(session)),
      pieces.length < 2 && button("Try as fragments", () => tryAnyShape(session)),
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
  const count = (/** @type {string} */ kind, noun = kind) =>
    counted(piece.sides.filter((side) => side === kind).length, noun);
  const remove = () =>
    session.correct("Removing the piece", `pieces/${piece.id}`, { method: "DELETE" });
  return {
    icon: "piece",
    title: `Piece ${piece.id}`,
    text: `${count("tab")}, ${count("blank")} and ${count("flat", "flat side")}.`,
    actions: [button("Not a piece", remove, { icon: "trash" })],
    dismiss: () => session.update({ selected: undefined }),
  };
}
