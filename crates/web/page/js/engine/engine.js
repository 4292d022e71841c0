// The engine that needs no server: it answers the same calls from workers on this device. Like the
// server, it knows no job, and adds only the order of changes, their progress and cancelling.

import { encoded } from "../call.js";
import { Refusal } from "../failures.js";
import { moduleNamed, routeOf } from "./modules.js";
import { pixelsIn } from "./pixels.js";
import { lockingOtherTabs, photosAtOnce } from "./platform.js";
import { keepWorkerReady, Pool, unlessAborted } from "./pool.js";
import { Traces } from "./traces.js";

/** @import { Call } from "../call.js" */
/** @import { Changes, StoredFile } from "./draft.js" */
/** @import { Route } from "./modules.js" */
/** @import { Progress } from "./worker.js" */

/**
 * @typedef {object} Shelf Where the projects' files are kept.
 * @property {(prefix: string) => Promise<StoredFile[]>} all Those whose keys start so.
 * @property {(changes: Changes) => Promise<unknown>} apply Saves all of them, or none.
 */

/** @typedef {{ method: string, path: string, query: string, body: Blob[] }} Request */
/** @typedef {Progress & { id: string, stop: AbortController }} Job A change under way or queued. */

const LIST = /^(jigsaw|mend)\/projects$/;
const CONTROL = /^(?:jigsaw|mend)\/projects\/([^/]+)\/(progress|cancel)$/;
const ADD_PHOTO = "jigsaw/projects/{id}/photos";
/** Pictures are decoded side by side only while they add up to no more than a phone's photo. */
const PIXELS_AT_ONCE = 16e6;
/** A stage of crates/sudoku-scan. */
const NO_GRID_YET = "locate-again";
const DRAWING = "jigsaw View";

export class Engine {
  /** By module and kind of work, so that short jobs do not wait for long ones. */
  #pools = /** @type {Map<string, Pool>} */ (new Map());
  /** @type {Record<string, WebAssembly.Module>} */ #decoders = {};
  /** The oldest first. @type {Set<Job>} */ #jobs = new Set();
  /** The end of the last change asked for. @type {Promise<unknown>} */ #turn = Promise.resolve();
  traces = new Traces(this);
  #shelf;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * The answer to a call. Throws a `Refusal`, an `Unreachable`, or the signal's reason.
   * @param {string} path
   * @param {Call} call
   * @returns {Promise<Blob>}
   */
  async send(path, call) {
    const { method, query, body } = encoded(call);
    const signal = call.signal ?? new AbortController().signal;
    const [, id, control] = CONTROL.exec(path) ?? [];
    if (control) return json(this.#control(decodeURIComponent(id), control));
    // The home screen asks this of everyone, and it is no reason to download a module. An id starts
    // with its family's name.
    const [, family] = (method === "GET" && LIST.exec(path)) || [];
    if (family && !(await this.#shelf.all(family)).length) return json({ projects: [] });
    const route = await unlessAborted(signal, () =>
      routeOf(method, path, call.body instanceof Blob, keepWorkerReady),
    );
    const request = {
      method,
      path,
      query,
      body: [body instanceof Blob ? body : new Blob([body ?? ""]), ...(call.more ?? [])],
    };
    if (route.work === "Change" || route.work === "Deletion")
      return this.#change(route, request, signal);
    return this.#run(route, request, signal, async ({ stage }) => {
      // Not of a book whose first page is bare, nor of a photo that must be held alone.
      if (stage === NO_GRID_YET && (await pixelsIn(request.body[0])) <= PIXELS_AT_ONCE)
        call.onNoGridYet?.();
    });
  }

  /**
   * @param {string} id
   * @param {string} control
   */
  #control(id, control) {
    const jobs = [...this.#jobs].filter((job) => job.id === id);
    if (control === "progress")
      return { job: jobs.map(({ stage, done, total }) => ({ stage, done, total }))[0] ?? null };
    for (const { stop } of jobs) stop.abort();
    this.traces.cancel();
    return {};
  }

  /**
   * Changes take turns, from reading the project to saving it.
   * @param {Route} route
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #change(route, request, signal) {
    signal.throwIfAborted();
    const { id = "" } = route;
    if (route.work === "Deletion") this.#control(id, "cancel");
    const job = { id, stage: "waiting", done: 0, total: 0, stop: new AbortController() };
    const [abort, stopped] = [() => job.stop.abort(signal.reason), job.stop.signal];
    signal.addEventListener("abort", abort);
    this.#jobs.add(job);
    const work = async () => {
      const traced = route.pattern === ADD_PHOTO && (await this.#withTraces(request, stopped));
      return this.#run(route, traced || request, stopped, (now) => Object.assign(job, now));
    };
    const result = this.#turn.then(() => lockingOtherTabs(`unpuzzle ${id}`, work, stopped));
    this.#turn = result.catch(() => {});
    return unlessAborted(stopped, () => result).finally(() => {
      this.#jobs.delete(job);
      signal.removeEventListener("abort", abort);
    });
  }

  /**
   * The request that adds photos with their pieces, if those have been looked for ahead.
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #withTraces(request, signal) {
    const isPlain = [...new URLSearchParams(request.query).keys()].join() === "name";
    if (!isPlain || !(request.body.length > 1 || this.traces.has(request.body[0]))) return;
    const files = /** @type {File[]} */ (request.body);
    const body = await unlessAborted(signal, () => this.traces.take(files));
    const path = request.path.replace(/photos$/, "traced-photos");
    return body && { ...request, path, query: "", body };
  }

  /**
   * @param {Route} route
   * @param {Request} request
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Blob>}
   */
  async #run(route, request, signal, onProgress = () => {}) {
    const { body, ...address } = request;
    const needsFiles = route.id !== undefined || route.work === "View";
    const prepare = async () => ({
      module: route.module,
      decoders: this.#decoders,
      request: { ...address, seed: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) },
      body,
      files: needsFiles ? await this.#shelf.all(route.id ? `${route.id}/` : "") : [],
    });
    const pool = await this.#poolFor(route);
    const share = route.work === "Picture" ? (await pixelsIn(body[0])) / PIXELS_AT_ONCE : 0;
    const { answer, changes, missing, failure } = await pool.run(
      prepare,
      signal,
      onProgress,
      share,
    );
    if (missing) {
      this.#decoders[missing] = (await unlessAborted(signal, () => moduleNamed(missing))).module;
      return this.#run(route, request, signal, onProgress);
    }
    if (!answer) throw Refusal.of(500, { error: failure });
    const blob = new Blob([answer.bytes], { type: answer.type });
    if (answer.status >= 400) throw Refusal.of(answer.status, JSON.parse(await blob.text()));
    if (changes?.size) await this.#shelf.apply(changes);
    return blob;
  }

  /** @param {Route} route */
  async #poolFor({ name, work }) {
    // Two for searches, so that a hint need not wait for a booklet.
    const size = work === "Picture" ? await photosAtOnce() : work === "Sudoku" ? 2 : 1;
    const key = `${name} ${work}`;
    // One worker can do all of a module's jobs in turn, but the one that draws keeps to its caches.
    const isAlike = (/** @type {string} */ other) =>
      other.startsWith(`${name} `) && other !== DRAWING && key !== DRAWING;
    const [, partner] = [...this.#pools].find(([other]) => isAlike(other)) ?? [];
    const pool = this.#pools.get(key) ?? new Pool(size, key === DRAWING, partner);
    this.#pools.set(key, pool);
    return pool;
  }
}

/** @param {unknown} value */
function json(value) {
  return new Blob([JSON.stringify(value)], { type: "application/json" });
}
