// Projects as the server describes them, and starting and deleting one.

import { ask } from "../api.js";
import { reasonOf, toast } from "../messages.js";
import { link } from "../route.js";
import { confirmed, waiting } from "../sheets.js";

/** @typedef {{ group: number, cell: string }} Spot */
/** @typedef {{ id: number, image: string, page?: number, width: number, height: number, pieces: number }} Photo */
/** @typedef {{ centre: number[], outline: number[][] }} Shape */
/** @typedef {{ id: string, modified: number, pieces: number, solved: boolean, built: number, error?: string }} Listing */

/**
 * @typedef {object} Piece Points are pixels of its photo.
 * @property {number} id
 * @property {number} photo
 * @property {number[][]} outline
 * @property {number[][]} corners
 * @property {string[]} sides
 * @property {(Spot & { turn: number }) | null} placement
 */

/** @typedef {Spot & { piece: number, degrees: number, doubtful: boolean, turn: string, put: string }} Step */

/**
 * @typedef {object} Layout The geometry of the assembled picture.
 * @property {number} width
 * @property {number} height
 * @property {number} side
 * @property {(Shape & { piece: number })[]} pieces
 * @property {(Shape & Spot)[]} holes
 */

/**
 * @typedef {object} Project
 * @property {string} id
 * @property {number} revision
 * @property {boolean} complete
 * @property {string[]} summary
 * @property {{ name: string, rows: number, cols: number }[]} groups
 * @property {Piece[]} pieces
 * @property {Photo[]} photos
 * @property {{ photo: number, pieces: number[], text: string }[]} advice
 * @property {{ quarter_turns: number, face_down: boolean }} view
 * @property {number} decisions
 * @property {Layout | null} layout
 * @property {Step[]} steps
 * @property {number[]} built
 * @property {string[]} [skipped] After adding a photo.
 * @property {number} [unplaced] After undoing a placement.
 */

/** @param {string} id */
export function pathOf(id) {
  return `jigsaw/projects/${encodeURIComponent(id)}`;
}

/**
 * @param {string} id
 * @param {string} [tab]
 */
export function jigsawLink(id, tab) {
  return link("jigsaw", { id, tab });
}

/**
 * Adds one file. One that cannot be used is reported, and gives nothing.
 * @param {string} id
 * @param {File} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<Project | undefined>}
 */
export async function addFile(id, file, signal) {
  try {
    const project = await ask(`${pathOf(id)}/photos`, {
      body: file,
      query: { name: file.name },
      signal,
    });
    if (project.skipped.length) toast(`left out ${project.skipped[0]}`);
    return project;
  } catch (error) {
    signal?.throwIfAborted();
    toast(`“${file.name}”: ${reasonOf(error)}`);
    return undefined;
  }
}

/** @param {File[]} files */
export async function startJigsaw(files) {
  /** @type {Project} */
  let project = await ask("jigsaw/projects", { method: "POST" });
  try {
    for (const [index, file] of files.entries()) {
      const label =
        files.length > 1
          ? `Finding pieces in photo ${index + 1} of ${files.length}`
          : "Finding the pieces";
      project = (await waiting(label, (signal) => addFile(project.id, file, signal))) ?? project;
    }
  } catch (error) {
    // Cancelled: the photos so far are kept, if there are any.
    if (project.photos.length) return project;
    await discard(project.id);
    throw error;
  }
  return project;
}

/** @param {string} id */
export function discard(id) {
  return ask(pathOf(id), { method: "DELETE" });
}

/** @param {string} id */
export async function confirmDiscard(id) {
  const agreed = await confirmed(
    "Delete this jigsaw?",
    "Its photos and your progress will be gone for good.",
    "Delete",
  );
  if (agreed) await discard(id);
  return agreed;
}

/** @param {string} cell `r3c4` */
export function rowAndColumn(cell) {
  return (cell.match(/-?\d+/g) ?? []).map(Number);
}
