// The Sudoku screen: the grid and its photo, one card, the keypad, and the four things to ask.

import { card, iconButton, segments, tool, topBar } from "../controls.js";
import { fill, h } from "../dom.js";
import { openAsJigsaw, openAsMending } from "../intake.js";
import { announce, toast } from "../messages.js";
import { go, link } from "../route.js";
import { menu, sheet } from "../sheets.js";
import { Board } from "./board.js";
import { check, consult, solve } from "./coach.js";
import { askForPuzzle } from "./forms.js";
import { explain, hint } from "./hints.js";
import { keypad, keyRows, listenToKeys } from "./keypad.js";
import { openGame } from "./library.js";
import { PhotoPane } from "./photo.js";
import { hasRules, toQuery } from "./position.js";
import { askForRules } from "./rule-editor.js";
import { titleOf } from "./rules.js";
import { Session } from "./session.js";
import { statusCard } from "./status.js";

/** @import { Visit } from "../route.js" */

/** @param {Visit} visit */
export async function sudokuScreen({ query, signal }) {
  const { game, start } = await openGame(query);
  const session = new Session(game, signal);
  await session.start();
  signal.throwIfAborted();
  const screen = new Screen(session);
  session.onChange = () => screen.show();
  screen.show();
  listenToKeys(session, () => screen.board, signal);
  if (start) {
    const action = () => session.change(() => start);
    toast("you have played this one before, and this is where you were", {
      label: "Start afresh",
      action,
    });
  }
  return screen.element;
}

class Screen {
  #title = h("span");
  #zoom = iconButton("plus", "Enlarge the grid", () => this.#toggleZoom(), {
    "aria-pressed": false,
  });
  #stage = h("div", { class: "stage" });
  #viewSwitch = h("div", { class: "narrow-only" });
  #cardSlot = h("div", { class: "card-slot" });
  #controls = h("div", { class: "controls" });
  /** @type {PhotoPane | undefined} */ #photo;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.board = new Board(session);
    this.#stage.append(this.board.element);
    const side = h("div", { class: "side" }, this.#cardSlot, this.#controls, questions(session));
    const more = iconButton("more", "More", () => showMenu(session));
    this.element = h(
      "div",
      { class: "screen sudoku playing" },
      topBar(this.#title, this.#zoom, this.#viewSwitch, more),
      h("main", {}, this.#stage, side),
    );
  }

  show() {
    const { session } = this;
    const { position, selected, editor } = session;
    const advice = editor?.view() ?? session.advice;
    this.#title.textContent = titleOf(position.rules);
    this.#setStage();
    this.board.show(advice?.marks ?? {});
    this.#photo?.show(advice?.marks ?? {});
    const showsPhoto = session.showsPhoto && Boolean(this.#photo);
    this.#stage.classList.toggle("shows-photo", showsPhoto);
    this.element.classList.toggle("with-photo", Boolean(this.#photo));
    this.element.classList.toggle("advising", Boolean(advice) && !editor && selected === undefined);
    this.element.style.setProperty("--key-rows", String(keyRows(position.size)));
    /** @type {[boolean, string][]} */
    const views = [
      [false, "Grid"],
      [true, "Photo"],
    ];
    fill(
      this.#viewSwitch,
      this.#photo &&
        segments("Show", views, showsPhoto, (on) => session.update({ showsPhoto: on })),
    );
    fill(this.#cardSlot, card(advice?.card ?? statusCard(session)));
    if (advice?.controls !== this.#controls.firstChild)
      fill(this.#controls, advice?.controls ?? keypad(session));
    const words = [...this.#cardSlot.querySelectorAll("h2, p")];
    announce(words.map((part) => part.textContent).join(". "));
  }

  /** A large board, or notes inside cages, are too small on a phone until enlarged and dragged. */
  #toggleZoom() {
    this.#zoom.ariaPressed = String(this.#stage.classList.toggle("zoomed"));
    this.board.cells[this.session.selected ?? 0].scrollIntoView({
      block: "center",
      inline: "center",
    });
  }

  /** Adjusting the corners, and undoing that, bring another photo and perhaps another size. */
  #setStage() {
    const { session } = this;
    const { position, sighting, shot } = session;
    if (this.board.side !== position.side) {
      const board = new Board(session);
      this.board.element.replaceWith(board.element);
      this.board = board;
    }
    this.#zoom.hidden = position.side <= 9 && !position.rules.cages;
    if (this.#photo?.sighting === sighting) return;
    this.#photo?.element.remove();
    const photo = shot?.found.photo;
    this.#photo = sighting && photo ? new PhotoPane(session, sighting, photo) : undefined;
    if (this.#photo) this.#stage.append(this.#photo.element);
  }
}

/** @param {Session} session */
function questions(session) {
  return h(
    "div",
    { class: "tab-bar", role: "group", "aria-label": "Ask for help" },
    tool("checked", "Check", () => check(session)),
    tool("bulb", "Hint", () => hint(session)),
    tool("steps", "Explain", () => explain(session)),
    tool("flag", "Solve", () => solve(session)),
  );
}

/** @param {Session} session */
function showMenu(session) {
  const { shot, position } = session;
  const restart = () => {
    session.change((old) => ({
      ...old,
      entries: old.entries.map(() => 0),
      notes: old.notes.map(() => []),
    }));
    toast("cleared. Undo brings them back");
  };
  const { givens, boxes, symbols } = toQuery(position);
  menu("Sudoku", [
    ["link", "Share this position", () => share(session)],
    ["help", "How hard is it?", () => rate(session)],
    ["erase", "Clear my digits and notes", restart],
    shot &&
      shot.found.grids.length > 1 && [
        "choices",
        "Pick another grid",
        () => go(link("choose", { photo: shot.key })),
      ],
    shot && [
      "corners",
      "Adjust the grid's corners",
      () => go(link("corners", { ...position.source, game: session.game.key })),
    ],
    shot && ["piece", "This photo is a jigsaw", () => openAsJigsaw([shot.file])],
    shot && ["torn", "This photo is something to mend", () => openAsMending([shot.file])],
    ["book", "Change the rules", () => askForRules(session)],
    !hasRules(position) && [
      "curve",
      "Watch relaxation labeling",
      () => go(link("relaxation", { givens, boxes, symbols })),
    ],
    ["sparkle", "Play a new puzzle", askForPuzzle],
  ]);
}

/** @param {Session} session */
function rate(session) {
  return consult(session, "rate", ({ difficulty, rating, technique }) =>
    toast(
      technique
        ? `${difficulty}, rated ${rating.toFixed(1)}. The hardest step: ${technique}`
        : "the grid is already full",
    ),
  );
}

/** @param {Session} session */
async function share({ position }) {
  const url = new URL(link("sudoku", toQuery(position)), location.href).href;
  try {
    await navigator.clipboard.writeText(url);
    toast("link copied");
  } catch {
    // Browsers offer no clipboard to a page on the local network.
    const text = h("textarea", { readonly: true, rows: 4, "aria-label": "Link" }, url);
    sheet("Copy this link", text);
    text.select();
  }
}
