// A worker: it runs one module's requests, one at a time, in a browser or in Node.

import { draftOf } from "./draft.js";
import { Instance } from "./host.js";
import { fromNode } from "./platform.js";

/** @import { Changes, StoredFile } from "./draft.js" */
/** @import { Bytes, Verb } from "./host.js" */

/**
 * @typedef {object} Task
 * @property {WebAssembly.Module} module
 * @property {Record<string, WebAssembly.Module>} decoders Those that have been loaded.
 * @property {{ method: string, path: string, query: string, seed: number }} request
 * @property {Blob[]} body Its parts. If there are several, each gets a line with its length.
 * @property {StoredFile[]} files
 */

/** @typedef {{ stage: string, done: number, total: number }} Progress */

/**
 * @typedef {object} Outcome One of `answer`, `missing` and `failure`.
 * @property {{ status: number, type: string, bytes: Bytes }} [answer]
 * @property {Changes} [changes]
 * @property {number} [memory] In bytes.
 * @property {string} [missing] The decoder without which the job cannot go on.
 * @property {string} [failure]
 */

/** The page looks at the progress only four times a second. */
const REPORT_MILLISECONDS = 100;
/** Of 1. The jigsaw's outlines need the fine detail. */
const JPEG_QUALITY = 0.95;

/** @type {Instance | undefined} */
let instance;

/** Thrown through the module, which cannot wait for a download. */
class MissingDecoder extends Error {}

/**
 * @param {Task} task
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Outcome>}
 */
async function perform({ module, decoders, request, body, files }, report) {
  let last = { stage: "", time: 0 };
  /** @type {Verb} */
  const progress = ({ stage, done, total }) => {
    if (stage === last.stage && performance.now() < last.time + REPORT_MILLISECONDS) return;
    last = { stage, time: performance.now() };
    report({ stage, done, total });
  };
  /** @type {Verb} */
  const decode = ({ module: name, page }, file) => {
    if (!decoders[name]) throw new MissingDecoder(name);
    try {
      // A new instance each time gives its memory back, and a damaged file can stop only that.
      return Instance.now(decoders[name]).run(page, file).bytes;
    } catch {
      return undefined;
    }
  };
  try {
    const parts = [];
    // In turn, since each may be a full photo.
    for (const part of body) parts.push(await decodedByBrowser(part));
    const framed = parts.length > 1 ? parts.flatMap((part) => [`${part.size}\n`, part]) : parts;
    const bytes = new Uint8Array(await new Blob(framed).arrayBuffer());
    const { verbs, changes } = await draftOf(files);
    instance ??= Instance.now(module);
    const answer = instance.run(request, bytes, { ...verbs, progress, decode });
    return { answer, changes, memory: instance.memory };
  } catch (error) {
    if (error instanceof MissingDecoder) return { missing: error.message };
    return { failure: reasonFor(error) };
  }
}

/** @param {unknown} error */
function reasonFor(error) {
  if (error instanceof DOMException) return "the file can no longer be read. Choose it again";
  // Running out of memory is the one thing that stops a module without a panic.
  const isMemory = error instanceof RangeError || error instanceof WebAssembly.RuntimeError;
  if (isMemory && !instance?.panic) return "this device has too little memory for that";
  console.error(instance?.panic ?? error);
  return "unpuzzle failed on this. If it is a file, it may be damaged";
}

/**
 * A HEIC or AVIF picture as a JPEG, if the browser can decode it; anything else as it is. An iPhone
 * does in hardware what takes our decoder seconds, and the project's copy is then quick to read.
 * @param {Blob} file
 */
async function decodedByBrowser(file) {
  if ((await file.slice(4, 8).text()) !== "ftyp") return file;
  try {
    const bitmap = await createImageBitmap(file);
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    /** @type {any} */ (canvas.getContext("2d")).drawImage(bitmap, 0, 0);
    bitmap.close();
    return await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  } catch {
    return file;
  }
}

/** @param {any} port */
function listen(port) {
  port.addEventListener("message", async (/** @type {MessageEvent<Task>} */ { data }) => {
    const outcome = await perform(data, (progress) => port.postMessage({ progress }));
    port.postMessage(outcome, outcome.answer ? [outcome.answer.bytes.buffer] : []);
  });
}

if ("WorkerGlobalScope" in globalThis) listen(globalThis);
else fromNode("worker_threads").then(({ parentPort }) => listen(parentPort));
