// One fragment: its card, and the two ways to correct its place.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { choices } from "../project/choices.js";
import { turningCutOut } from "../project/cut-out.js";
import { sheet } from "../sheets.js";
import { listed } from "../words.js";
import { howSure, isDoubtful } from "./projects.js";

/** @import { Action, Card } from "../controls.js" */
/** @import { Fragment } from "./projects.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{ fragment: number, confidence: number, current: boolean }} Choice */
/** @typedef {Choice & { picture: string }} Candidate */

/**
 * The fragment from its photo, turning to how it will lie.
 * @param {Session} session
 * @param {Fragment} fragment
 */
export function cutOut({ project, pictures }, fragment) {
  const [[cosine], [sine]] = fragment.placement?.transform ?? [[1], [0]];
  const degrees = (Math.atan2(sine, cosine) * 180) / Math.PI;
  return turningCutOut(pictures, project.photos[fragment.photo - 1], [fragment], degrees);
}

/**
 * A line of a sheet that stands for a fragment.
 * @param {Session} session
 * @param {number} number
 * @param {string} note
 * @param {Action} action
 */
export function fragmentRow(session, number, note, action) {
  const fragment = session.fragment(number);
  if (!fragment) return undefined;
  const row = button(`${session.nameOf(number)} `, action, { class: "row" });
  const notes = [session.fileOf(fragment), note].filter(Boolean);
  row.lastElementChild?.append(h("small", {}, notes.join(" · ")));
  row.prepend(cutOut(session, fragment));
  return row;
}

/**
 * @param {Session} session
 * @param {Fragment} fragment
 * @returns {Card}
 */
export function fragmentCard(session, fragment) {
  const { id, placement } = fragment;
  const file = session.fileOf(fragment);
  const joins = session.neighboursOf(id);
  const numbers = listed(
    session.noun,
    joins.map((it) => it.id),
  );
  const least = howSure(joins.at(-1)?.confidence ?? 0);
  const sureness = joins.length > 1 ? `at least ${least}` : least;
  const text = !placement
    ? "No place was found for it."
    : `${isDoubtful(fragment) ? "Doubtful. " : ""}It meets ${numbers}, ${sureness}.`;
  return {
    picture: cutOut(session, fragment),
    tone: placement && !isDoubtful(fragment) ? undefined : "warn",
    title: file ? `${session.nameOf(id)}: ${file}` : session.nameOf(id),
    text,
    actions: [
      placement && button("Does not fit", () => askWhichNeighbour(session, id)),
      button(placement ? "Alternatives" : "Where might it go?", () => showCandidates(session, id)),
    ],
    dismiss: () => session.update({ selected: undefined }),
  };
}

/**
 * @param {Session} session
 * @param {number} number
 */
export function askWhichNeighbour(session, number) {
  const rows = session.neighboursOf(number).map(({ id, confidence }) =>
    fragmentRow(session, id, howSure(confidence), () => {
      dialog.close();
      return session.decide("reject", [number, id]);
    }),
  );
  const title = `${session.nameOf(number)} does not fit with…`;
  const dialog = sheet(title, h("div", { class: "rows" }, rows));
}

/**
 * @param {Session} session
 * @param {number} number
 */
function showCandidates(session, number) {
  const grid = choices(session, {
    query: { fragment: number },
    nameOf: (/** @type {Candidate} */ { fragment, confidence }) => [
      session.nameOf(fragment),
      howSure(confidence),
    ],
    choose({ fragment }) {
      dialog.close();
      return session.decide("join", [number, fragment]);
    },
    none: `No other ${session.noun} comes close to fitting it.`,
  });
  const dialog = sheet(
    `Neighbours for ${session.noun} ${number}`,
    h("p", { class: "quiet" }, "The likeliest first. Choose one that fits."),
    grid,
  );
  dialog.classList.add("wide");
}
