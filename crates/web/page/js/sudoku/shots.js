// Uploaded files with what was read in them. The server keeps none, so the browser keeps the last
// few for reloads.

import { ask } from "../api.js";
import { link } from "../route.js";
import { fromJson, toQuery } from "./position.js";

/** @import { PositionJson } from "./position.js" */

/**
 * @typedef {object} Sighting A grid as it was seen in a photo.
 * @property {number[][]} corners
 * @property {number[][]} crossings
 * @property {{ digit: number, entry: boolean, doubt: string | null, runners_up: { digit: number }[]
 *   }[]} cells
 * @property {string} picture The grid squared up.
 */

/** @typedef {{ width: number, height: number, pages: number, picture: string }} Photo */
/** @typedef {{ page?: number, corners?: string, size?: number }} Search */

/**
 * @typedef {object} Shot
 * @property {string} key
 * @property {File} file
 * @property {Search} search
 * @property {{ grids: (PositionJson & Sighting)[], warnings: string[], photo: Photo | null }} found
 *   A text's grids have no sighting.
 */

const KEPT = 12;
/** @type {Map<string, Shot>} */
const inMemory = new Map();

/**
 * @param {File} file
 * @param {Search} search
 * @param {AbortSignal} signal
 * @returns {Promise<Shot>}
 */
export async function readShot(file, search, signal) {
  const found = await ask("sudoku/read", {
    body: file,
    query: { ...search, pictures: true },
    signal,
  });
  // Keys sort by age.
  const shot = {
    key: Date.now().toString(36) + Math.random().toString(36).slice(2, 5),
    file,
    search,
    found,
  };
  inMemory.set(shot.key, shot);
  // Private browsing and full disks refuse storage. Then only the photo is lost on a reload, not
  // the position.
  keep(shot).catch(() => {});
  return shot;
}

/**
 * @param {string | null} key
 * @returns {Promise<Shot | undefined>}
 */
export async function findShot(key) {
  if (!key) return undefined;
  return (
    inMemory.get(key) ??
    settled((await store("readonly").catch(() => undefined))?.get(key)).catch(() => undefined)
  );
}

/**
 * Like {@link findShot}, for the screens that cannot do without.
 * @param {string | null} key
 */
export async function needShot(key) {
  const shot = await findShot(key);
  if (!shot) throw new Error("the photo is no longer in this browser. Choose it again");
  return shot;
}

/**
 * @param {Shot} shot
 * @param {number} index
 */
export function linkToGrid(shot, index) {
  const source = shot.found.photo ? { photo: shot.key, grid: index, mode: "edit" } : {};
  return link("sudoku", { ...toQuery(fromJson(shot.found.grids[index])), ...source });
}

/**
 * The only grid, or else the choice between them.
 * @param {Shot[]} shots
 */
export function linkToShots(shots) {
  const { grids, photo } = shots[0].found;
  if (shots.length === 1 && grids.length === 1 && (photo?.pages ?? 1) === 1)
    return linkToGrid(shots[0], 0);
  return link("choose", { photo: shots.map((shot) => shot.key).join("-") });
}

/** @param {Shot} shot */
async function keep(shot) {
  const shots = await store("readwrite");
  shots.put(shot);
  for (const key of (await settled(shots.getAllKeys()))?.slice(0, -KEPT) ?? []) shots.delete(key);
}

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  const opening = indexedDB.open("unpuzzle", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("shots", { keyPath: "key" });
  await settled(opening);
  return opening.result.transaction("shots", mode).objectStore("shots");
}

/**
 * @template Result
 * @param {IDBRequest<Result> | undefined} request
 * @returns {Promise<Result | undefined>}
 */
async function settled(request) {
  return (
    request &&
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    })
  );
}
