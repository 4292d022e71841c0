// The Picture tab: the result, and one piece of it.

import { button, primary } from "../controls.js";
import { fill, h } from "../dom.js";
import { reasonOf, toast } from "../messages.js";
import { sheet } from "../sheets.js";
import { sentence } from "../words.js";
import { showOnBox } from "./box.js";
import { showCandidates } from "./candidates.js";
import { fitsNowhere } from "./free-form.js";
import { turningCutOut } from "../project/cut-out.js";
import { reopenAs } from "../project/menu.js";
import { decoded } from "../project/pictures.js";
import { rowAndColumn } from "./projects.js";
import { shapeInPhoto } from "./scenes.js";

/** @import { Card } from "../controls.js" */
/** @import { Piece, Step } from "./projects.js" */
/** @import { Session } from "./session.js" */

/** @type {[string, number, number][]} */
const DIRECTIONS = [
  ["above", -1, 0],
  ["to its right", 0, 1],
  ["below", 1, 0],
  ["to its left", 0, -1],
];

/**
 * @param {Session} session
 * @returns {Card}
 */
export function pictureCard(session) {
  const piece = session.piece(session.selected);
  if (piece) return pieceCard(session, piece);
  const { complete, summary, steps } = session.project;
  const doubtful = steps.find((step) => step.doubtful);
  const showSummary = () => sheet("How far it got", ...summary.map((line) => h("p", {}, line)));
  return {
    icon: complete ? "checked" : "warning",
    tone: complete ? "good" : "warn",
    title: summary[0].replace(/\.$/, ""),
    text: summary[1] ?? "Choose a piece in either picture to find it in the other.",
    actions: [
      fitsNowhere(session) && primary("Try as fragments", () => reopenAs("mend", session)),
      summary.length > 2 && button("More", showSummary, { "aria-label": "The whole summary" }),
      doubtful
        ? button("See a doubt", () => session.update({ selected: doubtful.piece }))
        : steps.length > 0 && button("Animation", () => showAnimation(session), { icon: "play" }),
      steps.length > 0 &&
        primary(session.built.length ? "Keep building" : "Build it", () =>
          session.update({ tab: "build" }),
        ),
    ],
  };
}

/**
 * @param {Session} session
 * @param {Piece} piece
 * @returns {Card}
 */
function pieceCard(session, piece) {
  const step = session.stepOf(piece.id);
  const common = {
    picture: cutOut(session, piece, step),
    dismiss: () => session.update({ selected: undefined }),
  };
  if (!step && piece.placement) {
    const title = `Piece ${piece.id}: ${session.spotName(piece.placement)}`;
    return { ...common, title, text: "It was already built.", actions: [] };
  }
  const place = piece.on_box;
  const onBox = place && button("On the box", () => showOnBox(session, piece.id, place));
  if (!step) {
    const actions = [
      onBox,
      button("Where might it go?", () => showCandidates(session, { piece: piece.id }), {
        icon: "choices",
      }),
    ];
    const text = place ? "It joins no other piece yet." : "No place was found for it.";
    return { ...common, title: `Piece ${piece.id}`, text, actions };
  }
  return {
    ...common,
    tone: step.doubtful ? "warn" : undefined,
    title: `Piece ${piece.id}: ${session.spotName(piece.placement ?? step)}`,
    text: `${step.turn}${step.doubtful ? " This place is doubtful: check the fit." : ""}`,
    actions: [
      button("Does not fit", () => askWhichNeighbour(session, step), {
        icon: onBox ? undefined : "apart",
      }),
      button("Alternatives", () => showCandidates(session, step), {
        icon: onBox ? undefined : "choices",
      }),
      onBox,
    ],
  };
}

/**
 * The piece from its photo, turning to how it will lie in the puzzle.
 * @param {Session} session
 * @param {Piece} piece
 * @param {Step} [step]
 */
export function cutOut(session, piece, step) {
  const photo = session.project.photos.find(({ id }) => id === piece.photo);
  const moved = step ? [step.piece, ...step.clump] : [piece.id];
  const shapes = moved.flatMap((number) => session.piece(number) ?? []).map(shapeInPhoto);
  const isFlipped = Boolean(step) && session.project.view.face_down;
  return turningCutOut(session.pictures, photo, shapes, step?.degrees ?? 0, isFlipped);
}

/**
 * @param {Session} session
 * @param {Step} step
 */
export function askWhichNeighbour(session, step) {
  const [row, column] = rowAndColumn(step.cell);
  const rows = DIRECTIONS.map(([where, down, right]) => {
    const neighbour = session.pieceAt({
      group: step.group,
      cell: `r${row + down}c${column + right}`,
    });
    if (!neighbour) return undefined;
    const reject = async () => {
      dialog.close();
      await session.correct("Solving again", "reject", {
        body: { pieces: [step.piece, neighbour.id] },
      });
      toast(`pieces ${step.piece} and ${neighbour.id} are kept apart`);
    };
    const choice = button(`Piece ${neighbour.id}, ${where}`, reject, { class: "row" });
    choice.prepend(
      cutOut(
        session,
        neighbour,
        session.project.steps.find(({ piece }) => piece === neighbour.id),
      ),
    );
    return choice;
  });
  const dialog = sheet(`Piece ${step.piece} does not fit with…`, h("div", { class: "rows" }, rows));
}

/** @param {Session} session */
export function showAnimation(session) {
  const frame = h("div", { class: "animation" });
  const load = async () => {
    frame.ariaBusy = "true";
    frame.replaceChildren();
    try {
      const image = await decoded(session.pictures.file("animation.gif", session.pictureRevision));
      image.alt = "The pieces fly from the table to their places";
      fill(frame, image);
    } catch (error) {
      fill(frame, h("p", {}, sentence(reasonOf(error))), button("Try again", load));
    }
    frame.ariaBusy = "false";
  };
  sheet("From table to picture", frame).classList.add("wide");
  return load();
}
