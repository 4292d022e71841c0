// The state of the jigsaw screen, and every change to it.

import { ask, lookAhead, Refusal } from "../api.js";
import { dismiss, inbox, receive, waitingFor } from "../inbox.js";
import { isCancellation, undoable } from "../messages.js";
import { confirmed } from "../sheets.js";
import { handsOff } from "../taps.js";
import { counted, listed } from "../words.js";
import { beingDeleted, outboxEvents, pathOf, postTicks, send, unsentTicks } from "./outbox.js";
import { Pictures } from "./pictures.js";
import { addArrival, rowAndColumn } from "./projects.js";

/** @import { Call } from "../api.js" */
/** @import { Ticks } from "./outbox.js" */
/** @import { Found, Photo, Project, Spot } from "./projects.js" */
/** @typedef {{ label: string, stop: AbortController, stage?: string, fraction?: number }} Job */

const POLL_MILLISECONDS = 250;

export class Session {
  /** The number of the chosen piece. @type {number | undefined} */ selected;
  /** The number of the photo on show. @type {number | undefined} */ photoNumber;
  /** @type {Job | undefined} */ job;
  /** The places that the user passed over in the supervised mode. @type {string[]} */ skipped = [];
  /** The pieces on the table, in the order in which they were laid. @type {number[]} */ built = [];
  /** Misbuilt pieces that the user chose to leave. @type {number[]} */ tolerated = [];
  /** How many photos could not be added yet. */
  waitingPhotos = 0;
  /** Whether ticks are waiting for the engine to come back. */
  isBehind = false;
  /** Tells a picture of this state from a picture of another. Ticks leave it alone. */
  pictureRevision = 0;
  /** The same for the picture of the box. */
  boxRevision = 0;
  onChange = () => {};
  onProgress = () => {};
  /** Which decisions also ticked their piece. @type {Map<number, number>} */ #choices = new Map();
  /** Counts this screen's changes, so that an answer from before one is not shown after it. */
  #changes = 0;
  /** @type {Promise<boolean> | undefined} */ #adding;

  /**
   * @param {Project} project
   * @param {string} tab
   * @param {AbortSignal} signal
   */
  constructor(project, tab, signal) {
    this.project = project;
    this.tab = tab;
    this.signal = signal;
    this.path = pathOf(project.id);
    this.pictures = new Pictures(this.path, signal);
    const onTried = async (/** @type {any} */ { detail: isThrough }) => {
      await handsOff();
      if (this.isBehind === isThrough) this.update({ isBehind: !isThrough });
    };
    outboxEvents.addEventListener("tried", onTried, { signal });
  }

  /**
   * @param {string} id
   * @param {string} tab
   * @param {AbortSignal} signal
   */
  static async open(id, tab, signal) {
    if ((await beingDeleted()).includes(id)) throw new Error("this jigsaw has been deleted");
    const { project, ticks } = await load(id, signal);
    const session = new Session(project, tab, signal);
    session.#adopt(project, ticks);
    return session;
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    Object.assign(this, changes);
    if (this.signal.aborted) return;
    if (!this.piece(this.selected)) this.selected = undefined;
    this.photoNumber = this.piece(this.selected)?.photo ?? this.photoNumber;
    this.onChange();
  }

  /**
   * @param {Project} project
   * @param {Ticks[]} [ticks] Those that the engine may not have had yet.
   */
  #adopt(project, ticks = []) {
    const looks = (/** @type {Project} */ { layout, view }) => JSON.stringify([layout, view]);
    if (looks(project) !== looks(this.project)) this.pictureRevision++;
    if (JSON.stringify(project.box) !== JSON.stringify(this.project.box)) this.boxRevision++;
    // The page shows each piece where it was last seen.
    project.pieces.forEach((piece) => Object.assign(piece, piece.now));
    const laid = project.steps.flatMap(({ piece, built }) => (built ? [piece] : []));
    this.update({ project, built: ticks.reduce(withTicks, laid) });
  }

  /** @param {number | undefined} number */
  piece(number) {
    return this.project.pieces.find((piece) => piece.id === number);
  }

  /**
   * The step that moves a piece, alone or in its clump.
   * @param {number | undefined} number
   */
  stepOf(number) {
    return this.project.steps.find(({ piece, clump }) => [piece, ...clump].includes(number ?? 0));
  }

  /** @returns {Photo | undefined} */
  get photo() {
    return (
      this.project.photos.find((photo) => photo.id === this.photoNumber) ?? this.project.photos[0]
    );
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
    const part = groups.length > 1 ? ` of part ${groups[group].name}` : "";
    return `row ${row}, column ${column}${part}`;
  }

  /**
   * Has the engine make a change, showing its progress meanwhile.
   * @param {string} label
   * @param {string} route
   * @param {Call} [call]
   */
  async edit(label, route, call = {}) {
    await this.#watched(label, async (signal) => {
      this.#adopt(await ask(`${this.path}/${route}`, { method: "POST", ...call, signal }));
    });
  }

  /**
   * Like {@link edit}, for a change that may move pieces. If any of them lie built on the table,
   * the user is asked first, and a no cancels it.
   * @param {string} label
   * @param {string} route
   * @param {Call} [call]
   */
  async correct(label, route, call = {}) {
    const lifting = (/** @type {boolean} */ lift) =>
      call.body ? { ...call, body: { ...call.body, lift } } : { ...call, query: { lift } };
    try {
      await this.edit(label, route, lifting(false));
    } catch (error) {
      const pieces = error instanceof Refusal ? error.lift : [];
      if (!pieces.length) throw error;
      const title = `Move ${counted(pieces.length, "piece")} that you have built?`;
      const text = `This needs you to lift ${listed("piece", pieces)}. Build will show you.`;
      if (!(await confirmed(title, text, "Go ahead", "Leave as it is"))) throw cancellation();
      await this.edit(label, route, lifting(true));
    }
  }

  /**
   * Places a piece and ticks it, as one step for {@link undo}.
   * @param {Spot & { piece: number, turn: number }} choice
   */
  async choose(choice) {
    await this.place(choice);
    if (this.built.includes(choice.piece)) return;
    this.#choices.set(this.project.decisions, choice.piece);
    await this.tick([choice.piece], true);
  }

  /** @param {Spot & { piece: number, turn: number }} choice */
  place({ piece, cell, group, turn }) {
    return this.correct("Placing the piece", "place", { body: { piece, at: cell, group, turn } });
  }

  /**
   * Names the pieces in a new photo.
   * @param {File} file
   */
  async find(file) {
    /** @type {Found} */
    let found = { pieces: [], summary: "", kept: false };
    await this.#watched("Looking at the photo", async (signal) => {
      found = await ask(`${this.path}/find`, { body: file, query: { name: file.name }, signal });
      if (found.project) this.#adopt(found.project);
    });
    return found;
  }

  /** Takes back the last decision. */
  async undo() {
    const chosen = this.#choices.get(this.project.decisions);
    this.#choices.delete(this.project.decisions);
    if (chosen) await this.tick([chosen], false);
    await this.correct("Undoing", "undo");
  }

  /** @param {File[]} files */
  async addFiles(files) {
    await receive(files, this.project.id);
    await this.addWaiting();
  }

  /** Adds the photos that wait, also those that arrive meanwhile. False if the user cancels. */
  addWaiting() {
    return (this.#adding ??= this.#addEach().finally(() => (this.#adding = undefined)));
  }

  async #addEach() {
    let arrivals = await waitingFor(this.project.id);
    if (this.job) return true;
    try {
      for (let done = 0; arrivals.length; done++) {
        const total = done + arrivals.length;
        if (total > 1) await lookAhead(arrivals.map(({ file }) => file));
        const label = total > 1 ? `Adding photo ${done + 1} of ${total}` : "Adding the photo";
        await this.#watched(label, async (signal) => {
          const project = await addArrival(this.project.id, arrivals[0], signal);
          if (!project) return;
          const photoNumber = project.photos.at(-1)?.id;
          Object.assign(this, { selected: undefined, photoNumber, tab: "photos" });
          this.#adopt(project);
        });
        arrivals = await waitingFor(this.project.id);
      }
      return true;
    } catch (error) {
      if (!isCancellation(error)) throw error;
      await this.dropWaiting();
      return false;
    } finally {
      const waitingPhotos = (await waitingFor(this.project.id)).length;
      if (waitingPhotos !== this.waitingPhotos) this.update({ waitingPhotos, tab: "photos" });
    }
  }

  async dropWaiting() {
    const arrivals = await waitingFor(this.project.id);
    await dismiss(arrivals);
    this.update({ waitingPhotos: 0 });
    undoable(`${counted(arrivals.length, "photo")} left out`, async () => {
      await Promise.all(arrivals.map((arrival) => inbox.put(arrival)));
      await this.addWaiting();
    });
  }

  /** Stops waiting, be it for the upload or for the work, and shows what became of the change. */
  async cancel() {
    this.job?.stop.abort();
    await ask(`${this.path}/cancel`, { method: "POST" });
    await this.#catchUp();
  }

  /**
   * Shows the ticks as soon as they are safe in the outbox.
   * @param {number[]} pieces
   * @param {boolean} built
   */
  async tick(pieces, built) {
    this.#changes++;
    await postTicks(this.project.id, { pieces, built });
    this.#changes++;
    this.update({ built: withTicks(this.built, { pieces, built }) });
  }

  /** The pieces that had to be lifted are off the table, and come up again as steps. */
  async acknowledgeLift() {
    await this.#watched("Planning the next steps", async (signal) => {
      await ask(`${this.path}/built`, { body: { lifted: true }, signal });
      this.#adopt(await ask(this.path, { signal }));
    });
  }

  /** Catches up with other tabs, and with what was under way before a reload. */
  async refresh() {
    if (this.job) return;
    await this.#catchUp();
    await this.addWaiting();
  }

  async #catchUp() {
    if ((await this.#poll()) && !this.job) {
      await this.#watched("Working", async (signal) => {
        while (!signal.aborted && (await this.#poll())) await pause();
      });
    }
    const changes = this.#changes;
    const { project, ticks } = await load(this.project.id, this.signal);
    await handsOff();
    if (changes === this.#changes && project.revision > this.project.revision)
      this.#adopt(project, ticks);
  }

  /**
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #watched(label, work) {
    if (this.job) throw new Error("wait for the last change to finish");
    const stop = new AbortController();
    this.#changes++;
    this.update({ job: { label, stop } });
    const timer = setInterval(() => this.#poll().catch(() => {}), POLL_MILLISECONDS);
    try {
      // The engine must know what is built before it moves anything.
      await send();
      await work(stop.signal);
    } catch (error) {
      throw stop.signal.aborted ? cancellation() : error;
    } finally {
      clearInterval(timer);
      this.update({ job: undefined });
    }
  }

  /** Whether the engine is changing the project. */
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

/**
 * The outbox is read first, so that a tick sent meanwhile counts twice, which is harmless, and not
 * never.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<{ project: Project, ticks: Ticks[] }>}
 */
async function load(id, signal) {
  const ticks = await unsentTicks(id);
  return { ticks, project: await ask(pathOf(id), { signal }) };
}

/**
 * @param {number[]} laid
 * @param {Ticks} ticks
 */
function withTicks(laid, { pieces, built }) {
  const others = laid.filter((piece) => !pieces.includes(piece));
  return built ? [...others, ...pieces] : others;
}

function cancellation() {
  return new DOMException("cancelled", "AbortError");
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
