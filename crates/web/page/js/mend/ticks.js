// How far the user has got with a mending's guide. The engine does not need to know, so it stays in
// this browser.

import { Store } from "../storage.js";

/**
 * By project. A fragment is known by where it lies, since its number changes with the photos.
 * @type {Store<{ key: string, placed: string[] }>}
 */
export const ticks = new Store("unpuzzle-mending", "ticks");
