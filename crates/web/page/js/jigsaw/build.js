// The Build tab: the next thing to do at the table.

import { button, iconButton, primary, progressBar, REPEATS } from "../controls.js";
import { h } from "../dom.js";
import { undoable } from "../messages.js";
import { counted, listed } from "../words.js";
import { askWhichNeighbour, cutOut } from "./pieces.js";

/** @import { Card } from "../controls.js" */
/** @import { Step } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** Where a piece goes, by where its neighbour lies. */
const OPPOSITES = { above: "below", right: "left of", below: "above", left: "right of" };

/**
 * The first step whose piece is not on the table yet.
 * @param {Session} session
 */
function nextStep({ project, built }) {
  const laid = new Set(built);
  return project.steps.find((step) => !laid.has(step.piece));
}

/**
 * The built pieces that belong elsewhere, unless the user has chosen to leave them.
 * @param {Session} session
 */
function misbuilt({ project, tolerated }) {
  return project.misbuilt.filter((piece) => !tolerated.includes(piece));
}

/**
 * The number of the piece that the card speaks of first.
 * @param {Session} session
 */
export function pieceInHand(session) {
  return session.project.lift[0] ?? misbuilt(session)[0] ?? nextStep(session)?.piece;
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function buildCard(session) {
  const { built, project, isBehind } = session;
  if (project.lift.length) return liftCard(session);
  if (misbuilt(session).length) return misbuiltCard(session);
  const back = iconButton("back", "Previous step", () => session.tick(built.slice(-1), false), {
    ...REPEATS,
    disabled: !built.length,
  });
  const step = nextStep(session);
  const piece = session.piece(step?.piece);
  if (!step || !piece) return endCard(session, back);
  const source = project.photos.length > 1 ? ` from photo ${piece.photo}` : "";
  const warning = step.doubtful ? " Check the fit." : "";
  return {
    picture: cutOut(session, piece, step),
    tone: step.doubtful ? "warn" : undefined,
    title: `Pick up ${step.clump.length ? "the clump with " : ""}piece ${piece.id}${source}`,
    text: [
      h("p", {}, `${step.turn} ${whereToPut(session, step)}${warning}`),
      h(
        "div",
        { class: "tally" },
        progressBar("Built", built.length / project.steps.length),
        h("small", {}, `${built.length} of ${project.steps.length}`),
        isBehind && h("small", {}, "kept here for now"),
      ),
    ],
    actions: [
      back,
      button("Does not fit", () => askWhichNeighbour(session, step)),
      primary("Placed", () => session.tick([piece.id], true), { icon: "check" }),
    ],
  };
}

/**
 * The engine's sentence holds only while the table is as the steps before it leave it.
 * @param {Session} session
 * @param {Step} step
 */
function whereToPut(session, step) {
  const { steps } = session.project;
  if (steps[steps.indexOf(step) - 1]?.piece === session.built.at(-1)) return step.put;
  if (!step.leans_on) return `Put it at ${session.spotName(step)}.`;
  return `Put it ${OPPOSITES[step.leans_on.direction]} piece ${step.leans_on.piece}.`;
}

/**
 * @param {Session} session
 * @returns {Card}
 */
function liftCard(session) {
  const { lift } = session.project;
  const piece = session.piece(lift[0]);
  return {
    icon: "up",
    picture: piece && cutOut(session, piece),
    tone: "warn",
    title: `Lift ${listed("piece", lift)}`,
    text: `${lift.length === 1 ? "It belongs" : "They belong"} elsewhere after all.`,
    actions: [primary("Lifted", () => session.acknowledgeLift(), { icon: "check" })],
  };
}

/**
 * @param {Session} session
 * @returns {Card}
 */
function misbuiltCard(session) {
  const pieces = session.project.misbuilt;
  const piece = session.piece(misbuilt(session)[0]);
  const move = () => session.edit("Solving again", "solve", { body: { lift: true } });
  return {
    picture: piece && cutOut(session, piece),
    tone: "warn",
    title: `${counted(pieces.length, "built piece fits", "built pieces fit")} better elsewhere`,
    text: `You would have to lift ${listed("piece", pieces)}.`,
    actions: [
      button("Leave as it is", () => session.update({ tolerated: pieces })),
      primary("Go ahead", move),
    ],
  };
}

/**
 * @param {Session} session
 * @param {HTMLElement} back
 * @returns {Card}
 */
function endCard(session, back) {
  const { built } = session;
  const { complete, layout, loose, groups } = session.project;
  const addPhoto = button("Add a photo", () => session.update({ tab: "photos" }));
  if (!built.length) {
    const text = session.project.pieces.some((piece) => piece.built)
      ? "No piece was found to fit what you have built."
      : "No two pieces were found to fit.";
    return { icon: "warning", tone: "warn", title: "Nothing to build", text, actions: [addPhoto] };
  }
  const startOver = button("Start over", async () => {
    await session.tick(built, false);
    undoable("started over", () => session.tick(built, true));
  });
  const done = `You have built ${counted(built.length, "piece")}.`;
  if (complete) {
    const actions = [back, startOver];
    return { icon: "checked", tone: "good", title: "All done", text: done, actions };
  }
  const left = [
    layout?.holes.length && `${counted(layout.holes.length, "hole is", "holes are")} left.`,
    loose.length && `${counted(loose.length, "piece has", "pieces have")} no place yet.`,
    groups.length > 1 && `${groups.length} parts are not joined.`,
  ];
  return {
    icon: "warning",
    tone: "warn",
    title: "That is as far as it goes",
    text: [done, ...left].filter(Boolean).join(" "),
    actions: [back, startOver, addPhoto],
  };
}
