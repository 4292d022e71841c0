// The page's engine on the static site: workers, with the projects in the browser's storage.

import { Store } from "../storage.js";
import { Engine } from "./engine.js";
import { beforeInstalling, watchForVersions } from "./installation.js";
import { moduleNamed } from "./modules.js";
import { keepWorkerReady } from "./pool.js";

/** @import { Call } from "../call.js" */
/** @import { StoredFile } from "./draft.js" */

export { takeShared } from "./installation.js";

/** @type {Store<StoredFile>} */
const projects = new Store("unpuzzle-projects", "files");
const engine = new Engine(projects);
/** Asked once, as Firefox asks the user. @type {Promise<boolean> | undefined} */
let persistence;

/**
 * @param {string} path
 * @param {Call} call
 */
export function send(path, call) {
  // Whoever sends something has begun work that is worth keeping.
  if (call.body) persistence ??= navigator.storage?.persist().catch(() => false);
  return beforeInstalling(engine.send(path, call));
}

/** Whether the browser has promised not to clear the storage when space runs short. */
export async function isPersistent() {
  return Boolean(await navigator.storage?.persisted().catch(() => false));
}

/** @param {File[]} files */
export function lookAhead(files) {
  engine.lookAhead(files);
}

/** Uses the time in which the user chooses a file. If it fails, so will the call, and say why. */
export function expectFile() {
  keepWorkerReady();
  beforeInstalling(moduleNamed("picture")).catch(() => {});
}

watchForVersions();
beforeInstalling(Promise.resolve());
