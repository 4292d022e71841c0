// Changes to projects that the page shows at once and the engine learns of when it can be reached:
// ticks, and deletions whose time for Undo has passed. They are stored until then.

import { ask, Refusal } from "../api.js";
import { dismiss, waitingFor } from "../inbox.js";
import { ticks as mendingTicks } from "../mend/ticks.js";
import { toast, UNDO_MILLISECONDS } from "../messages.js";
import { ageOf, newKey, Store } from "../storage.js";

/** @typedef {{ pieces: number[], built: boolean }} Ticks */
/** @typedef {"jigsaw" | "mend"} Family The first part of a project's routes, and its screen. */
/**
 * Without ticks, a deletion. Without a family, for a jigsaw.
 * @typedef {{ key: string, project: string, family?: Family, ticks?: Ticks }} Letter
 */

const RETRY_MILLISECONDS = 3000;

/** @type {Store<Letter>} */
const letters = new Store("unpuzzle-outbox", "letters");
/** Fires `tried`, with what {@link send} gives as its detail. */
export const outboxEvents = new EventTarget();
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let retry = 0;

/**
 * @param {Family} family
 * @param {string} id
 */
export function pathOf(family, id) {
  return `${family}/projects/${encodeURIComponent(id)}`;
}

/** Sends what an earlier visit left behind, and from then on whatever can be sent. */
export function keepSending() {
  addEventListener("online", send);
  send();
}

/**
 * @param {string} project
 * @param {Ticks} ticks
 */
export async function postTicks(project, ticks) {
  await letters.put({ key: newKey(), project, ticks });
  send();
}

/**
 * Gives the call that takes the deletion back.
 * @param {Family} family
 * @param {string} project
 */
export async function postDeletion(family, project) {
  const { key } = await letters.put({ key: newKey(), family, project });
  send();
  return () => letters.delete(key);
}

/**
 * The ticks that the engine may not have yet, oldest first.
 * @param {string} id
 */
export async function unsentTicks(id) {
  return (await letters.all()).flatMap(({ project, ticks }) => (project === id && ticks) || []);
}

/** The ids of the projects that are as good as deleted. */
export async function beingDeleted() {
  return (await letters.all()).flatMap(({ project, ticks }) => (ticks ? [] : [project]));
}

/**
 * Sends all that is due, in order, and says whether it got through.
 * @returns {Promise<boolean>}
 */
export function send() {
  const result = sending.then(async () => {
    const isThrough = await sendDue();
    clearTimeout(retry);
    if ((await letters.all()).length) retry = setTimeout(send, RETRY_MILLISECONDS);
    outboxEvents.dispatchEvent(new CustomEvent("tried", { detail: isThrough }));
    return isThrough;
  });
  sending = result;
  return result;
}

async function sendDue() {
  // A deletion waits a little longer than its Undo stands.
  const isDue = (/** @type {Letter} */ { key, ticks }) =>
    ticks || ageOf(key) > UNDO_MILLISECONDS + RETRY_MILLISECONDS;
  // Read again before each letter: another tab may be sending too.
  for (let letter; (letter = (await letters.all()).find(isDue));) {
    try {
      await deliver(letter);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status >= 500) return false;
      if (error.status !== 404) toast(`a change was not saved: ${error.message}`);
    }
    await letters.delete(letter.key);
  }
  return true;
}

/** @param {Letter} letter */
async function deliver({ family = "jigsaw", project, ticks }) {
  if (ticks) return ask(`${pathOf(family, project)}/built`, { body: ticks });
  await dismiss(await waitingFor(project));
  if (family === "mend") await mendingTicks.delete(project);
  return ask(pathOf(family, project), { method: "DELETE" });
}
