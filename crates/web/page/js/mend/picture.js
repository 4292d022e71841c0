// The Picture tab: the mended document, what is amiss with it, and its files.

import { button, iconButton, primary } from "../controls.js";
import { h } from "../dom.js";
import { saving } from "../project/menu.js";
import { menu, sheet } from "../sheets.js";
import { sentence } from "../words.js";
import { fragmentCard, fragmentRow } from "./fragments.js";
import { isDoubtful } from "./projects.js";

/** @import { Card } from "../controls.js" */
/** @import { Session } from "./session.js" */

/** Each has a picture, which may take a photo of its own. The summary names the rest. */
const MOST_ROWS = 20;

/**
 * @param {Session} session
 * @returns {Card}
 */
export function pictureCard(session) {
  const chosen = session.fragment(session.selected);
  if (chosen) return fragmentCard(session, chosen);
  const { complete, summary, warnings, steps } = session.project;
  const isAmiss = !complete || warnings.length > 0;
  const save = () => showDownloads(session);
  const details = isAmiss && button("Details", () => showDetails(session));
  const guide = primary(session.placed.length ? "Carry on" : "Guide me", () =>
    session.update({ tab: "guide" }),
  );
  // Three labels do not fit in one row of a phone.
  const download = isAmiss ? iconButton("download", "Download", save) : button("Download", save);
  return {
    icon: complete ? "checked" : "warning",
    tone: complete ? "good" : "warn",
    title: summary[0].replace(/\.$/, ""),
    text:
      leftOut(session) ??
      (summary.slice(1).join(" ") || `Zoom in to read it. Choose a ${session.noun} to correct it.`),
    actions: steps.length ? [download, details, guide] : [details, primary("Download", save)],
  };
}

/**
 * Whole pictures are known to the user by their names, and not by our numbers.
 * @param {Session} session
 */
function leftOut(session) {
  const { kind, leftovers } = session.project;
  const names = leftovers.map((number) => `“${session.fragment(number)?.image}”`);
  return kind === "overlap" && names.length ? `Left out: ${names.join(", ")}.` : undefined;
}

/**
 * All that the engine has to say, and the fragments to look at.
 * @param {Session} session
 */
export function showDetails(session) {
  const { summary, warnings, fragments } = session.project;
  const troubled = [...fragments.filter((it) => !it.placement), ...fragments.filter(isDoubtful)];
  const rows = troubled.slice(0, MOST_ROWS).map(({ id, placement }) =>
    fragmentRow(session, id, placement ? "Doubtful" : "Left over", () => {
      dialog.close();
      session.update({ selected: id, tab: placement ? "picture" : "photos" });
    }),
  );
  const dialog = sheet(
    "How far it got",
    h("p", {}, summary.join(" ")),
    warningLines(warnings),
    rows.length > 0 && h("div", { class: "rows" }, rows),
  );
}

/** @param {string[]} warnings Most start with a file's name, which must stay as it is. */
export function warningLines(warnings) {
  return warnings.map((text) => h("p", {}, text.charAt(0) + sentence(text).slice(1)));
}

/** @param {Session} session */
export function showDownloads(session) {
  const { group } = session;
  const { groups, steps } = session.project;
  const [part, pages] = groups.length > 1 ? [`Part ${group + 1}`, "All parts"] : [];
  const name = group ? `mended-${group + 1}.png` : "mended.png";
  menu("Download", [
    ["photo", `${part ?? "The picture"} as PNG`, saving(session, "mended.png", { group }, name)],
    ["download", `${pages ?? "The picture"} as PDF`, saving(session, "mended.pdf")],
    ["book", steps.length ? "The guide, to print" : "A report", saving(session, "guide.html")],
  ]);
}
