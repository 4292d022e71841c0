// The WebAssembly modules, each fetched and compiled once, when a call first needs it.

import { Refusal, Unreachable } from "../failures.js";
import { Instance } from "./host.js";
import { fetchModule } from "./platform.js";

/**
 * @typedef {object} Route
 * @property {string} pattern Its path, with variable parts in braces.
 * @property {string} work A variant of `Work` in crates/app.
 * @property {string} name Its module's.
 * @property {WebAssembly.Module} module
 * @property {string} [id] The project that the address names.
 */

export const NOT_LOADED =
  "this part of unpuzzle is not on this device yet. Connect to the internet, and reload the page";
const TOO_OLD =
  "this browser cannot run unpuzzle. It needs WebAssembly with SIMD, as in Safari 16.4, " +
  "Chrome 99 or Firefox 114";
const JOB_MODULES = ["sudoku", "picture", "jigsaw", "mend"];

/** @type {Map<string, Promise<{ module: WebAssembly.Module, routes: string[][] }>>} */
const loaded = new Map();
/** The names of those that have arrived. @type {string[]} */
const atHand = [];

/** @param {string} name */
async function load(name) {
  try {
    const response = await fetchModule(name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    // Streaming lets the browser keep the optimised code for the next visit, but not every file
    // server names the type that it insists on.
    const module = await (response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
    const { routes } = await Instance.soon(module);
    atHand.push(name);
    return { module, routes };
  } catch (cause) {
    loaded.delete(name);
    const isTooOld = !globalThis.WebAssembly || cause instanceof WebAssembly.CompileError;
    throw isTooOld ? new Refusal(TOO_OLD, 501) : new Unreachable(NOT_LOADED, { cause });
  }
}

/** @param {string} name */
export function moduleNamed(name) {
  const result = loaded.get(name) ?? load(name);
  loaded.set(name, result);
  return result;
}

/**
 * The route for an address, and the id of the project that the address names. Each module knows its
 * own routes, and those at hand and then the likeliest are asked first, so that no other need be
 * downloaded.
 * @param {string} method
 * @param {string} path
 * @param {boolean} hasFile
 * @param {() => void} onWait Called when a module is not at hand.
 * @returns {Promise<Route>}
 */
export async function routeOf(method, path, hasFile, onWait) {
  const parts = path.split("/");
  const isOfProjects = parts[0] === "jigsaw" || parts[0] === "mend";
  const likeliest = isOfProjects ? parts[0] : hasFile ? "picture" : "sudoku";
  for (const name of new Set([...atHand, likeliest, ...JOB_MODULES])) {
    const arriving = moduleNamed(name);
    if (!atHand.includes(name)) onWait();
    const { module, routes } = await arriving;
    for (const [its, pattern, work] of routes) {
      const expected = pattern.split("/");
      const fits = expected.every((part, index) => part === parts[index] || part.startsWith("{"));
      if (its !== method || expected.length !== parts.length || !fits) continue;
      const id = parts[expected.indexOf("{id}")];
      return { pattern, work, name, module, id: id && decodeURIComponent(id) };
    }
  }
  throw new Refusal(`there is no job at ${method} ${path}`, 404);
}
