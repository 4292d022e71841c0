// The pieces in photos that are about to be added to a jigsaw. They are found ahead, in several
// workers, and then added a batch at a time, since each change loads and saves the whole project.

import { unlessAborted } from "./pool.js";

/** @import { Engine } from "./engine.js" */

/** A batch lies in one worker's memory, and its tracing is lost if the tab is killed. */
const BATCH = { bytes: 24e6, photos: 16 };

export class Traces {
  /** @type {Map<string, { pieces: Promise<Blob>, stop: AbortController }>} */
  #begun = new Map();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Starts on a file, unless that has been done.
   * @param {File} file
   * @returns {Promise<Blob>} The answer of `jigsaw/trace`.
   */
  of(file) {
    const known = this.#begun.get(identity(file));
    if (known) return known.pieces;
    const stop = new AbortController();
    const call = { body: file, query: { name: file.name }, signal: stop.signal };
    const pieces = this.#engine.send("jigsaw/trace", call);
    this.#begun.set(identity(file), { pieces, stop });
    // Such a file is added in the usual way, which tells why it fails.
    pieces.catch(() => stop.signal.aborted || this.#begun.delete(identity(file)));
    return pieces;
  }

  /** @param {Blob} file */
  has(file) {
    return file instanceof File && this.#begun.has(identity(file));
  }

  /**
   * Starts on all the files, waits for the first batch, and says how many that is. A file that
   * fails is a batch of its own.
   * @param {File[]} files
   * @param {AbortSignal} signal
   * @param {(done: number) => void} onProgress
   */
  async batch(files, signal, onProgress) {
    const traces = files.map((file) => this.of(file).catch(() => undefined));
    let [count, bytes] = [0, 0];
    for (const { size } of files.slice(0, BATCH.photos)) {
      if ((bytes += size) > BATCH.bytes) break;
      onProgress(count);
      if (!(await unlessAborted(signal, () => traces[count]))) break;
      count++;
    }
    return Math.max(count, 1);
  }

  /**
   * The body of `traced-photos`, or none for a single file whose tracing failed or was cancelled.
   * The files are then forgotten.
   * @param {File[]} files
   */
  async take(files) {
    const pairs = files.map(async (file) => [await this.of(file), file]);
    const forget = () => files.forEach((file) => this.#begun.delete(identity(file)));
    try {
      return (await Promise.all(pairs).finally(forget)).flat();
    } catch (error) {
      if (files.length > 1) throw error;
      return undefined;
    }
  }

  cancel() {
    for (const { stop } of this.#begun.values()) stop.abort();
    this.#begun.clear();
  }
}

/** @param {File} file Each reading from the inbox gives another object for the same file. */
function identity({ name, size, lastModified }) {
  return `${size} ${lastModified} ${name}`;
}
