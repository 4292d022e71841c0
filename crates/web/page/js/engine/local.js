// The page's engine on the static site: workers, with the projects in the browser's storage.

import { Store } from "../storage.js";
import { Engine } from "./engine.js";
import { beforeInstalling, watchForVersions } from "./installation.js";
import { moduleNamed } from "./modules.js";
import { photosAtOnce } from "./platform.js";
import { keepWorkerReady } from "./pool.js";
import { rehearse } from "./rehearsal.js";

/** @import { Call } from "../call.js" */
/** @import { StoredFile } from "./draft.js" */

export { takeShared } from "./installation.js";

/** Nobody chooses a photo sooner, and a live camera has sent its first frame by then. */
const REHEARSAL_DELAY_MILLISECONDS = 300;

/** @type {Store<StoredFile>} */
const projects = new Store("unpuzzle-projects", "files");
const engine = new Engine(projects);
/** Asked once, as Firefox asks the user. @type {Promise<boolean> | undefined} */
let persistence;
/** The modules that have been rehearsed, or have begun to be. */
const rehearsed = new Set();
let rehearsal = new AbortController();

/**
 * @param {string} path
 * @param {Call} call
 */
export function send(path, call) {
  // Whoever sends something has begun work that is worth keeping.
  if (call.body) persistence ??= navigator.storage?.persist().catch(() => false);
  if (call.body) rehearsal.abort();
  return beforeInstalling(engine.send(path, call));
}

/** Whether the browser has promised not to clear the storage when space runs short. */
export async function isPersistent() {
  return Boolean(await navigator.storage?.persisted().catch(() => false));
}

export const { traces } = engine;

/**
 * Cuts out the pieces for a jigsaw's picture, if there is a core to spare while it is solved.
 * @param {string} path The project's.
 * @param {AbortSignal} [signal]
 */
export async function expectPicture(path, signal) {
  if ((await photosAtOnce()) > 1) engine.send(`${path}/album`, { signal }).catch(() => {});
}

/** Uses the time in which the user chooses a file. If it fails, so will the call, and say why. */
export function expectFile() {
  rehearsal.abort();
  rehearsal = new AbortController();
  keepWorkerReady();
  beforeInstalling(getReady(rehearsal.signal)).catch(() => {});
}

/** @param {AbortSignal} signal */
async function getReady(signal) {
  const delay = new Promise((resolve) => setTimeout(resolve, REHEARSAL_DELAY_MILLISECONDS));
  await Promise.all([moduleNamed("picture"), delay]);
  for (const module of /** @type {const} */ (["picture", "jigsaw"])) {
    // The photo may be a Sudoku, so the jigsaw's module is not worth a download yet.
    const isAtHand = module === "picture" || navigator.serviceWorker?.controller;
    if (signal.aborted || rehearsed.has(module) || !isAtHand) continue;
    rehearsed.add(module);
    await rehearse(engine, module, signal);
    keepWorkerReady();
  }
}

watchForVersions();
beforeInstalling(Promise.resolve());
