// Jigsaws as the engine describes them.

/** @import { Shape } from "../project/marks.js" */

/** @typedef {{ group: number, cell: string }} Spot */

/** @typedef {import("../project/pictures.js").Photo & { pieces: number }} Photo */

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
 * @property {boolean} may_be_fragments Whether a mending of its photos is worth a try.
 * @property {string[]} [skipped] After adding a photo.
 */

/** @param {string} cell `r3c4` */
export function rowAndColumn(cell) {
  return (cell.match(/-?\d+/g) ?? []).map(Number);
}
