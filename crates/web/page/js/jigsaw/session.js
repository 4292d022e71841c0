// The state of the jigsaw screen, and every change to it.

import { address, ask } from "../api.js";
import { addFile, pathOf, rowAndColumn } from "./projects.js";

/** @import { Call } from "../api.js" */
/** @import { Photo, Project, Spot } from "./projects.js" */
/** @typedef {{ label: string, stage?: string, fraction?: number }} Job */

const POLL_MILLISECONDS = 250;

export class Session {
  /** The number of the chosen piece. @type {number | undefined} */ selected;
  /** The number of the photo on show. @type {number | undefined} */ photoNumber;
  /** @type {Job | undefined} */ job;
  /** The places that the user passed over in the supervised mode. @type {string[]} */ skipped = [];
  /** Tells a picture of this state from a picture of another. Ticks leave it alone. */
  pictureRevision = 0;
  onChange = () => {};
  onProgress = () => {};
  #cancelled = false;
  /** Ticks are saved one after another. @type {Promise<unknown>} */ #ticks = Promise.resolve();

  /**
   * @param {Project} project
   * @param {string} tab
   * @param {AbortSignal} signal
   */
  constructor(project, tab, signal) {
    this.project = project;
    this.pictureRevision = project.revision;
    this.tab = tab;
    this.signal = signal;
    this.path = pathOf(project.id);
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    Object.assign(this, changes);
    if (this.signal.aborted) return;
    if (!this.piece(this.selected)) this.selected = undefined;
    this.photoNumber = this.piece(this.selected)?.photo ?? this.photoNumber;
    this.onChange();
  }

  /** @param {Project} project */
  #adopt(project) {
    this.update({ project, pictureRevision: project.revision });
  }

  /** @param {number | undefined} number */
  piece(number) {
    return this.project.pieces.find((piece) => piece.id === number);
  }

  /** @returns {Photo | undefined} */
  get photo() {
    return (
      this.project.photos.find((photo) => photo.id === this.photoNumber) ?? this.project.photos[0]
    );
  }

  /**
   * @param {Photo} photo
   * @param {number} [side]
   */
  photoAddress(photo, side = photo.pieces > 150 ? 4096 : 2400) {
    return address(`${this.path}/photos/${photo.id}`, { side });
  }

  /** @param {string} name */
  fileAddress(name) {
    return address(`${this.path}/files/${name}`, { revision: this.pictureRevision });
  }

  /** @param {Spot} spot */
  pieceAt({ group, cell }) {
    return this.project.pieces.find(
      ({ placement }) => placement?.group === group && placement.cell === cell,
    );
  }

  /** @param {Spot} spot */
  spotName({ group, cell }) {
    const { groups } = this.project;
    const [row, column] = rowAndColumn(cell);
    return `row ${row}, column ${column}${groups.length > 1 ? ` of part ${groups[group].name}` : ""}`;
  }

  /**
   * Makes a change on the server, showing its progress meanwhile.
   * @param {string} label
   * @param {string} route
   * @param {Call} [call]
   */
  async edit(label, route, call = {}) {
    await this.#watched(label, async () => {
      this.#adopt(await ask(`${this.path}/${route}`, { method: "POST", ...call }));
    });
  }

  /** @param {File[]} files */
  async addFiles(files) {
    for (const [index, file] of files.entries()) {
      const label =
        files.length > 1 ? `Adding photo ${index + 1} of ${files.length}` : "Adding the photo";
      await this.#watched(label, async () => {
        const project = await addFile(this.project.id, file);
        if (!project) return;
        Object.assign(this, {
          selected: undefined,
          photoNumber: project.photos.at(-1)?.id,
          tab: "photos",
        });
        this.#adopt(project);
      });
      if (this.#cancelled) break;
    }
  }

  /** Takes back the last decision. A piece that it placed is no longer counted as built. */
  async undo() {
    await this.edit("Undoing", "undo");
    if (this.project.unplaced) await this.tick([this.project.unplaced], false);
  }

  async cancel() {
    this.#cancelled = true;
    await ask(`${this.path}/cancel`, { method: "POST" });
  }

  /**
   * Shows the ticks at once, and saves them after.
   * @param {number[]} pieces
   * @param {boolean} built
   */
  tick(pieces, built) {
    const others = this.project.built.filter((piece) => !pieces.includes(piece));
    this.update({ project: { ...this.project, built: built ? [...others, ...pieces] : others } });
    const saved = this.#ticks.then(async () => {
      const { revision } = await ask(`${this.path}/built`, { body: { pieces, built } });
      // A larger jump is another tab's change, which the next refresh has to fetch.
      if (revision === this.project.revision + 1) this.project.revision = revision;
    });
    this.#ticks = saved.catch(() => {});
    return saved;
  }

  /** Catches up with other tabs, and with a change that was under way before a reload. */
  async refresh() {
    if (this.job) return;
    await this.#ticks;
    if (await this.#poll()) {
      await this.#watched("Working", async () => {
        while (await this.#poll()) await pause();
      });
    }
    const project = await ask(this.path, { signal: this.signal });
    if (project.revision > this.project.revision) this.#adopt(project);
  }

  /**
   * @param {string} label
   * @param {() => Promise<void>} work
   */
  async #watched(label, work) {
    if (this.job) throw new Error("wait for the last change to finish");
    this.#cancelled = false;
    this.update({ job: { label } });
    const timer = setInterval(() => this.#poll().catch(() => {}), POLL_MILLISECONDS);
    try {
      await this.#ticks;
      await work();
    } catch (error) {
      throw this.#cancelled ? new DOMException("cancelled", "AbortError") : error;
    } finally {
      clearInterval(timer);
      this.update({ job: undefined });
    }
  }

  /** Whether the server is changing the project. */
  async #poll() {
    const { job } = await ask(`${this.path}/progress`, { signal: this.signal });
    if (job && this.job) {
      Object.assign(this.job, {
        stage: job.stage,
        fraction: job.total ? job.done / job.total : undefined,
      });
      this.onProgress();
    }
    return Boolean(job);
  }
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
