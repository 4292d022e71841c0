// The coach's steps: a hint that tells a little more at each press, and the whole explanation.

import { iconButton, primary, REPEATS } from "../controls.js";
import { h } from "../dom.js";
import { capitalised } from "../words.js";
import { advise, cellsOf, consult, showMistakes } from "./coach.js";
import { digitsOf, placementOf } from "./position.js";

/** @import { Marks, Step } from "./board.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{ start: { grid: string, candidates: string[] }, steps: Step[] }} Series */

/** A hint first says where to look, and then names the technique. */
const NUDGES = 2;

/** @param {Session} session */
export function hint(session) {
  return consult(session, "hint", (answer, { mistakes }) => {
    if (mistakes.length) showMistakes(session, mistakes);
    else if (answer.steps.length) showHint(session, answer, 0);
    else session.edit(false);
  });
}

/**
 * @param {Session} session
 * @param {Series & { levels: string[] }} answer
 * @param {number} stage After the nudges, each stage shows one step.
 */
function showHint(session, answer, stage) {
  const { steps, levels } = answer;
  const more = (/** @type {string} */ label) =>
    primary(label, () => showHint(session, answer, stage + 1));
  const back =
    stage > 0 && iconButton("back", "Previous step", () => showHint(session, answer, stage - 1));
  if (stage < NUDGES) {
    const [{ areas, cells, place }] = steps;
    // A single's own cell would give most of the answer away.
    const pointsAtCells = !areas.length || (stage > 0 && !place.length);
    const actions = [back, more(stage ? "Show the step" : "Tell me more")];
    return advise(session, {
      card: { icon: "bulb", title: `Hint ${stage + 1} of 3`, text: levels[stage], actions },
      marks: {
        areas: areas.map((area) => cellsOf(session, area.cells)),
        focus: pointsAtCells ? cellsOf(session, cells) : [],
      },
    });
  }
  const step = steps[stage - NUDGES];
  const writeIn = () => {
    const { cell, digit } = placementOf(step.place[0], session.position);
    session.put(cell, digit, "entry");
  };
  const { answers: _, ...marks } = stepMarks(session, answer, stage - NUDGES);
  const actions = [back, step.place.length ? primary("Write it in", writeIn) : more("And then?")];
  return advise(session, {
    card: { icon: "bulb", title: capitalised(step.technique), text: step.text, actions },
    marks,
  });
}

/**
 * The grid as it stands before one step of a series, with that step drawn on it. The removed
 * candidates that the step relies on are left standing, to be drawn struck.
 * @param {Session} session
 * @param {Series} series
 * @param {number} index
 * @returns {Marks}
 */
function stepMarks(session, { start, steps }, index) {
  const step = steps[index];
  const answers = digitsOf(start.grid, session.position);
  const candidates = start.candidates.map((marks) => digitsOf(marks, session.position));
  const parse = (/** @type {string} */ name) => placementOf(name, session.position);
  for (const { eliminate, rules_out, place } of steps.slice(0, index)) {
    for (const { cell, digit } of [...eliminate, ...rules_out].map(parse))
      candidates[cell] = candidates[cell].filter((other) => other !== digit);
    for (const { cell, digit } of place.map(parse)) answers[cell] = digit;
  }
  for (const { cell, digit } of step.relies_on.map(parse)) candidates[cell].push(digit);
  return {
    answers,
    step,
    focus: cellsOf(session, step.cells),
    areas: step.areas.map((area) => cellsOf(session, area.cells)),
    candidates: step.needs_candidates ? candidates : undefined,
  };
}

/** @param {Session} session */
export function explain(session) {
  return consult(session, "explain", (answer, { mistakes }) => {
    if (mistakes.length) showMistakes(session, mistakes);
    else if (answer.steps.length) showExplanation(session, answer);
    else session.edit(false);
  });
}

/**
 * @param {Session} session
 * @param {Series} series
 */
function showExplanation(session, series) {
  const last = series.steps.length - 1;
  // One slider lasts through all steps, so that it can be dragged.
  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": "Step",
    oninput: () => show(slider.valueAsNumber),
  });
  const controls = h(
    "div",
    { class: "stepper", ...REPEATS },
    iconButton("back", "Previous step", () => move(-1)),
    slider,
    iconButton("next", "Next step", () => move(1), { class: "icon-button primary" }),
  );
  const move = (/** @type {number} */ offset) =>
    show(Math.min(Math.max(slider.valueAsNumber + offset, 0), last));
  const show = (/** @type {number} */ index) => {
    const step = series.steps[index];
    slider.valueAsNumber = index;
    const text = [
      h("small", {}, `Step ${index + 1} of ${last + 1} · rated ${step.rating.toFixed(1)}`),
      h("p", {}, step.text),
    ];
    advise(session, {
      card: { title: capitalised(step.technique), text },
      marks: stepMarks(session, series, index),
      controls,
      step: move,
    });
  };
  show(0);
}
