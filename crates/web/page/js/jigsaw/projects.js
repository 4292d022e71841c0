// Projects as the engine describes them, and starting and deleting one.

import { ask, Refusal } from "../api.js";
import { dismiss, inbox } from "../inbox.js";
import { toast, undoable } from "../messages.js";
import { link } from "../route.js";
import { confirmed } from "../sheets.js";
import { pathOf, postDeletion } from "./outbox.js";

/** @import { Arrival } from "../inbox.js" */

/** @typedef {{ group: number, cell: string }} Spot */
/** @typedef {{ centre: number[], outline: number[][] }} Shape */

/**
 * @typedef {object} Photo
 * @property {number} id
 * @property {string} image
 * @property {number} width
 * @property {number} height
 * @property {number} pieces
 * @property {boolean} [retake] It shows where known pieces lie now, and brought none.
 */

/**
 * @typedef {object} Found What a new photo shows.
 * @property {{ id: number | null, text: string, on_box?: number[] }[]} pieces
 * @property {string} summary
 * @property {boolean} kept
 * @property {Project} [project]
 */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {number} modified Seconds since 1970.
 * @property {number} pieces
 * @property {boolean} solved
 * @property {number} built
 * @property {string} [error]
 */

/**
 * @typedef {object} Piece Points are pixels of its photo.
 * @property {number} id
 * @property {number} photo
 * @property {number[][]} outline
 * @property {number[][]} corners
 * @property {string[]} sides
 * @property {boolean} built It was photographed joined to others.
 * @property {(Spot & { turn: number }) | null} placement
 * @property {number[]} [on_box] In pixels of the box's picture.
 * @property {{ photo: number, outline: number[][], corners: number[][] }} [now] From a retake.
 */

/**
 * A place on the photo of what was built before.
 * @typedef {{ photo: number, centre: number[], outlines: number[][][] }} OnPhoto
 */

/**
 * @typedef {object} Instruction
 * @property {number} piece
 * @property {number[]} clump The pieces that are joined to it, and move along.
 * @property {OnPhoto | null} on_photo
 * @property {number} degrees
 * @property {boolean} doubtful
 * @property {boolean} built
 * @property {string} turn
 * @property {string} put It takes the step before to be the last one done.
 * @property {{ piece: number, direction: "above" | "right" | "below" | "left" } | null} leans_on
 */

/** @typedef {Spot & Instruction} Step */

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
 * @property {(Spot & { on_photo?: OnPhoto })[]} holes
 * @property {Photo[]} photos
 * @property {{ image: string, width: number, height: number, located: number, side: number }} [box]
 * @property {{ photo: number, pieces: number[], text: string }[]} advice
 * @property {{ quarter_turns: number, face_down: boolean }} view
 * @property {number} decisions
 * @property {Layout | null} layout
 * @property {Step[]} steps
 * @property {number[]} lift Built pieces that now belong elsewhere.
 * @property {number[]} misbuilt Built pieces that were left in place, though they belong elsewhere.
 * @property {number[]} loose Pieces without a place.
 * @property {boolean} is_jigsaw Whether enough was found to call it one.
 * @property {string[]} [skipped] After adding a photo.
 */

/**
 * @param {string} id
 * @param {string} [tab]
 */
export function jigsawLink(id, tab) {
  return link("jigsaw", { id, tab });
}

/** @returns {Promise<string>} Its id. */
export async function newJigsaw() {
  return (await ask("jigsaw/projects", { method: "POST" })).id;
}

/**
 * Adds a file from the inbox, which it leaves once the engine has answered. One that cannot be used
 * is reported, and gives nothing.
 * @param {string} id
 * @param {Arrival} arrival
 * @param {AbortSignal} signal
 * @returns {Promise<Project | undefined>}
 */
export async function addArrival(id, arrival, signal) {
  const { file, wasSent } = arrival;
  await inbox.put({ ...arrival, wasSent: true });
  const call = { body: file, query: { name: file.name }, signal };
  const project = await ask(`${pathOf(id)}/photos`, call).catch((error) => {
    if (signal.aborted || !(error instanceof Refusal)) throw error;
    toast(`“${file.name}”: ${error.message}`);
  });
  await dismiss([arrival]);
  // The second sending of a photo is left out as a copy of the first, which is no news.
  if (project?.skipped.length && !wasSent) toast(`left out ${project.skipped[0]}`);
  return project;
}

/** @param {string} id Of a jigsaw that the user never saw. */
export function discard(id) {
  return ask(pathOf(id), { method: "DELETE" });
}

/**
 * @param {string} id
 * @param {(isDeleted: boolean) => unknown} onChange Called on deleting, and again on Undo.
 */
export async function confirmDiscard(id, onChange) {
  const text = "Its photos and your progress go with it.";
  if (!(await confirmed("Delete this jigsaw?", text, "Delete"))) return;
  const restore = await postDeletion(id);
  await onChange(true);
  undoable("jigsaw deleted", () => restore().then(() => onChange(false)));
}

/** @param {string} cell `r3c4` */
export function rowAndColumn(cell) {
  return (cell.match(/-?\d+/g) ?? []).map(Number);
}
