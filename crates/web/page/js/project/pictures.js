// The engine's pictures of one project, each fetched once for as long as its screen is shown.

import { picture } from "../api.js";

/**
 * @typedef {object} Photo
 * @property {number} id
 * @property {string} image
 * @property {number} width
 * @property {number} height
 * @property {number} [pieces]
 * @property {boolean} [retake] It shows where known pieces lie now, and brought none.
 */

/**
 * @typedef {object} Source
 * @property {string} key It changes with the picture.
 * @property {() => Promise<Blob>} file
 * @property {() => Promise<string>} url One for all images, so that the browser decodes it once.
 */
/** @typedef {{ version: number, file: Promise<Blob>, url?: Promise<string> }} Fetched */

/** With more pieces than this in a photo, each needs all the pixels that the engine gives. */
const CROWDED = 150;
/** The longer side at which any other photo is shown, in pixels. */
const SIDE = { usual: 2400, least: 1800 };

export class Pictures {
  /** @type {Map<string, Fetched>} */
  #fetched = new Map();
  #photoVersion = 0;

  /**
   * @param {string} path The project's.
   * @param {AbortSignal} signal
   */
  constructor(path, signal) {
    this.path = path;
    signal.addEventListener("abort", () => this.#fetched.forEach(release));
  }

  /**
   * @param {Photo} photo
   * @param {number} [side] The longer one, in pixels.
   */
  photo(photo, side = sideToShow(photo)) {
    return this.#source(`photos/${photo.id}`, { side }, this.#photoVersion);
  }

  /** The photos' numbers now mean other photos. */
  renumberPhotos() {
    this.#photoVersion++;
  }

  /** @param {number} version A new one takes the old picture's place. */
  box(version) {
    return this.#source("box", {}, version);
  }

  /**
   * @param {string} name
   * @param {number} version A new one takes the old picture's place.
   * @param {Record<string, number>} [query]
   */
  file(name, version, query = {}) {
    return this.#source(`files/${name}`, query, version);
  }

  /**
   * @param {string} route
   * @param {Record<string, number>} query
   * @param {number} version
   * @returns {Source}
   */
  #source(route, query, version) {
    const slot = `${route} ${Object.values(query)}`;
    /** @returns {Fetched} */
    const fetched = () => {
      const known = this.#fetched.get(slot);
      if (known?.version === version) return known;
      if (known) release(known);
      const fresh = { version, file: picture(`${this.path}/${route}`, query) };
      this.#fetched.set(slot, fresh);
      // A failure is not kept, so that the next look tries again.
      fresh.file.catch(() => this.#fetched.get(slot) === fresh && this.#fetched.delete(slot));
      return fresh;
    };
    const url = () => {
      const known = fetched();
      return (known.url ??= known.file.then(URL.createObjectURL));
    };
    return { key: `${slot} ${version}`, file: () => fetched().file, url };
  }
}

/** @param {Photo} photo */
function sideToShow({ width, height, pieces = 0, retake }) {
  if (pieces > CROWDED || retake) return 4096;
  // The engine decodes half of a photo's size in a third of the time.
  const half = Math.max(width, height) >> 1;
  return half >= SIDE.least ? Math.min(half, SIDE.usual) : SIDE.usual;
}

/** @param {Fetched} fetched */
function release({ url }) {
  // An image that has been waiting for it must first begin to load.
  const later = (/** @type {string} */ url) => setTimeout(URL.revokeObjectURL, 10_000, url);
  url?.then(later, () => {});
}

/**
 * Gives a small `img` or an SVG `image` its picture when that comes.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Source} source
 */
export function showing(element, source) {
  const attribute = element instanceof HTMLImageElement ? "src" : "href";
  source.url().then(
    (url) => element.setAttribute(attribute, url),
    // The viewer beside it says so, and offers to try again.
    () => {},
  );
  return element;
}

/** @param {Source} source */
export async function decoded(source) {
  const image = new Image();
  image.src = await source.url();
  await image.decode();
  return image;
}
