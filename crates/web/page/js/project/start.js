// Making a project of photos: a jigsaw, or a mending if the engine finds that they show fragments.

import { ask, lookAhead, Refusal } from "../api.js";
import { keep } from "../inbox.js";
import { isCancellation } from "../messages.js";
import { waiting } from "../sheets.js";
import { pathOf } from "./outbox.js";
import { addArrivals, discard, newProject, POLL_MILLISECONDS, progressOf } from "./projects.js";

/** @import { Arrival } from "../inbox.js" */
/** @import { Project } from "../jigsaw/projects.js" */
/** @import { Tell } from "../sheets.js" */
/** @import { Family } from "./outbox.js" */
/** @typedef {{ family: Family, id: string }} Started */

/** If so many photos show no piece, the rest of a long batch is not searched for any. */
const [ENOUGH_WITHOUT_PIECES, LONG_BATCH] = [2, 5];

/**
 * A project for which the photos wait. Its screen adds them.
 * @param {Family} family
 * @param {Arrival[]} arrivals
 */
export async function startAs(family, arrivals) {
  const id = await newProject(family);
  const own = arrivals.map(({ key, file }) => ({ key, file, project: id }));
  return { family, id, arrivals: await keep(own) };
}

/**
 * Adds photos to a new jigsaw until it is clear what they show. The project's screen adds the rest.
 * If they show nothing, nothing is left behind.
 * @param {Arrival[]} arrivals
 * @param {boolean} isGuess False if the user says that it is a jigsaw.
 * @returns {Promise<Started | undefined>}
 */
export async function startProject(arrivals, isGuess) {
  if (!arrivals.length) return undefined;
  await lookAhead(arrivals.slice(0, ENOUGH_WITHOUT_PIECES).map(({ file }) => file));
  const jigsaw = await startAs("jigsaw", arrivals);
  /** @type {(signal: AbortSignal, tell: Tell) => Promise<Started | undefined>} */
  const decide = async (signal, tell) => {
    /** @type {Project | undefined} */
    let project;
    for (const [index, arrival] of jigsaw.arrivals.entries()) {
      if (arrivals.length > 1)
        tell(`Photo ${index + 1} of ${arrivals.length}`, index / arrivals.length);
      const isEnough = index >= ENOUGH_WITHOUT_PIECES && arrivals.length >= LONG_BATCH;
      if (isEnough && project?.pieces.length === 0) return startAs("mend", arrivals);
      if (index === ENOUGH_WITHOUT_PIECES)
        await lookAhead(arrivals.slice(index).map(({ file }) => file));
      project = (await addArrivals(pathOf("jigsaw", jigsaw.id), [arrival], signal)) ?? project;
      if (project && (!isGuess || !project.may_be_fragments)) return jigsaw;
    }
    if (!project) return undefined;
    const follow = async () => {
      const job = await progressOf(pathOf("jigsaw", jigsaw.id), signal);
      if (job) tell(job.stage, job.fraction, "Putting them together");
    };
    const timer = setInterval(() => follow().catch(() => {}), POLL_MILLISECONDS);
    const mending = await mendingOf(jigsaw.id, signal).finally(() => clearInterval(timer));
    return mending ?? (project.is_jigsaw ? jigsaw : undefined);
  };
  const started = await waiting("Finding the pieces", decide).catch(async (error) => {
    if (isCancellation(error)) await discard("jigsaw", jigsaw.id);
    throw error;
  });
  if (started !== jigsaw) await discard("jigsaw", jigsaw.id);
  return started;
}

/**
 * A new mending of a jigsaw's photos, if that explains them better.
 * @param {string} jigsaw Its id.
 * @param {AbortSignal} signal
 * @returns {Promise<Started | undefined>}
 */
export async function mendingOf(jigsaw, signal) {
  try {
    const path = `mend/from-jigsaw/${encodeURIComponent(jigsaw)}`;
    return { family: "mend", id: (await ask(path, { method: "POST", signal })).id };
  } catch (error) {
    if (error instanceof Refusal && error.status === 422) return undefined;
    throw error;
  }
}

/**
 * Makes a new project of an exported one. Each family's route refuses the other's files.
 * @param {File} body
 * @param {AbortSignal} signal
 * @returns {Promise<Started>}
 */
export async function importProject(body, signal) {
  /** @type {Family[]} */
  const [likelier, other] = body.name.startsWith("mend") ? ["mend", "jigsaw"] : ["jigsaw", "mend"];
  const importAs = async (/** @type {Family} */ family) => ({
    family,
    id: (await ask(`${family}/import`, { body, signal })).id,
  });
  return importAs(likelier).catch((error) => {
    if (error instanceof Refusal && error.status === 409) return importAs(other);
    throw error;
  });
}
