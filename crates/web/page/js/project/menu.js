// The lines of the More menu that every project has.

import { download } from "../api.js";
import { go, link } from "../route.js";
import { waiting } from "../sheets.js";
import { confirmDiscard, NOUNS, projectLink } from "./projects.js";

/** @import { Action } from "../controls.js" */
/** @import { IconName } from "../icons.js" */
/** @import { ProjectSession } from "./session.js" */

/**
 * The action that downloads one of the project's files.
 * @param {ProjectSession} session
 * @param {string} name
 */
export function saving({ path }, name) {
  return () => waiting("Drawing", (signal) => download(name, `${path}/files/${name}`, { signal }));
}

/**
 * @param {ProjectSession} session
 * @returns {[IconName, string, Action]}
 */
export function exportItem({ family, path }) {
  const pack = (/** @type {AbortSignal} */ signal) =>
    download(`${NOUNS[family]}.unpuzzle.zip`, `${path}/export`, { signal });
  return ["download", "Export it for another device", () => waiting("Packing", pack)];
}

/**
 * @param {ProjectSession} session
 * @returns {[IconName, string, Action]}
 */
export function deletionItem({ family, id }) {
  const leaveOrReturn = (/** @type {boolean} */ isDeleted) =>
    go(isDeleted ? link("") : projectLink(family, id));
  return ["trash", `Delete this ${NOUNS[family]}`, () => confirmDiscard(family, id, leaveOrReturn)];
}
