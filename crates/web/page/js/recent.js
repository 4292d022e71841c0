// What there is to carry on with: games, jigsaws, and files that were never opened.

import { ask, site, Refusal } from "./api.js";
import { button, card, iconButton, primary } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { dismiss, inbox } from "./inbox.js";
import { intakeEvents, sortOut, unopened } from "./intake.js";
import { beingDeleted } from "./project/outbox.js";
import { confirmDiscard, projectLink } from "./project/projects.js";
import { reasonOf, undoable } from "./messages.js";
import { storageTrouble } from "./storage.js";
import { miniature } from "./sudoku/drawing.js";
import { deleteGame, gameLink, listGames } from "./sudoku/library.js";
import { blanksIn } from "./sudoku/position.js";
import { titleOf } from "./sudoku/rules.js";
import { handsOff } from "./taps.js";
import { counted, sentence } from "./words.js";

/** @import { Action } from "./controls.js" */
/** @import { Arrival } from "./inbox.js" */
/** @import { Listing } from "./jigsaw/projects.js" */
/** @import { Game } from "./sudoku/library.js" */
/** @typedef {{ modified: number, row: () => HTMLElement }} Entry */

/** So many rows leave the rest of the first screen within reach. */
const FIRST_ROWS = 4;

const MAY_BE_CLEARED =
  "This browser has not promised to keep these. " +
  "Add unpuzzle to your home screen, or export a jigsaw.";

export class Recent {
  #mayBeCleared = false;
  element = h("div", { class: "recent" });
  /** @type {Listing[]} */ #projects = [];
  /** Why the jigsaws are missing from the list. @type {string | undefined} */ #failure;
  #showsAll = false;

  /**
   * The games are this browser's own, so they never wait for the engine.
   * @param {AbortSignal} signal
   */
  async start(signal) {
    this.#mayBeCleared = (await (await site)?.isPersistent()) === false;
    intakeEvents.addEventListener("done", () => this.#show(), { signal });
    await this.#show();
    this.#fetchJigsaws(signal);
  }

  /** @param {AbortSignal} [signal] */
  async #fetchJigsaws(signal) {
    this.element.ariaBusy = "true";
    try {
      this.#projects = (await ask("jigsaw/projects", { signal })).projects;
      this.#failure = undefined;
    } catch (error) {
      // A guest with a shared Sudoku has no jigsaws.
      const isGuest = error instanceof Refusal && error.status === 403;
      this.#failure = isGuest ? undefined : reasonOf(error);
    }
    await this.#show();
    this.element.ariaBusy = "false";
  }

  async #show() {
    const [games, deleted, arrivals, files] = await Promise.all([
      listGames(),
      beingDeleted(),
      inbox.all(),
      unopened(),
    ]);
    await handsOff();
    const projects = this.#projects.filter(({ id }) => !deleted.includes(id));
    const entries = [
      ...games.map((game) => this.#gameEntry(game)),
      ...projects.map((project) => this.#jigsawEntry(project, arrivals)),
    ].sort((a, b) => b.modified - a.modified);
    const shown = this.#showsAll ? entries : entries.slice(0, FIRST_ROWS);
    const showAll = () => {
      this.#showsAll = true;
      return this.#show();
    };
    const rows = [
      ...shown.map(({ row }) => row()),
      shown.length < entries.length &&
        button(`Show all ${entries.length}`, showAll, { icon: "more", class: "row" }),
    ];
    fill(
      this.element,
      this.#notices(files),
      entries.length > 0 &&
        h(
          "section",
          {},
          h("h2", { class: "eyebrow" }, "Carry on"),
          h("div", { class: "rows" }, rows),
          this.#mayBeCleared && h("p", { class: "quiet" }, MAY_BE_CLEARED),
        ),
    );
  }

  /** @param {Arrival[]} files */
  #notices(files) {
    const trouble = storageTrouble();
    const discard = async () => {
      await dismiss(files);
      undoable(`${counted(files.length, "file")} left out`, async () => {
        await Promise.all(files.map((file) => inbox.put(file)));
        await this.#show();
      });
      await this.#show();
    };
    return [
      trouble && card({ icon: "warning", tone: "warn", title: "Not being saved", text: trouble }),
      files.length > 0 &&
        card({
          icon: "photo",
          title: `${counted(files.length, "file is", "files are")} waiting`,
          text: "Opening was interrupted.",
          actions: [button("Leave out", discard), primary("Open now", () => sortOut(files))],
        }),
      this.#failure &&
        card({
          icon: "warning",
          tone: "warn",
          title: "Your jigsaws cannot be listed",
          text: sentence(this.#failure),
          actions: [button("Try again", () => this.#fetchJigsaws())],
        }),
    ];
  }

  /**
   * @param {Game} game
   * @returns {Entry}
   */
  #gameEntry(game) {
    const { position, modified, editing } = game;
    const blanks = blanksIn(position);
    const progress = blanks ? `${counted(blanks, "cell")} to go` : "Filled in";
    const detail = `${editing ? "Not started" : progress} · ${dayOf(modified)}`;
    const remove = async () => {
      const restore = await deleteGame(game);
      undoable("Sudoku deleted", () => restore().then(() => this.#show()));
      await this.#show();
    };
    return {
      modified,
      row: () => row(miniature(position), titleOf(position.rules), detail, gameLink(game), remove),
    };
  }

  /**
   * @param {Listing} listing
   * @param {Arrival[]} arrivals
   * @returns {Entry}
   */
  #jigsawEntry({ id, pieces, solved, built, error, modified: seconds }, arrivals) {
    const modified = seconds * 1000;
    const waiting = arrivals.filter(({ project }) => project === id).length;
    const title = error ? "Damaged jigsaw" : `Jigsaw of ${counted(pieces, "piece")}`;
    const state =
      (waiting && `${counted(waiting, "photo")} waiting`) ||
      (built && `${built} built`) ||
      (solved ? "Assembled" : "Not assembled yet");
    const detail = error ? dayOf(modified) : `${state} · ${dayOf(modified)}`;
    const remove = () => confirmDiscard("jigsaw", id, () => this.#show());
    return {
      modified,
      row: () => row(icon("piece"), title, detail, projectLink("jigsaw", id), remove),
    };
  }
}

/** @param {number} milliseconds */
function dayOf(milliseconds) {
  const date = new Date(milliseconds);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(undefined, { timeStyle: "short" })
    : date.toLocaleDateString(undefined, { dateStyle: "medium" });
}

/**
 * @param {SVGElement} picture
 * @param {string} title
 * @param {string} detail
 * @param {string} href
 * @param {Action} remove
 */
function row(picture, title, detail, href, remove) {
  return h(
    "div",
    { class: "row-pair" },
    h("a", { class: "row", href }, picture, h("span", {}, title, h("small", {}, detail))),
    iconButton("trash", `Delete ${title}`, remove),
  );
}
