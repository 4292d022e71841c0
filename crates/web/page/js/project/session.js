// What the screens of a jigsaw and of a mending both keep: the project as the engine last gave it,
// the photos that wait for it, and the change that is under way.

import { ask, nextBatch } from "../api.js";
import { dismiss, keep, receive, waitingFor } from "../inbox.js";
import { isCancellation, undoable } from "../messages.js";
import { handsOff } from "../taps.js";
import { counted } from "../words.js";
import { beingDeleted, pathOf, send } from "./outbox.js";
import { Pictures } from "./pictures.js";
import { addArrivals, NOUNS, POLL_MILLISECONDS, progressOf } from "./projects.js";

/** @import { Call } from "../api.js" */
/** @import { Arrival } from "../inbox.js" */
/** @import { Visit } from "../route.js" */
/** @import { Family } from "./outbox.js" */
/** @import { Photo } from "./pictures.js" */
/** @typedef {{ stage?: string, fraction?: number }} Progress */
/**
 * `overall` is for a job of many changes, and is shown in place of the engine's progress.
 * @typedef {Progress & { label: string, stop: AbortController, overall?: Progress }} Job
 */
/** @typedef {{ revision: number, decisions: number, photos: Photo[] }} AnyProject */

/** @template {AnyProject} [Project=AnyProject] */
export class ProjectSession {
  /** It is there once {@link open} has ended. */
  project = /** @type {Project} */ (/** @type {unknown} */ (undefined));
  /** The number of the chosen piece or fragment. @type {number | undefined} */ selected;
  /** The number of the photo on show. @type {number | undefined} */ photoNumber;
  /** @type {Job | undefined} */ job;
  /** How many photos could not be added yet. */
  waitingPhotos = 0;
  /** Counts this screen's changes, so that an answer from before one is not shown after it. */
  changes = 0;
  onChange = () => {};
  onProgress = () => {};
  /** @type {Promise<boolean> | undefined} */ #adding;

  /**
   * @param {Family} family
   * @param {Visit} visit
   */
  constructor(family, { query, signal }) {
    this.family = family;
    this.id = query.get("id") || "-";
    this.tab = query.get("tab") ?? "picture";
    this.signal = signal;
    this.path = pathOf(family, this.id);
    this.pictures = new Pictures(this.path, signal);
  }

  async open() {
    if ((await beingDeleted()).includes(this.id))
      throw new Error(`this ${NOUNS[this.family]} has been deleted`);
    this.adopt(await this.load());
    return this;
  }

  /** @returns {Promise<Project>} */
  load() {
    return ask(this.path, { signal: this.signal });
  }

  /** @param {Project} project */
  adopt(project) {
    this.#show({ project });
  }

  /** The pieces or fragments. @returns {{ id: number, photo: number }[]} */
  get parts() {
    return [];
  }

  /** @param {Partial<this>} changes */
  update(changes) {
    this.#show(changes);
  }

  /** @param {object} changes */
  #show(changes) {
    Object.assign(this, changes);
    if (this.signal.aborted || !this.project) return;
    const chosen = this.parts.find(({ id }) => id === this.selected);
    this.selected = chosen?.id;
    this.photoNumber = chosen?.photo ?? this.photoNumber;
    this.onChange();
  }

  /** @returns {Project["photos"][number] | undefined} */
  get photo() {
    return (
      this.project.photos.find((photo) => photo.id === this.photoNumber) ?? this.project.photos[0]
    );
  }

  /**
   * Has the engine make a change, showing its progress meanwhile.
   * @param {string} label
   * @param {string} route
   * @param {Call} [call]
   */
  async edit(label, route, call = {}) {
    await this.watched(label, async (signal) => {
      this.adopt(await ask(`${this.path}/${route}`, { method: "POST", ...call, signal }));
    });
  }

  /** Takes back the last decision. */
  async undo() {
    await this.edit("Undoing", "undo");
  }

  /** @param {File[]} files */
  async addFiles(files) {
    await receive(files, this.id);
    await this.addWaiting();
  }

  /** Adds the photos that wait, also those that arrive meanwhile. False if the user cancels. */
  addWaiting() {
    return (this.#adding ??= this.#addEach().finally(() => (this.#adding = undefined)));
  }

  async #addEach() {
    let arrivals = await waitingFor(this.id);
    if (this.job) return true;
    try {
      while (arrivals.length) {
        await this.#addAll(arrivals);
        arrivals = await waitingFor(this.id);
        if (!arrivals.length) await this.afterAdding();
      }
      return true;
    } catch (error) {
      if (!isCancellation(error)) throw error;
      await this.dropWaiting();
      return false;
    } finally {
      const waitingPhotos = (await waitingFor(this.id)).length;
      if (waitingPhotos !== this.waitingPhotos) this.#show({ waitingPhotos, tab: "photos" });
    }
  }

  /**
   * There may be hundreds, so none is drawn until all are in.
   * @param {Arrival[]} arrivals
   */
  async #addAll(arrivals) {
    const { length } = arrivals;
    const tell = (/** @type {number} */ done) => {
      const overall = { stage: `photo ${done + 1} of ${length}`, fraction: done / length };
      if (this.job && length > 1) this.job.overall = overall;
      this.onProgress();
    };
    const label = length > 1 ? `Adding ${length} photos` : "Adding the photo";
    await this.watched(label, async (signal) => {
      /** @type {Project | undefined} */
      let project;
      try {
        for (let done = 0, count; done < length; done += count) {
          const rest = arrivals.slice(done);
          tell(done);
          const files = rest.map(({ file }) => file);
          const isTraced = this.family === "jigsaw" && length > 1;
          count = isTraced ? await nextBatch(files, signal, (ready) => tell(done + ready)) : 1;
          project = (await addArrivals(this.path, rest.slice(0, count), signal)) ?? project;
        }
      } finally {
        if (project) this.#showAdded(project);
      }
    });
  }

  /** @param {Project} project */
  #showAdded(project) {
    const photoNumber = project.photos.at(-1)?.id;
    Object.assign(this, { selected: undefined, photoNumber, tab: "photos" });
    this.adopt(project);
  }

  /** What follows once the photos that waited are in. */
  async afterAdding() {}

  async dropWaiting() {
    const arrivals = await waitingFor(this.id);
    if (!arrivals.length) return;
    await dismiss(arrivals);
    this.#show({ waitingPhotos: 0 });
    undoable(`${counted(arrivals.length, "photo")} left out`, async () => {
      await keep(arrivals);
      await this.addWaiting();
    });
  }

  /** Stops waiting, be it for the upload or for the work, and shows what became of the change. */
  async cancel() {
    this.job?.stop.abort();
    await ask(`${this.path}/cancel`, { method: "POST" });
    await this.#catchUp();
  }

  /** Catches up with other tabs, and with what was under way before a reload. */
  async refresh() {
    if (this.job) return;
    await this.#catchUp();
    await this.addWaiting();
  }

  async #catchUp() {
    if ((await this.#poll()) && !this.job) {
      await this.watched("Working", async (signal) => {
        while (!signal.aborted && (await this.#poll())) await pause();
      });
    }
    const changes = this.changes;
    const project = await this.load();
    await handsOff();
    if (changes === this.changes && project.revision > this.project.revision) this.adopt(project);
  }

  /**
   * Shows the progress of some work, which the user may cancel.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async watched(label, work) {
    if (this.job) throw new Error("wait for the last change to finish");
    const stop = new AbortController();
    this.changes++;
    this.#show({ job: { label, stop } });
    const timer = setInterval(() => this.#poll().catch(() => {}), POLL_MILLISECONDS);
    try {
      // The engine must know what is built before it moves anything.
      await send();
      await work(stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? cancellation() : error;
    } finally {
      clearInterval(timer);
      this.#show({ job: undefined });
    }
  }

  /** Whether the engine is changing the project. */
  async #poll() {
    const job = await progressOf(this.path, this.signal);
    if (job && this.job) {
      Object.assign(this.job, job);
      this.onProgress();
    }
    return Boolean(job);
  }
}

export function cancellation() {
  return new DOMException("cancelled", "AbortError");
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
