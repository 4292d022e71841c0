// Files with what was read in them. The engine keeps none, so the page does.

import { ask } from "../api.js";
import { link } from "../route.js";
import { ageOf, newKey, Store } from "../storage.js";
import { fromJson, toQuery } from "./position.js";

/** @import { PositionJson } from "./position.js" */
/** @import { Cage } from "./rules.js" */

/**
 * @typedef {object} Sighting A grid as it was seen in a photo.
 * @property {number[][]} corners
 * @property {number[][]} crossings
 * @property {{ digit: number, entry: boolean, runners_up: { digit: number }[] }[]} cells
 * @property {Cage[]} [cages]
 * @property {number[]} [doubtful_cages] Indices into `cages`.
 * @property {string} picture The grid squared up.
 */

/**
 * @typedef {object} Photo
 * @property {number} width
 * @property {number} height
 * @property {number} [page] The one that was read, from 1.
 * @property {number} pages
 * @property {string} picture
 */

/** @typedef {{ page?: number, corners?: string, size?: number, votes?: string }} Search */

/**
 * @typedef {object} Shot
 * @property {string} key
 * @property {File} file
 * @property {Search} search
 * @property {{ grids: (PositionJson & Sighting)[], warnings: string[], photo: Photo | null }} found
 *   A text's grids have no sighting.
 */

/** Of the shots that no game uses, those of the last week are kept, and never fewer than 12. */
const SPARE = { milliseconds: 7 * 24 * 3600_000, count: 12 };
/** @type {Store<Shot>} */
const shots = new Store("unpuzzle", "shots");

/**
 * @param {File} file
 * @param {Search} search
 * @param {AbortSignal} signal
 */
export async function readShot(file, search, signal) {
  const query = { ...search, pictures: true };
  return keepShot(file, search, await ask("sudoku/read", { body: file, query, signal }));
}

/**
 * @param {File} file
 * @param {Search} search
 * @param {Shot["found"]} found
 */
export async function keepShot(file, search, found) {
  /** @type {Shot} */
  const shot = { key: newKey(), file, search, found };
  await shots.put(shot);
  return shot;
}

/** @param {string | null | undefined} key */
export async function findShot(key) {
  return key ? shots.get(key) : undefined;
}

/** @param {Set<string | undefined>} used The keys of the shots that games need. */
export async function dropOldShots(used) {
  const spare = (await shots.keys()).filter((key) => !used.has(key)).slice(0, -SPARE.count);
  for (const key of spare) if (ageOf(key) > SPARE.milliseconds) await shots.delete(key);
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
 * @param {Shot[]} chosen
 * @param {{ family: string, id: string }} [project] Of the other photos that came with them.
 */
export function linkToShots(chosen, project) {
  const { grids, photo } = chosen[0].found;
  if (chosen.length === 1 && grids.length === 1 && (photo?.pages ?? 1) === 1 && !project)
    return linkToGrid(chosen[0], 0);
  const keys = chosen.map((shot) => shot.key).join("-");
  return link("choose", { photo: keys, ...(project && { [project.family]: project.id }) });
}
