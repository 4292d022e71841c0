// Files that the user has handed over and the engine has not yet taken. They are stored first, so
// that a reload or a lost connection drops none.

import { newKey, Store } from "./storage.js";

/**
 * @typedef {object} Arrival
 * @property {string} key
 * @property {File} file
 * @property {string} [project] The project that it is for, once that is known.
 * @property {boolean} [wasSent] It may have got through, although no answer came.
 */

/** @type {Store<Arrival>} */
export const inbox = new Store("unpuzzle-inbox", "files");

/**
 * @param {File[]} files
 * @param {string} [project]
 */
export function receive(files, project) {
  return keep(files.map((file) => ({ key: newKey(), file, project })));
}

/** In one transaction, as there may be hundreds. @param {Arrival[]} arrivals */
export async function keep(arrivals) {
  await inbox.apply(new Map(arrivals.map((arrival) => [arrival.key, arrival])));
  return arrivals;
}

/** @param {string | undefined} project None for the files that have not been looked at. */
export async function waitingFor(project) {
  return (await inbox.all()).filter((arrival) => arrival.project === project);
}

/** @param {Arrival[]} arrivals */
export function dismiss(arrivals) {
  return inbox.apply(new Map(arrivals.map(({ key }) => [key, undefined])));
}
