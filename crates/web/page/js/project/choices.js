// The best 8 candidates for a place or a join, as pictures to choose from.

import { ask } from "../api.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { attempt, reasonOf } from "../messages.js";
import { range, sentence } from "../words.js";
import { send } from "./outbox.js";

/** @import { Call } from "../call.js" */
/** @import { ProjectSession } from "./session.js" */

/**
 * @template Candidate
 * @typedef {object} Question
 * @property {Call["query"]} query
 * @property {unknown} [state] What else the answer depends on, besides the project's revision.
 * @property {(candidate: Candidate) => string[]} nameOf A name, and perhaps a note.
 * @property {(candidate: Candidate) => unknown} choose
 * @property {string} none What to say if there are no candidates.
 */

const TOP = 8;

/**
 * The last answer. Redrawing the screen asks the same again.
 * @type {{ key: string, answer: Promise<any> } | undefined}
 */
let last;

/**
 * A grid that fills itself when the engine answers.
 * @template {{ picture: string, current: boolean }} Candidate
 * @param {ProjectSession} session
 * @param {Question<Candidate>} question
 */
export function choices(session, question) {
  const { state, nameOf, choose, none } = question;
  const query = { ...question.query, top: TOP, pictures: true };
  const key = JSON.stringify([session.path, session.project.revision, state, query]);
  // Built pieces are not offered, so the engine has to know of them.
  const askForThem = () => ask(`${session.path}/candidates`, { query });
  if (last?.key !== key) last = { key, answer: send().then(askForThem) };

  const tile = (/** @type {Candidate} */ candidate) => {
    const [name, note] = nameOf(candidate);
    return h(
      "button",
      {
        class: candidate.current ? "candidate current" : "candidate",
        onclick: () => attempt(() => choose(candidate)),
      },
      h("img", { src: candidate.picture, alt: "" }),
      candidate.current && h("mark", {}, "Now "),
      h("span", {}, `${name} `),
      note && h("small", {}, note),
    );
  };
  const grid = h(
    "div",
    { class: "candidates", "aria-busy": true },
    range(TOP).map(() => h("div", { class: "candidate" })),
  );
  last.answer
    .then(({ candidates }) =>
      fill(grid, candidates.length ? candidates.map(tile) : h("p", {}, none)),
    )
    .catch((error) => {
      last = undefined;
      const again = () => grid.replaceWith(choices(session, question));
      fill(grid, h("p", {}, sentence(reasonOf(error))), button("Try again", again));
    })
    .finally(() => (grid.ariaBusy = "false"));
  return grid;
}
