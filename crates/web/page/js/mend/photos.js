// The Photos tab: adding and removing photos, and seeing the fragments in them.

import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { addPhotos, PhotoStrip, waitingCard } from "../project/photos.js";
import { confirmed } from "../sheets.js";
import { showMendingTips } from "../tips.js";
import { counted } from "../words.js";
import { fragmentCard } from "./fragments.js";
import { warningLines } from "./picture.js";

/** @import { Card } from "../controls.js" */
/** @import { Photo } from "../project/pictures.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function photoStrip(session) {
  const remove = () => session.photo && removePhoto(session, session.photo);
  return new PhotoStrip(session, remove, ({ id, image }) => {
    const own = session.project.fragments.filter(({ photo }) => photo === id);
    if (own.length > 1) return [String(own.length), counted(own.length, session.noun)];
    const isLeftOut = session.project.solved && !own[0]?.placement;
    return isLeftOut ? ["!", `${image}, left out`] : ["", image];
  });
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
async function removePhoto(session, { id, image }) {
  const renumbers = id < session.project.photos.length && session.project.solved;
  const text = `“${image}” will be taken out for good.${renumbers ? " The numbers change." : ""}`;
  if (!(await confirmed("Remove this photo?", text, "Remove"))) return;
  session.selected = undefined;
  await session.edit("Removing the photo", `photos/${id}`, { method: "DELETE" });
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function photosCard(session) {
  const { photos, fragments, groups, solved, summary, warnings } = session.project;
  const chosen = session.fragment(session.selected);
  if (chosen) return fragmentCard(session, chosen);
  if (session.waitingPhotos) return waitingCard(session);
  const tips = button("Photo tips", showMendingTips);
  const add = primary("Add a photo", () => addPhotos(session), { icon: "camera" });
  if (!session.photo) return { title: "Photograph the parts", actions: [tips, add] };
  const title = summary[0].replace(/\.$/, "");
  if (!solved) {
    const solve = async () =>
      (await session.addWaiting()) && !session.project.solved && session.solve();
    return { icon: "torn", title, actions: [primary("Put them together", solve)] };
  }
  const { image } = session.photo;
  const notes = warningLines(warnings.filter((text) => text.startsWith(image)));
  if (!groups.length) {
    const text = [h("p", {}, "If this is a part of something larger, add the rest."), ...notes];
    return { icon: "warning", tone: "warn", title, text, actions: [tips, add] };
  }
  const isWorthSaying = photos.length > 1 && photos.length !== fragments.length;
  const where = isWorthSaying ? ` in ${photos.length} photos` : "";
  return {
    icon: notes.length ? "warning" : "torn",
    tone: notes.length ? "warn" : undefined,
    title: `${counted(fragments.length, session.noun)}${where}`,
    text: notes.length ? notes : "Choose one to see what it is joined to.",
    actions: [
      notes.length > 0 && tips,
      primary("See the picture", () => session.update({ tab: "picture" })),
    ],
  };
}
