// "What is this piece?": naming the pieces in a new photo, of one in the hand or of the table.

import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { pickFiles } from "../intake.js";
import { sheet } from "../sheets.js";
import { counted } from "../words.js";
import { placeOnBox } from "./box.js";

/** @import { Found } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function askWhatPiece(session) {
  const source = matchMedia("(pointer: coarse)").matches ? "camera" : "files";
  pickFiles(source, async ([file]) => showFound(session, await session.find(file)));
}

/**
 * @param {Session} session
 * @param {Found} found
 */
function showFound(session, { pieces, summary, kept }) {
  const known = pieces.filter(({ id }) => id);
  const only = known.length === 1 ? known[0] : undefined;
  const { layout, photos } = session.project;
  if (only?.id) session.update({ selected: only.id, tab: layout ? "picture" : "photos" });
  if (kept) session.update({ selected: undefined, photoNumber: photos.at(-1)?.id });
  const strangers = pieces.length - known.length;
  const lines = [
    only?.text ?? summary,
    kept && "The steps now point into this photo.",
    pieces.length > 1 &&
      strangers > 0 &&
      `${counted(strangers, "piece is", "pieces are")} not from this jigsaw's photos.`,
  ];
  const again = () => {
    dialog.close();
    askWhatPiece(session);
  };
  const dialog = sheet(
    only ? `This is piece ${only.id}` : kept ? "The table as it is now" : "What is this piece?",
    lines.map((line) => line && h("p", {}, line)),
    only?.on_box && placeOnBox(session, only.on_box),
    h(
      "div",
      { class: "actions" },
      button("Another", again, { icon: "camera" }),
      primary(only ? "Show its place" : "Done", () => dialog.close()),
    ),
  );
}
