// What there is to carry on with: games, jigsaws, mendings, and files that were never opened.

import { ask, site, Refusal } from "./api.js";
import { button, card, iconButton, primary } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { dismiss, inbox, keep } from "./inbox.js";
import { intakeEvents, sortOut, unopened } from "./intake.js";
import { wordsFor } from "./mend/projects.js";
import { beingDeleted } from "./project/outbox.js";
import { confirmDiscard, NOUNS, projectLink } from "./project/projects.js";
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
/** @import { Listing as Mending } from "./mend/projects.js" */
/** @import { Family } from "./project/outbox.js" */
/** @import { Game } from "./sudoku/library.js" */
/** @typedef {{ modified: number, row: () => HTMLElement }} Entry */

/** So many rows leave the rest of the first screen within reach. */
const FIRST_ROWS = 4;

const MAY_BE_CLEARED =
  "This browser has not promised to keep these. " +
  "Add unpuzzle to your home screen, or export what matters.";

export class Recent {
  #mayBeCleared = false;
  element = h("div", { class: "recent" });
  /** @type {Listing[]} */ #jigsaws = [];
  /** @type {Mending[]} */ #mendings = [];
  /** Why the projects are missing from the list. @type {string | undefined} */ #failure;
  #showsAll = false;

  /**
   * The games are this browser's own, so they never wait for the engine.
   * @param {AbortSignal} signal
   */
  async start(signal) {
    this.#mayBeCleared = (await (await site)?.isPersistent()) === false;
    intakeEvents.addEventListener("done", () => this.#show(), { signal });
    await this.#show();
    this.#fetchProjects(signal);
  }

  /** @param {AbortSignal} [signal] */
  async #fetchProjects(signal) {
    this.element.ariaBusy = "true";
    try {
      const list = async (/** @type {Family} */ family) =>
        (await ask(`${family}/projects`, { signal })).projects;
      [this.#jigsaws, this.#mendings] = await Promise.all([list("jigsaw"), list("mend")]);
      this.#failure = undefined;
    } catch (error) {
      // A guest with a shared Sudoku has no projects.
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
    const isKept = (/** @type {{ id: string }} */ { id }) => !deleted.includes(id);
    const entries = [
      ...games.map((game) => this.#gameEntry(game)),
      ...this.#jigsaws
        .filter(isKept)
        .map((it) => this.#entry("jigsaw", it, ofJigsaw(it), arrivals)),
      ...this.#mendings
        .filter(isKept)
        .map((it) => this.#entry("mend", it, ofMending(it), arrivals)),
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
        await keep(files);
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
          title: "Your jigsaws and mendings cannot be listed",
          text: sentence(this.#failure),
          actions: [button("Try again", () => this.#fetchProjects())],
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
   * @param {Family} family
   * @param {Listing | Mending} listing
   * @param {string[]} words Its name and its state, unless it is damaged.
   * @param {Arrival[]} arrivals
   * @returns {Entry}
   */
  #entry(family, { id, error, modified: seconds }, [name, state], arrivals) {
    const modified = seconds * 1000;
    const waiting = arrivals.filter(({ project }) => project === id).length;
    const title = error ? `Damaged ${NOUNS[family]}` : name;
    const now = waiting ? `${counted(waiting, "photo")} waiting` : state;
    const detail = error ? dayOf(modified) : `${now} · ${dayOf(modified)}`;
    const remove = () => confirmDiscard(family, id, () => this.#show());
    const picture = family === "mend" ? "torn" : "piece";
    return {
      modified,
      row: () => row(icon(picture), title, detail, projectLink(family, id), remove),
    };
  }
}

/** @param {Listing} jigsaw */
function ofJigsaw({ pieces, solved, built }) {
  const state = built ? `${built} built` : solved ? "Assembled" : "Not assembled yet";
  // Until a piece is found, the photos may as well show fragments.
  return [pieces ? `Jigsaw of ${counted(pieces, "piece")}` : "Photos", state];
}

/** @param {Mending} mending */
function ofMending(mending) {
  return [mending.kind ? wordsFor(mending).title : "Mending", mending.headline?.replace(/\.$/, "")];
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
