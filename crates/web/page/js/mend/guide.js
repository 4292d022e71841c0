// The Guide tab: the next fragment to pick up and tape.

import { button, iconButton, primary, progressBar, REPEATS } from "../controls.js";
import { h } from "../dom.js";
import { undoable } from "../messages.js";
import { counted, listed } from "../words.js";
import { askWhichNeighbour, cutOut } from "./fragments.js";
import { showDetails } from "./picture.js";

/** @import { Card } from "../controls.js" */
/** @import { Session } from "./session.js" */

/**
 * The first step whose fragment is not down yet.
 * @param {Session} session
 */
export function nextStep({ project, placed }) {
  return project.steps.find((step) => !placed.includes(step.fragment));
}

/**
 * @param {Session} session
 * @returns {Card}
 */
export function guideCard(session) {
  const { placed, project, noun } = session;
  const back = iconButton("back", "Previous step", () => session.tick(placed.slice(-1), false), {
    ...REPEATS,
    disabled: !placed.length,
  });
  const step = nextStep(session);
  const fragment = session.fragment(step?.fragment);
  if (!step || !fragment) return endCard(session, back);
  const source = project.photos.length > 1 ? ` from photo ${fragment.photo}` : "";
  return {
    picture: cutOut(session, fragment),
    tone: step.doubtful ? "warn" : undefined,
    title: `Pick up ${noun} ${fragment.id}${source}`,
    text: [
      h("p", {}, `${step.turn} ${step.put}${step.doubtful ? " Check the fit." : ""}`),
      h(
        "div",
        { class: "tally" },
        progressBar("Placed", placed.length / project.steps.length),
        h("small", {}, `${placed.length} of ${project.steps.length}`),
      ),
    ],
    actions: [
      back,
      button("Does not fit", () => askWhichNeighbour(session, fragment.id)),
      primary("Placed", () => session.tick([fragment.id], true), { icon: "check" }),
    ],
  };
}

/**
 * @param {Session} session
 * @param {HTMLElement} back
 * @returns {Card}
 */
function endCard(session, back) {
  const { placed, noun } = session;
  const { complete, leftovers, summary } = session.project;
  const startOver = button("Start over", async () => {
    await session.tick(placed, false);
    undoable("started over", () => session.tick(placed, true));
  });
  const done = `You have joined ${counted(placed.length, noun)}.`;
  if (complete) {
    const actions = [back, startOver];
    return { icon: "checked", tone: "good", title: "All done", text: done, actions };
  }
  const rest = leftovers.length ? `Left over: ${listed(noun, leftovers)}.` : summary[1];
  return {
    icon: "warning",
    tone: "warn",
    title: "That is as far as it goes",
    text: `${done} ${rest ?? ""}`,
    actions: [back, startOver, button("Details", () => showDetails(session))],
  };
}
