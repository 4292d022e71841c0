// The card that shows while the coach has nothing to say: reviewing a reading, typing a puzzle, or
// playing.

import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { counted } from "../words.js";
import { finishEditing } from "./coach.js";
import { crop } from "./photo.js";
import { clashes, filled, spokenName, symbolOf } from "./position.js";

/** @import { Card } from "../controls.js" */
/** @import { Session } from "./session.js" */
/** @import { Sighting } from "./shots.js" */

/**
 * @param {Session} session
 * @returns {Card}
 */
export function statusCard(session) {
  const { sighting, selected, editing, position } = session;
  if (sighting && selected !== undefined && (editing || position.doubts.includes(selected))) {
    return cellCard(session, sighting, selected);
  }
  return editing ? editingCard(session) : playingCard(session);
}

/**
 * @param {Session} session
 * @returns {Card}
 */
function editingCard(session) {
  const { position, sighting } = session;
  const done = (position.doubts.length ? button : primary)(sighting ? "Looks right" : "Done", () =>
    finishEditing(session),
  );
  if (!sighting) {
    const text = clashes(position).length
      ? "Digits marked ! clash with each other."
      : "Choose a cell, then its digit.";
    return {
      icon: "keyboard",
      title: counted(position.givens.filter(Boolean).length, "given"),
      text,
      actions: [done],
    };
  }
  const thumbnail = h("img", { class: "thumbnail", src: sighting.picture, alt: "" });
  const picture = h(
    "button",
    {
      class: "narrow-only bare",
      "aria-label": "Enlarge the photo",
      onclick: () => session.update({ showsPhoto: !session.showsPhoto }),
    },
    thumbnail,
  );
  if (!position.doubts.length) {
    return {
      picture,
      title: "Does this match your puzzle?",
      text: "Choose any cell to compare or correct it.",
      actions: [done],
    };
  }
  return {
    picture,
    tone: "warn",
    title: `${counted(position.doubts.length, "cell needs", "cells need")} a look`,
    text: "Look for the ? marks.",
    actions: [done, primary("Review", () => session.select(position.doubts[0]))],
  };
}

/**
 * The cell in the photo, and the digits that it looks like.
 * @param {Session} session
 * @param {Sighting} sighting
 * @param {number} cell
 * @returns {Card}
 */
function cellCard(session, sighting, cell) {
  const { position } = session;
  const read = sighting.cells[cell];
  const present = filled(position)[cell];
  const isDoubtful = position.doubts.includes(cell);
  const choose = (/** @type {number} */ digit) => {
    session.editing = true;
    session.write(digit);
    if (!isDoubtful) return;
    const next = session.position.doubts[0];
    if (next === undefined) session.update({ selected: undefined });
    else session.select(next);
  };
  const chip = (/** @type {number} */ digit) =>
    button(symbolOf(digit) || "Empty", () => choose(digit), {
      class: "chip",
      "aria-pressed": digit === present,
      "aria-label": `It is ${symbolOf(digit) || "empty"}`,
    });
  const likely = [
    ...new Set([read.digit, ...read.runners_up.slice(0, 2).map((other) => other.digit), 0]),
  ];
  return {
    picture: crop(sighting, position.size, cell),
    tone: isDoubtful ? "warn" : undefined,
    title: isDoubtful ? "Which is it?" : spokenName(cell, position.size),
    text: h(
      "div",
      { class: "chips", role: "group", "aria-label": "Likely digits" },
      likely.map(chip),
    ),
    dismiss: () => session.update({ selected: undefined }),
  };
}

/**
 * @param {Session} session
 * @returns {Card}
 */
function playingCard({ position }) {
  const blanks = filled(position).filter((digit) => !digit).length;
  if (clashes(position).length) {
    return {
      icon: "warning",
      tone: "bad",
      title: "Some digits clash",
      text: "Those marked ! share a row, column or box.",
    };
  }
  if (!blanks)
    return {
      icon: "checked",
      tone: "good",
      title: "You solved it",
      text: "Every row, column and box is right.",
    };
  return {
    icon: "grid",
    title: `${counted(blanks, "cell")} to go`,
    text: "Nothing is given away until you ask.",
  };
}
