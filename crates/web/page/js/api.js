// The screens' one way to the engine: `ask` for JSON, and the others here for files. The engine is
// the server, or on the static site workers on this device. api/openapi.json describes the calls.
// One that fails throws a `Refusal` or `Unreachable`, whose message is fit for the user.

import { Refusal } from "./failures.js";
import * as server from "./server.js";

/** @typedef {import("./call.js").Call} Call */

export { Refusal, Unreachable } from "./failures.js";

/** `cargo xtask site` marks its page so. */
const IS_SITE = Boolean(document.querySelector('meta[name="engine"]'));
/** What only the static site has. */
export const site = IS_SITE ? import("./engine/local.js") : undefined;

/**
 * @param {string} path
 * @param {Call} call
 */
async function send(path, call) {
  // A server that refuses a body early may close the connection before the browser reads the
  // reason, and a worker would first read all of it. An exported project holds many photos.
  const mebibytes = IS_SITE && path.endsWith("/import") ? 512 : 128;
  if (call.body instanceof Blob && call.body.size > mebibytes * 2 ** 20)
    throw new Refusal(`the file is larger than the limit of ${mebibytes} MiB`, 413);
  return ((await site) ?? server).send(path, call);
}

/**
 * Says which photos are about to be added to a jigsaw. Workers can start on several at once.
 * @param {File[]} files
 */
export async function lookAhead(files) {
  const traces = (await site)?.traces;
  for (const file of files) traces?.of(file);
}

/**
 * The same, but waits until some of them can be added by one call, and says how many.
 * @param {File[]} files
 * @param {AbortSignal} signal
 * @param {(done: number) => void} onProgress
 */
export async function nextBatch(files, signal, onProgress) {
  return (await site)?.traces.batch(files, signal, onProgress) ?? 1;
}

/**
 * The engine's JSON answer.
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function ask(path, call = {}) {
  return JSON.parse(await (await send(path, call)).text());
}

/**
 * A picture that the engine draws.
 * @param {string} path
 * @param {Call["query"]} [query]
 */
export function picture(path, query) {
  return send(path, { query });
}

/**
 * The engine's answer as a file of this name.
 * @param {string} name
 * @param {string} path
 * @param {Call} call
 */
export async function fileOf(name, path, call) {
  return new File([await send(path, call)], name);
}

/**
 * Saves the engine's answer as a file.
 * @param {string} name
 * @param {string} path
 * @param {Call} [call]
 */
export async function download(name, path, call = {}) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await send(path, call));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
