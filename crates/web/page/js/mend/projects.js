// Mendings as the engine describes them. Fragments and photos are numbered from 1, groups from 0.

/** @import { Photo } from "../project/pictures.js" */

/** @typedef {"torn" | "strips" | "tiles" | "overlap"} Kind */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {number} modified Seconds since 1970.
 * @property {Kind | null} kind
 * @property {string} headline
 * @property {string} [error]
 */

/**
 * @typedef {object} Fragment Points are pixels of its photo.
 * @property {number} id
 * @property {string} image
 * @property {number} photo
 * @property {number[][]} outline
 * @property {number[]} centre
 * @property {{ group: number, transform: number[][], confidence: number } | null} placement
 */

/**
 * @typedef {object} Step
 * @property {number} fragment
 * @property {number} group
 * @property {number} degrees
 * @property {boolean} doubtful
 * @property {string} turn
 * @property {string} put It names the neighbours among the steps before it.
 */

/**
 * @typedef {object} Project
 * @property {string} id
 * @property {number} revision
 * @property {Kind | null} kind
 * @property {boolean} solved
 * @property {boolean} complete
 * @property {string[]} summary
 * @property {string[]} warnings
 * @property {{ width: number, height: number, fragments: number }[]} groups
 * @property {Fragment[]} fragments
 * @property {{ fragments: number[], confidence: number }[]} joins
 * @property {number[]} leftovers
 * @property {Step[]} steps
 * @property {Photo[]} photos
 * @property {number} decisions
 */

/** The engine's summary calls a fragment of less confidence doubtful. */
const DOUBTFUL_BELOW = 0.9;

/** What the engine's sentences call one fragment, and a title for the whole. */
const WORDS = {
  torn: { noun: "fragment", title: "Fragments" },
  strips: { noun: "strip", title: "Strips" },
  tiles: { noun: "tile", title: "Tiles" },
  overlap: { noun: "picture", title: "Overlapping pictures" },
};

/** @param {{ kind: Kind | null }} project */
export function wordsFor({ kind }) {
  return WORDS[kind ?? "torn"];
}

/** @param {Fragment} fragment */
export function isDoubtful({ placement }) {
  return Boolean(placement && placement.confidence < DOUBTFUL_BELOW);
}

/** @param {number} confidence From 0 to 1. It is rounded down, as in the engine's sentences. */
export function howSure(confidence) {
  return `${Math.floor(Math.round(1000 * confidence) / 10)}% sure`;
}
