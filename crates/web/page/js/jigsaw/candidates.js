// The best 8 pieces for a place: on request, or place after place in the supervised mode.

import { button, iconButton } from "../controls.js";
import { h } from "../dom.js";
import { choices } from "../project/choices.js";
import { sheet } from "../sheets.js";
import { capitalised, range } from "../words.js";

/** @import { Card } from "../controls.js" */
/** @import { Spot } from "./projects.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{ piece: number, photo: number, turn: number, current: boolean }} Choice */
/** @typedef {Spot & Choice & { picture: string }} Candidate */

/**
 * @param {Session} session
 * @param {Spot | { piece: number }} subject
 * @param {(candidate: Candidate) => unknown} choose
 */
function candidateGrid(session, subject, choose) {
  const query = "cell" in subject ? { at: subject.cell, group: subject.group } : subject;
  /** @type {(candidate: Candidate) => string[]} */
  const nameOf = ({ piece, photo, cell }) =>
    "cell" in subject
      ? [`Piece ${piece}`, session.project.photos.length > 1 ? `photo ${photo}` : ""]
      : [cell];
  const none = "No piece has the right shape.";
  return choices(session, { query, state: session.built, nameOf, choose, none });
}

/**
 * @param {Session} session
 * @param {Spot | { piece: number }} subject A place to find pieces for, or a piece to find places
 *   for.
 */
export function showCandidates(session, subject) {
  const choose = async (/** @type {Candidate} */ candidate) => {
    dialog.close();
    await session.place(candidate);
    session.update({ selected: candidate.piece });
  };
  const dialog = sheet(
    "cell" in subject
      ? capitalised(session.spotName(subject))
      : `Places for piece ${subject.piece}`,
    h(
      "p",
      { class: "quiet" },
      "The likeliest first. Pink shows where a piece leaves a gap. Choose the one that fits.",
    ),
    candidateGrid(session, subject, choose),
  );
  dialog.classList.add("wide");
}

/** @param {Spot} spot */
function keyOf({ group, cell }) {
  return `${group} ${cell}`;
}

/**
 * The first place, row by row from the top left corner, that is neither built nor passed over.
 * @param {Session} session
 * @returns {Spot | undefined}
 */
export function nextPlace({ project, skipped, built: laid }) {
  const built = new Set(laid);
  const open = new Set(
    [
      ...project.steps.filter(({ piece }) => !built.has(piece)),
      ...(project.layout?.holes ?? []),
    ].map(keyOf),
  );
  return project.groups
    .flatMap(({ rows, cols }, group) =>
      range(rows * cols).map((index) => ({
        group,
        cell: `r${Math.floor(index / cols) + 1}c${(index % cols) + 1}`,
      })),
    )
    .find((spot) => open.has(keyOf(spot)) && !skipped.includes(keyOf(spot)));
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function supervisedCard(session) {
  const spot = nextPlace(session);
  const back = iconButton("undo", "Undo the last choice", () => session.undo(), {
    disabled: !session.project.decisions,
  });
  if (!spot) {
    const again =
      session.skipped.length > 0 &&
      button("Back to the skipped places", () => session.update({ skipped: [] }));
    return {
      icon: "checked",
      tone: "good",
      title: "No place is left",
      text: "You have been through the whole puzzle.",
      actions: [back, again],
    };
  }
  return {
    title: `Which piece fits ${session.spotName(spot)}?`,
    text: candidateGrid(session, spot, (candidate) => session.choose(candidate)),
    actions: [
      back,
      button("None of these: skip", () =>
        session.update({ skipped: [...session.skipped, keyOf(spot)] }),
      ),
    ],
  };
}
