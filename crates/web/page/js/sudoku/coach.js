// Asking for a check or the solution, and what stands in the way of any question: a fault in the
// puzzle, a misreading, or a mistake.

import { ask, download } from "../api.js";
import { button, primary } from "../controls.js";
import { h } from "../dom.js";
import { waiting } from "../sheets.js";
import { capitalised, counted, sentence } from "../words.js";
import { crop } from "./photo.js";
import {
  blanksIn,
  cellName,
  cellOf,
  digitsOf,
  placementOf,
  symbolOf,
  toJson,
  withDigit,
} from "./position.js";
import { askForRules } from "./rule-editor.js";

/** @import { Card } from "../controls.js" */
/** @import { Step } from "./board.js" */
/** @import { Position } from "./position.js" */
/** @import { Advice, Session } from "./session.js" */
/** @import { Sighting } from "./shots.js" */
/** @typedef {{ kind: string, headline: string, detail?: string, cells: string[] }} Problem */
/** @typedef {{ mistakes: number[], isUnique: boolean }} Verdict */

/** With more suspects than this, going through them one by one is no help. */
const MOST_TO_REVIEW = 12;
/** A card names this many wrong digits; the grid marks them all. */
const MOST_NAMED = 8;

/** Settles when the last question has been answered. @type {Promise<unknown>} */
let answered = Promise.resolve();

/**
 * Asks about the position, and hands the answer on unless the puzzle itself is at fault. Questions
 * take turns, or a slow answer to an earlier one would replace that to a later one.
 * @param {Session} session
 * @param {string} question
 * @param {(answer: any, verdict: Verdict) => unknown} show
 * @returns {Promise<unknown>}
 */
export function consult(session, question, show) {
  const turn = answered.then(() => answerInTurn(session, question, show));
  answered = turn.catch(() => {});
  return turn;
}

/**
 * @param {Session} session
 * @param {string} question
 * @param {(answer: any, verdict: Verdict) => unknown} show
 */
async function answerInTurn(session, question, show) {
  const { position } = session;
  if (position.warnings.length) {
    const card = warningCard(session, () => consult(session, question, show));
    return session.update({ advice: { card, marks: {} }, selected: undefined, editor: undefined });
  }
  const body = toJson(position);
  const stops = (/** @type {Problem | null} */ problem) =>
    problem && !(problem.kind === "ambiguous" && session.game.allowsSeveral);
  const [check, answer] = await waiting("Thinking", async (signal) => {
    const check = await ask("sudoku/check", { body, signal });
    if (stops(check.problem) || question === "check") return [check, check];
    // Only an explanation leads to one of several solutions.
    const route = check.problem && question === "solve" ? "explain" : question;
    const asked = route === question ? body : { ...body, entries: rightEntries(body, check) };
    return [check, await ask(`sudoku/${route}`, { body: asked, signal })];
  });
  if (session.position !== position) return undefined;
  if (!stops(check.problem))
    return show(answer, { mistakes: cellsOf(session, check.mistakes), isUnique: !check.problem });
  const advice = problemAdvice(session, check.problem, () => consult(session, question, show));
  return session.update({ advice, editor: undefined, selected: undefined, showsPhoto: false });
}

/**
 * Marks that were not understood may be rules, and an answer without them would be that of another
 * puzzle. None is given until the user has said that the rules are complete.
 * @param {Session} session
 * @param {() => unknown} goOn
 * @returns {Card}
 */
function warningCard(session, goOn) {
  const settle = () => {
    session.change((old) => ({ ...old, warnings: [] }));
    return goOn();
  };
  return {
    icon: "warning",
    tone: "warn",
    title: "A rule may be missing",
    text: session.position.warnings.map(sentence).join(" "),
    actions: [button("None is missing", settle), primary("Add rules", () => askForRules(session))],
    dismiss: () => session.update({ advice: undefined }),
  };
}

/**
 * @param {{ entries: string }} body
 * @param {{ mistakes: string[] }} check
 */
function rightEntries({ entries }, { mistakes }) {
  const wrong = mistakes.map((name) => cellOf(name, Math.sqrt(entries.length)));
  return [...entries].map((symbol, cell) => (wrong.includes(cell) ? "." : symbol)).join("");
}

/**
 * @param {Session} session
 * @param {string[]} names
 */
export function cellsOf({ position }, names) {
  return names.map((name) => cellOf(name, position.side));
}

/**
 * @param {Session} session
 * @param {Advice} advice
 */
export function advise(session, advice) {
  const dismiss = () => session.update({ advice: undefined });
  if (session.editing) session.edit(false);
  session.update({
    advice: { ...advice, card: { dismiss, ...advice.card } },
    selected: undefined,
    showsPhoto: false,
  });
}

/**
 * @param {Session} session
 * @param {Problem} problem
 * @param {() => unknown} askAgain
 * @returns {Advice}
 */
function problemAdvice(session, { kind, headline, detail, cells }, askAgain) {
  const suspects = cellsOf(session, cells);
  const correct = () => {
    session.chosenPen = "given";
    session.edit(true);
    if (suspects.length && suspects.length <= MOST_TO_REVIEW)
      session.change((old) => ({ ...old, doubts: [...new Set([...suspects, ...old.doubts])] }));
  };
  const playOn = () => {
    session.play((game) => ({ ...game, allowsSeveral: true }));
    return askAgain();
  };
  const isPlayable = kind === "ambiguous";
  return {
    card: {
      icon: "warning",
      tone: isPlayable ? "warn" : "bad",
      title: capitalised(headline),
      // A sentence may begin with a cell's name, which takes no capital.
      text: detail ? `${detail}.` : undefined,
      actions: [isPlayable && button("Play anyway", playOn), primary("Correct it", correct)],
      dismiss: () => session.update({ advice: undefined }),
    },
    marks: { suspects },
  };
}

/**
 * Leaves editing, if the givens make a puzzle. That settles the doubts about them, but not those
 * about the player's digits, which Check comes back to.
 * @param {Session} session
 */
export function finishEditing(session) {
  return consult(session, "check", () => {
    session.play(({ position, ...game }) => {
      const doubts = position.doubts.filter((cell) => position.entries[cell]);
      return { ...game, position: { ...position, doubts }, editing: false };
    });
    session.update({ selected: undefined, advice: undefined, showsPhoto: false });
  });
}

/** @param {Session} session */
export function check(session) {
  return consult(session, "check", (_, { mistakes, isUnique }) => {
    if (mistakes.length) return showMistakes(session, mistakes);
    const entries = session.position.entries.filter(Boolean).length;
    const yours = entries === 1 ? "Your digit is" : `All ${entries} of your digits are`;
    const solutions = isUnique ? "It has exactly one solution." : "It has several solutions.";
    const [title, text] = entries
      ? ["No mistakes", isUnique ? `${yours} right.` : `${yours} possible. ${solutions}`]
      : ["The puzzle can be solved", `${solutions} You have no digits of your own to check yet.`];
    return advise(session, { card: { icon: "checked", tone: "good", title, text }, marks: {} });
  });
}

/**
 * The player is blamed only for digits that are surely theirs.
 * @param {Session} session
 * @param {number[]} mistakes
 */
export function showMistakes(session, mistakes) {
  const { position, sighting } = session;
  const doubtful = mistakes.filter((cell) => position.doubts.includes(cell));
  if (doubtful.length) return advise(session, misreadingAdvice(session, doubtful, sighting));
  const erase = () =>
    session.change((old) =>
      mistakes.reduce((next, cell) => withDigit(next, cell, 0, "entry"), old),
    );
  const names = mistakes.slice(0, MOST_NAMED).map((cell) => cellName(cell, position.side));
  const read = mistakes.find((cell) => sighting?.cells[cell].digit === position.entries[cell]);
  return advise(session, {
    card: {
      icon: "warning",
      tone: "bad",
      title: `${counted(mistakes.length, "digit is", "digits are")} wrong`,
      text: `Marked ×: ${names.join(", ")}${mistakes.length > names.length ? " and more" : ""}.`,
      actions: [
        read !== undefined && button("Compare with the photo", () => review(session, read)),
        button(mistakes.length === 1 ? "Erase it" : "Erase them", erase),
      ],
    },
    marks: { mistakes },
  });
}

/**
 * @param {Session} session
 * @param {number[]} cells
 * @param {Sighting} [sighting]
 * @returns {Advice}
 */
function misreadingAdvice(session, cells, sighting) {
  const [{ position }, [cell]] = [session, cells];
  const digit = position.entries[cell];
  const confirm = () => {
    session.put(cell, digit, "entry");
    return check(session);
  };
  return {
    card: {
      icon: "help",
      picture: sighting && crop(sighting, position.side, cell),
      tone: "warn",
      title: `We may have misread ${cellName(cell, position.side)}`,
      text: `It was taken for ${symbolOf(digit, position)}, which cannot be right.`,
      actions: [
        button(`I wrote ${symbolOf(digit, position)}`, confirm),
        primary("Correct it", () => review(session, cell)),
      ],
    },
    marks: { suspects: cells, mistakes: [] },
  };
}

/**
 * @param {Session} session
 * @param {number} cell
 */
function review(session, cell) {
  session.edit(true);
  session.select(cell);
}

/** @param {Session} session */
export function solve(session) {
  return consult(session, "solve", (answer, { mistakes, isUnique }) => {
    const { position, shot } = session;
    if (isUnique && !answer.solution) throw new Error(sentence(answer.problem.text));
    const answers = isUnique ? digitsOf(answer.solution, position) : endOf(answer, position);
    const yours = mistakes.filter((cell) => !position.doubts.includes(cell));
    const misread = mistakes.length - yours.length;
    const text = [
      `${counted(blanksIn(position), "cell")} filled in.`,
      yours.length > 0 && `${counted(yours.length, "digit")} of yours had to change.`,
      misread > 0 && `${counted(misread, "doubtful reading")} had to change.`,
      isUnique ? "There is no other solution." : "This is one of several solutions.",
    ];
    const actions = shot && [
      isUnique && button("Save photo", () => savePhoto(session), { icon: "download" }),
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
        text: text.filter(Boolean).join(" "),
        actions,
      },
      marks: { answers, mistakes: yours },
      controls: h("div"),
    });
  });
}

/**
 * The grid that an explanation ends in.
 * @param {{ start: { grid: string }, steps: Step[] }} explanation
 * @param {Position} position
 */
function endOf({ start, steps }, position) {
  const digits = digitsOf(start.grid, position);
  for (const name of steps.flatMap((step) => step.place)) {
    const { cell, digit } = placementOf(name, position);
    digits[cell] = digit;
  }
  return digits;
}

/** @param {Session} session */
function savePhoto({ shot, position }) {
  const { givens, entries, boxes, symbols } = toJson(position);
  const grid = (position.source?.grid ?? 0) + 1;
  const rules = JSON.stringify(position.rules);
  const query = { ...shot?.search, grid, givens, entries, symbols, rules, boxes: boxes?.join("x") };
  return waiting("Drawing the answer", (signal) =>
    download("solved.jpg", "sudoku/overlay", { body: shot?.file, query, signal }),
  );
}
