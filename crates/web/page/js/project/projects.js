// Starting a project, adding a photo to it, and deleting it. A project is a jigsaw or a mending.

import { ask, Refusal } from "../api.js";
import { dismiss, keep } from "../inbox.js";
import { toast, undoable } from "../messages.js";
import { link } from "../route.js";
import { confirmed } from "../sheets.js";
import { pathOf, postDeletion } from "./outbox.js";

/** @import { Arrival } from "../inbox.js" */
/** @import { Family } from "./outbox.js" */

export const POLL_MILLISECONDS = 250;

/** What sentences call a project. */
export const NOUNS = { jigsaw: "jigsaw", mend: "mending" };

/**
 * @param {Family} family
 * @param {string} id
 * @param {string} [tab]
 */
export function projectLink(family, id, tab) {
  return link(family, { id, tab });
}

/**
 * @param {Family} family
 * @returns {Promise<string>} Its id.
 */
export async function newProject(family) {
  return (await ask(`${family}/projects`, { method: "POST" })).id;
}

/**
 * Adds files from the inbox, which they leave once the engine has answered. If they cannot be used
 * that is reported, and gives nothing.
 * @param {string} path The project's.
 * @param {Arrival[]} arrivals One, or as many as `nextBatch` allows.
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function addArrivals(path, arrivals, signal) {
  const [file, ...more] = arrivals.map(({ file }) => file);
  await keep(arrivals.map((arrival) => ({ ...arrival, wasSent: true })));
  const call = { body: file, more, query: { name: file.name }, signal };
  const project = await ask(`${path}/photos`, call).catch((error) => {
    if (signal.aborted || !(error instanceof Refusal)) throw error;
    toast(`“${file.name}”${andMore(more.length)}: ${error.message}`);
  });
  await dismiss(arrivals);
  // The second sending of a photo is left out as a copy of the first, which is no news.
  if (project?.skipped.length && !arrivals.every(({ wasSent }) => wasSent))
    toast(`left out ${project.skipped[0]}${andMore(project.skipped.length - 1)}`);
  return project;
}

/** @param {number} count */
function andMore(count) {
  return count ? ` (and ${count} more)` : "";
}

/**
 * How the change under way is getting on, if there is one.
 * @param {string} path The project's.
 * @param {AbortSignal} signal
 * @returns {Promise<{ stage: string, fraction?: number } | undefined>}
 */
export async function progressOf(path, signal) {
  const { job } = await ask(`${path}/progress`, { signal });
  if (!job) return undefined;
  const fraction = job.total ? job.done / job.total : undefined;
  return { stage: job.stage.replaceAll("-", " "), fraction };
}

/**
 * Deletes a project that the user never saw, or that another has replaced.
 * @param {Family} family
 * @param {string} id
 */
export function discard(family, id) {
  return ask(pathOf(family, id), { method: "DELETE" });
}

/**
 * @param {Family} family
 * @param {string} id
 * @param {(isDeleted: boolean) => unknown} onChange Called on deleting, and again on Undo.
 */
export async function confirmDiscard(family, id, onChange) {
  const text = "Its photos and your progress go with it.";
  if (!(await confirmed(`Delete this ${NOUNS[family]}?`, text, "Delete"))) return;
  const restore = await postDeletion(family, id);
  await onChange(true);
  undoable(`${NOUNS[family]} deleted`, () => restore().then(() => onChange(false)));
}
