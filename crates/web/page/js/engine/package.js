// The JavaScript package: the engine's jobs as functions, for browsers and Node. unpuzzle.d.ts
// describes them. Projects last as long as the program does.

import { Refusal } from "../failures.js";
import { Engine } from "./engine.js";

/** @import { Call } from "../call.js" */
/** @import { StoredFile } from "./draft.js" */
/** @typedef {{ name: string, arrayBuffer(): Promise<ArrayBuffer> }} Input */
/** @typedef {{ signal?: AbortSignal }} Options */

export { Refusal, Unreachable } from "../failures.js";

/** As much of a file as tells its format. */
const HEAD_BYTES = 1024;

/** @type {Map<string, StoredFile>} */
const stored = new Map();
const engine = new Engine({
  all: async (prefix) => [...stored.values()].filter(({ key }) => key.startsWith(prefix)),
  apply: async (changes) =>
    changes.forEach((file, key) => (file ? stored.set(key, file) : stored.delete(key))),
});

/**
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function ask(path, call = {}) {
  const answer = await engine.send(path, call);
  return answer.type === "application/json" ? JSON.parse(await answer.text()) : answer;
}

/** @param {Input} input */
async function asFile(input) {
  return input instanceof File ? input : new File([await input.arrayBuffer()], input.name);
}

/**
 * @param {string} path
 * @param {File} file
 * @param {Pick<Call, "signal" | "onNoGridYet">} options
 */
function upload(path, file, { signal, onNoGridYet }) {
  return engine.send(path, { body: file, query: { name: file.name }, signal, onNoGridYet });
}

/**
 * Gives a function that finds the pieces in a file, and does so only once for each.
 * @param {Options} options
 */
function tracer(options) {
  /** @type {Map<File, Promise<Blob>>} */
  const begun = new Map();
  return (/** @type {File} */ file) => {
    const pieces = begun.get(file) ?? upload("jigsaw/trace", file, options);
    begun.set(file, pieces);
    return pieces;
  };
}

/**
 * @param {Iterable<Input>} inputs
 * @param {Options} [options]
 * @returns {Promise<object[]>}
 */
export async function solve(inputs, options = {}) {
  const files = await Promise.all([...inputs].map(asFile));
  const headOf = async (/** @type {File} */ file) => [
    ...new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()),
  ];
  const heads = await Promise.all(files.map(headOf));
  /** @type {Record<number, { kind: string | null, records: object[] }>} */
  const readings = {};
  const trace = tracer(options);
  const read = async (/** @type {number} */ index) => {
    const call = { ...options, onNoGridYet: () => trace(files[index]).catch(() => {}) };
    return (readings[index] ??= JSON.parse(
      await (await upload("sudoku/records", files[index], call)).text(),
    ));
  };
  /** @type {Record<number, string | null>} */
  const seen = {};
  const sort = () => ask("sort", { body: new Blob([JSON.stringify({ heads, seen })]), ...options });
  let sorted = await sort();
  for (; sorted.look !== null; sorted = await sort())
    seen[sorted.look] = (await read(sorted.look)).kind;

  const pieces = files.filter((_, index) => sorted.kinds[index] === "jigsaw");
  const answers = await Promise.all([
    pieces.length ? assemble(pieces, true, options, trace) : [],
    ...files.map(async (_, index) =>
      sorted.kinds[index] === "sudoku" ? (await read(index)).records : [],
    ),
  ]);
  return answers.flat();
}

/**
 * @param {Iterable<Input>} inputs
 * @param {Options} [options]
 */
export async function solveJigsaw(inputs, options = {}) {
  const records = await assemble(await Promise.all([...inputs].map(asFile)), false, options);
  const failure = records.find((record) => record.error);
  if (failure || !records.length) throw new Refusal(failure?.error ?? "no photo was given", 422);
  return records[0];
}

/**
 * @param {Iterable<Input>} inputs
 * @param {Options & { kind?: string }} [options]
 */
export async function mend(inputs, { kind, ...options } = {}) {
  const files = await Promise.all([...inputs].map(asFile));
  if (!files.length) throw new Refusal("no photo was given", 422);
  return mendFiles(files, { kind }, options);
}

/**
 * @param {File[]} files
 * @param {{ kind?: string, second_look?: unknown }} order
 * @param {Options} options
 */
async function mendFiles(files, order, { signal }) {
  const body = { ...order, names: files.map(({ name }) => name) };
  return JSON.parse(
    await (await engine.send("mend/assemble", { body, more: files, signal })).text(),
  );
}

/**
 * Traces the photos in several workers, and solves in one: as a jigsaw, or else as fragments.
 * @param {File[]} files
 * @param {boolean} isGuess Whether they are a jigsaw only for want of a Sudoku.
 * @param {Options} options
 * @param {(file: File) => Promise<Blob>} [trace]
 * @returns {Promise<any[]>}
 */
async function assemble(files, isGuess, options, trace = tracer(options)) {
  // The pieces go on as the text that they came in: parsing megabytes would block the page.
  const line = async (/** @type {File} */ file) => new Blob([await trace(file), "\n"]);
  const body = new Blob(await Promise.all(files.map(line)));
  const call = { body, query: { guess: isGuess }, ...options };
  const { records, second_look } = await ask("jigsaw/assemble", call);
  const mended = second_look && (await mendFiles(files, { second_look }, options));
  if (!mended) return records;
  return [isGuess ? mended : { ...records[0], summary: mended.summary, mended }];
}

/** @param {string} path */
function ofFile(path) {
  /** @type {(input: Input, query?: Call["query"], options?: Options) => Promise<any>} */
  return async (input, query, options) =>
    ask(path, { body: await asFile(input), query, ...options });
}

/** @param {string} path */
function ofJson(path) {
  /** @type {(asked?: object | string, options?: Options) => Promise<any>} */
  return (asked = {}, options) =>
    ask(path, { body: typeof asked === "string" ? { givens: asked } : asked, ...options });
}

export const readSudoku = ofFile("sudoku/read");
export const drawSolution = ofFile("sudoku/overlay");
export const solveSudoku = ofJson("sudoku/solve");
export const checkSudoku = ofJson("sudoku/check");
export const hintSudoku = ofJson("sudoku/hint");
export const explainSudoku = ofJson("sudoku/explain");
export const rateSudoku = ofJson("sudoku/rate");
export const generateSudoku = ofJson("sudoku/generate");
export const makeBooklet = ofJson("sudoku/booklet");
