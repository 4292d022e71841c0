// The state of the jigsaw screen, and every change to it.

import { ask, Refusal } from "../api.js";
import { outboxEvents, postTicks, unsentTicks } from "../project/outbox.js";
import { cancellation, ProjectSession } from "../project/session.js";
import { confirmed } from "../sheets.js";
import { handsOff } from "../taps.js";
import { counted, listed } from "../words.js";
import { rowAndColumn } from "./projects.js";

/** @import { Call } from "../api.js" */
/** @import { Visit } from "../route.js" */
/** @import { Ticks } from "../project/outbox.js" */
/** @import { Found, Project, Spot } from "./projects.js" */

/** @extends {ProjectSession<Project>} */
export class Session extends ProjectSession {
  /** The places that the user passed over in the supervised mode. @type {string[]} */ skipped = [];
  /** The pieces on the table, in the order in which they were laid. @type {number[]} */ built = [];
  /** Misbuilt pieces that the user chose to leave. @type {number[]} */ tolerated = [];
  /** Whether ticks are waiting for the engine to come back. */
  isBehind = false;
  /** Tells a picture of this state from a picture of another. Ticks leave it alone. */
  pictureRevision = 0;
  /** The same for the picture of the box. */
  boxRevision = 0;
  /** Which decisions also ticked their piece. @type {Map<number, number>} */ #choices = new Map();

  /** @param {Visit} visit */
  constructor(visit) {
    super("jigsaw", visit);
    const onTried = async (/** @type {any} */ { detail: isThrough }) => {
      await handsOff();
      if (this.isBehind !== isThrough) return;
      this.isBehind = !isThrough;
      this.update({});
    };
    outboxEvents.addEventListener("tried", onTried, { signal: visit.signal });
  }

  /**
   * The outbox is read first, so that a tick sent meanwhile counts twice, which is harmless, and
   * not never.
   * @override
   */
  async load() {
    const unsent = await unsentTicks(this.id);
    return { ...(await super.load()), unsent };
  }

  /**
   * @param {Project & { unsent?: Ticks[] }} project With the ticks that the engine may lack.
   * @override
   */
  adopt({ unsent = [], ...project }) {
    if (looks(project) !== looks(this.project)) this.pictureRevision++;
    if (JSON.stringify(project.box) !== JSON.stringify(this.project?.box)) this.boxRevision++;
    // The page shows each piece where it was last seen.
    project.pieces.forEach((piece) => Object.assign(piece, piece.now));
    const laid = project.steps.flatMap(({ piece, built }) => (built ? [piece] : []));
    this.built = unsent.reduce(withTicks, laid);
    super.adopt(project);
  }

  /** @override */
  get parts() {
    return this.project.pieces;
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
    await this.watched("Looking at the photo", async (signal) => {
      found = await ask(`${this.path}/find`, { body: file, query: { name: file.name }, signal });
      if (found.project) this.adopt(found.project);
    });
    return found;
  }

  /**
   * Takes back the last decision.
   * @override
   */
  async undo() {
    const chosen = this.#choices.get(this.project.decisions);
    this.#choices.delete(this.project.decisions);
    if (chosen) await this.tick([chosen], false);
    await this.correct("Undoing", "undo");
  }

  /**
   * Shows the ticks as soon as they are safe in the outbox.
   * @param {number[]} pieces
   * @param {boolean} built
   */
  async tick(pieces, built) {
    this.changes++;
    await postTicks(this.project.id, { pieces, built });
    this.changes++;
    this.built = withTicks(this.built, { pieces, built });
    this.update({});
  }

  /** The pieces that had to be lifted are off the table, and come up again as steps. */
  async acknowledgeLift() {
    await this.watched("Planning the next steps", async (signal) => {
      await ask(`${this.path}/built`, { body: { lifted: true }, signal });
      this.adopt(await ask(this.path, { signal }));
    });
  }
}

/**
 * Changes whenever the assembled picture does. The outlines, megabytes long, add nothing.
 * @param {Project | undefined} project
 */
function looks(project) {
  const withoutOutline = (/** @type {object} */ shape) => ({ ...shape, outline: undefined });
  const { pieces, ...rest } = project?.layout ?? {};
  return JSON.stringify([pieces?.map(withoutOutline), rest, project?.view]);
}

/**
 * @param {number[]} laid
 * @param {Ticks} ticks
 */
function withTicks(laid, { pieces, built }) {
  const others = laid.filter((piece) => !pieces.includes(piece));
  return built ? [...others, ...pieces] : others;
}
