// The card that shows while the coach has nothing to say: reviewing a reading, typing a puzzle, or
// playing.

import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { counted, sentence } from "../words.js";
import { finishEditing } from "./coach.js";
import { crop } from "./photo.js";
import { blanksIn, filled, givensIn, spokenName, symbolOf } from "./position.js";
import { doubtfulCages, editCages, editWalls, showRules } from "./rule-editor.js";
import { describeRules } from "./rules.js";

/** @import { Card } from "../controls.js" */
/** @import { Session } from "./session.js" */
/** @import { Sighting } from "./shots.js" */

/**
 * @param {Session} session
 * @returns {Card}
 */
export function statusCard(session) {
  const { sighting, selected, editing } = session;
  if (sighting && selected !== undefined && editing) return cellCard(session, sighting, selected);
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
  if (session.facts.fault) {
    const text = sentence(session.facts.fault);
    return { icon: "warning", tone: "bad", title: "These rules cannot hold", text };
  }
  if (position.warnings.length) {
    return {
      brief: true,
      icon: "warning",
      tone: "warn",
      title: "Some marks were not understood",
      text: position.warnings.map(sentence).join(" "),
      actions: [primary("Decide", () => finishEditing(session))],
    };
  }
  if (!sighting) {
    const text = session.facts.clashes.length
      ? "Digits marked ! clash with each other."
      : "Choose a cell, then its digit.";
    return {
      brief: true,
      icon: "keyboard",
      title: counted(givensIn(position), "given"),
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
  const cages = doubtfulCages(session);
  if (cages.length) {
    return {
      brief: true,
      picture,
      tone: "warn",
      title: `${counted(cages.length, "cage needs", "cages need")} a look`,
      text: "Their sums were hard to read.",
      actions: [primary("Review", () => editCages(session, cages[0]))],
    };
  }
  if (!position.doubts.length) {
    return {
      brief: true,
      picture,
      title: "Does this match your puzzle?",
      text: "Choose any cell to compare or correct it.",
      actions: [done],
    };
  }
  return {
    brief: true,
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
    session.write(digit);
    if (!isDoubtful) return;
    const next = session.position.doubts[0];
    if (next === undefined) session.update({ selected: undefined });
    else session.select(next);
  };
  const chip = (/** @type {number} */ digit) =>
    button(symbolOf(digit, position) || "Empty", () => choose(digit), {
      class: "chip",
      "aria-pressed": digit === present,
      "aria-label": `It is ${symbolOf(digit, position) || "empty"}`,
    });
  const likely = [
    ...new Set([read.digit, ...read.runners_up.slice(0, 2).map((other) => other.digit), 0]),
  ];
  return {
    picture: crop(sighting, position.side, cell),
    tone: isDoubtful ? "warn" : undefined,
    title: isDoubtful ? "Which is it?" : spokenName(cell, position.side),
    text: h(
      "div",
      { class: "chips", role: "group", "aria-label": "Likely digits" },
      likely.map(chip),
      position.rules.cages && button("Cage", () => editCages(session), { class: "chip" }),
      position.rules.regions && button("Walls", () => editWalls(session), { class: "chip" }),
    ),
    dismiss: () => session.update({ selected: undefined }),
  };
}

/**
 * @param {Session} session
 * @returns {Card}
 */
function playingCard(session) {
  const { position, facts } = session;
  const blanks = blanksIn(position);
  if (facts.clashes.length) {
    const text = `${facts.breaches?.[0] ?? "Those marked ! break a rule"}.`;
    return { brief: true, icon: "warning", tone: "bad", title: "Some digits clash", text };
  }
  if (facts.solved)
    return { icon: "checked", tone: "good", title: "You solved it", text: "Every digit is right." };
  // Some rules leave no mark on the grid.
  const rules = describeRules(position.rules).map(({ name }) => name);
  if (rules.length && blanks) {
    return {
      icon: "grid",
      title: `${counted(blanks, "cell")} to go`,
      text: rules.join(", "),
      actions: [button("Rules", () => showRules(session))],
    };
  }
  return {
    brief: true,
    icon: "grid",
    title: blanks ? `${counted(blanks, "cell")} to go` : "Filled in",
    text: blanks ? "Nothing is given away until you ask." : "Check says whether it is right.",
  };
}
