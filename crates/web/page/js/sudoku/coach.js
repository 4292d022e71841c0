// Asking for a check, a hint, the explanation or the solution, and showing the answer.

import { ask, download } from "../api.js";
import { button, iconButton, primary } from "../controls.js";
import { h } from "../dom.js";
import { waiting } from "../sheets.js";
import { capitalised, counted, sentence } from "../words.js";
import {
  arePeers,
  cellName,
  cellOf,
  digitsOf,
  filled,
  placementOf,
  toJson,
  withDigit,
} from "./position.js";

/** @import { Marks, Step } from "./board.js" */
/** @import { Position } from "./position.js" */
/** @import { Advice, Session } from "./session.js" */
/** @typedef {{ grid: string, candidates: string[] }} Sheet */

/** Steps up to this rating are hidden singles, which are plainer without candidates on the grid. */
const PLAIN_RATING = 1.5;

/**
 * Asks about the position, and hands the answer on unless the puzzle itself is at fault.
 * @param {Session} session
 * @param {string} question
 * @param {(answer: any, mistakes: number[]) => void} show
 */
async function consult(session, question, show) {
  const { position } = session;
  const body = toJson(position);
  const [check, answer] = await waiting("Thinking", async (signal) => {
    const verdict = await ask("sudoku/check", { body, signal });
    return [
      verdict,
      verdict.problem || question === "check"
        ? verdict
        : await ask(`sudoku/${question}`, { body, signal }),
    ];
  });
  if (session.position !== position) return;
  if (check.problem)
    session.update({ advice: problemAdvice(session, check.problem), showsPhoto: false });
  else show(answer, cellsOf(session, check.mistakes));
}

/**
 * @param {Session} session
 * @param {string[]} names
 */
function cellsOf({ position }, names) {
  return names.map((name) => cellOf(name, position.size));
}

/**
 * @param {Session} session
 * @param {Advice} advice
 */
function advise(session, advice) {
  const dismiss = () => session.update({ advice: undefined });
  session.update({
    advice: { ...advice, card: { dismiss, ...advice.card } },
    editing: false,
    selected: undefined,
    showsPhoto: false,
  });
}

/**
 * @param {Session} session
 * @param {{ text: string, cells: string[] }} problem
 * @returns {Advice}
 */
function problemAdvice(session, problem) {
  const suspects = cellsOf(session, problem.cells);
  const correct = () => {
    session.update({ editing: true, advice: undefined });
    if (suspects.length && suspects.length <= 12)
      session.change({ ...session.position, doubts: suspects });
  };
  const [title, ...detail] = problem.text.split(": ");
  const text = detail.length ? `${detail.join(": ")}.` : undefined;
  return {
    card: {
      icon: "warning",
      tone: "bad",
      title: capitalised(title),
      text,
      actions: [primary("Correct the puzzle", correct)],
    },
    marks: { suspects },
  };
}

/**
 * Leaves editing, if the givens make a proper puzzle.
 * @param {Session} session
 */
export function finishEditing(session) {
  return consult(session, "check", () => {
    if (session.position.doubts.length) session.change({ ...session.position, doubts: [] });
    session.update({ editing: false, selected: undefined, advice: undefined, showsPhoto: false });
  });
}

/** @param {Session} session */
export function check(session) {
  return consult(session, "check", (_, mistakes) => {
    if (mistakes.length) return showMistakes(session, mistakes);
    const entries = session.position.entries.filter(Boolean).length;
    const [title, text] = entries
      ? [
          "No mistakes",
          entries === 1 ? "Your digit is right." : `All ${entries} of your digits are right.`,
        ]
      : [
          "The puzzle is sound",
          "It has exactly one solution. You have no digits of your own to check yet.",
        ];
    return advise(session, { card: { icon: "checked", tone: "good", title, text }, marks: {} });
  });
}

/**
 * @param {Session} session
 * @param {number[]} mistakes
 */
function showMistakes(session, mistakes) {
  const { position } = session;
  const erase = () =>
    session.change(
      mistakes.reduce((erased, cell) => withDigit(erased, cell, 0, "entry"), position),
    );
  const title = `${counted(mistakes.length, "digit is", "digits are")} wrong`;
  const text = `Marked ×: ${mistakes
    .slice(0, 8)
    .map((cell) => cellName(cell, position.size))
    .join(", ")}${mistakes.length > 8 ? " and more" : ""}.`;
  const actions = [button(mistakes.length === 1 ? "Erase it" : "Erase them", erase)];
  advise(session, {
    card: { icon: "warning", tone: "bad", title, text, actions },
    marks: { mistakes },
  });
}

/** @param {Session} session */
export function hint(session) {
  return consult(session, "hint", (answer, mistakes) => {
    if (mistakes.length) showMistakes(session, mistakes);
    else if (answer.steps.length) showHint(session, answer, 0);
    else session.update({ advice: undefined, editing: false });
  });
}

/**
 * @param {Session} session
 * @param {{ levels: string[], start: Sheet, steps: Step[] }} answer
 * @param {number} stage 0 says where, 1 names the technique, and each further stage shows one step.
 */
function showHint(session, answer, stage) {
  const { steps, levels } = answer;
  const { position } = session;
  const more = (/** @type {string} */ label) =>
    primary(label, () => showHint(session, answer, stage + 1));
  if (stage < 2) {
    const actions = [more(stage ? "Show the step" : "Tell me more")];
    const marks = {
      houses: steps[0].houses,
      focus: stage || !steps[0].houses.length ? cellsOf(session, steps[0].cells) : [],
    };
    // A single's own cell would give most of the answer away.
    if (steps[0].place.length && steps[0].houses.length) marks.focus = [];
    return advise(session, {
      card: { icon: "bulb", title: `Hint ${stage + 1} of 3`, text: levels[stage], actions },
      marks,
    });
  }
  const step = steps[stage - 2];
  const writeIn = () => {
    const { cell, digit } = placementOf(step.place[0], position.size);
    session.change(withDigit(position, cell, digit, "entry"));
  };
  const { answers: _, ...marks } = stepMarks(position, answer.start, steps, stage - 2);
  const actions = [step.place.length ? primary("Write it in", writeIn) : more("And then?")];
  return advise(session, {
    card: { icon: "bulb", title: capitalised(step.technique), text: step.text, actions },
    marks,
  });
}

/**
 * The grid as it stands before one step of a series, with that step drawn on it.
 * @param {Position} position
 * @param {Sheet} start
 * @param {Step[]} steps
 * @param {number} index
 * @returns {Marks}
 */
function stepMarks(position, start, steps, index) {
  const answers = digitsOf(start.grid);
  const candidates = start.candidates.map(digitsOf);
  const parse = (/** @type {string} */ name) => placementOf(name, position.size);
  const strike = (/** @type {number} */ cell, /** @type {number} */ digit) => {
    candidates[cell] = candidates[cell].filter((other) => other !== digit);
  };
  for (const earlier of steps.slice(0, index)) {
    for (const { cell, digit } of earlier.eliminate.map(parse)) strike(cell, digit);
    for (const { cell, digit } of earlier.place.map(parse)) {
      answers[cell] = digit;
      answers.forEach((_, other) => arePeers(position, cell, other) && strike(other, digit));
    }
  }
  const step = steps[index];
  const focus = step.cells.map((name) => cellOf(name, position.size));
  return {
    answers,
    step,
    focus,
    houses: step.houses,
    candidates: step.rating > PLAIN_RATING ? candidates : undefined,
  };
}

/** @param {Session} session */
export function explain(session) {
  return consult(session, "explain", (answer, mistakes) => {
    if (mistakes.length) return showMistakes(session, mistakes);
    if (!answer.steps.length) return session.update({ advice: undefined, editing: false });
    const last = answer.steps.length - 1;
    // One slider lasts through all steps, so that it can be dragged.
    const slider = h("input", {
      type: "range",
      max: last,
      "aria-label": "Step",
      oninput: () => show(slider.valueAsNumber),
    });
    const back = iconButton("back", "Previous step", () => move(-1));
    const forward = iconButton("next", "Next step", () => move(1), {
      class: "icon-button primary",
    });
    const controls = h("div", { class: "stepper" }, back, slider, forward);
    const move = (/** @type {number} */ offset) =>
      show(Math.min(Math.max(slider.valueAsNumber + offset, 0), last));
    const show = (/** @type {number} */ index) => {
      const step = answer.steps[index];
      slider.valueAsNumber = index;
      const text = [
        h("small", {}, `Step ${index + 1} of ${last + 1} · rated ${step.rating.toFixed(1)}`),
        h("p", {}, step.text),
      ];
      const marks = stepMarks(session.position, answer.start, answer.steps, index);
      advise(session, {
        card: { title: capitalised(step.technique), text },
        marks,
        controls,
        step: move,
      });
    };
    return show(0);
  });
}

/** @param {Session} session */
export function solve(session) {
  return consult(session, "solve", ({ solution, problem }, mistakes) => {
    if (!solution) throw new Error(sentence(problem.text));
    const added = filled(session.position).filter((digit) => !digit).length;
    const wrong = mistakes.length
      ? ` ${counted(mistakes.length, "digit")} of yours had to change.`
      : "";
    const actions = session.shot && [
      button("Save photo", () => savePhoto(session), { icon: "download" }),
      primary("On the photo", () => session.update({ showsPhoto: !session.showsPhoto }), {
        icon: "photo",
        class: "button primary narrow-only",
      }),
    ];
    advise(session, {
      card: {
        icon: "checked",
        tone: "good",
        title: "Solved",
        text: `${counted(added, "cell")} filled in.${wrong} There is no other solution.`,
        actions,
      },
      marks: { answers: digitsOf(solution), mistakes },
      controls: h("div"),
    });
  });
}

/** @param {Session} session */
function savePhoto({ shot, grid, position }) {
  const { givens, entries } = toJson(position);
  const query = { ...shot?.search, grid: grid + 1, givens, entries };
  return waiting("Drawing the answer", (signal) =>
    download("solved.jpg", "sudoku/overlay", { body: shot?.file, query, signal }),
  );
}
