// The lines of the More menu that every project has.

import { download, fileOf } from "../api.js";
import { receive } from "../inbox.js";
import { go, link } from "../route.js";
import { waiting } from "../sheets.js";
import { confirmDiscard, NOUNS, projectLink } from "./projects.js";
import { startAs } from "./start.js";

/** @import { Action } from "../controls.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Family } from "./outbox.js" */
/** @import { Photo } from "./pictures.js" */
/** @import { ProjectSession } from "./session.js" */

/**
 * The action that downloads one of the project's files.
 * @param {ProjectSession} session
 * @param {string} name
 * @param {Record<string, number>} [query]
 * @param {string} [savedAs]
 */
export function saving({ path }, name, query, savedAs = name) {
  return () =>
    waiting("Drawing", (signal) => download(savedAs, `${path}/files/${name}`, { query, signal }));
}

/**
 * A photo as large as the engine gives it.
 * @param {ProjectSession} session
 * @param {Photo} photo
 * @param {AbortSignal} signal
 */
export function copyOf({ path }, { id, image }, signal) {
  return fileOf(image, `${path}/photos/${id}`, { query: { side: 4096 }, signal });
}

/**
 * Overrules the engine: a new project of the other family gets the photos. This one stays.
 * @param {Family} family
 * @param {ProjectSession} session
 */
export async function reopenAs(family, session) {
  const files = await waiting("Copying the photos", (signal) =>
    Promise.all(session.project.photos.map((photo) => copyOf(session, photo, signal))),
  );
  go(projectLink(family, (await startAs(family, await receive(files))).id));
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
