// The Sudoku screen: the grid and its photo, one card, the keypad, and the four things to ask.

import { ask } from "../api.js";
import { card, iconButton, segments, tool, topBar } from "../controls.js";
import { fill, h } from "../dom.js";
import { openAsJigsaw } from "../intake.js";
import { announce, toast } from "../messages.js";
import { go, link } from "../route.js";
import { menu, sheet, waiting } from "../sheets.js";
import { Board } from "./board.js";
import { check, explain, hint, solve } from "./coach.js";
import { askForPuzzle } from "./forms.js";
import { keypad, listenToKeys } from "./keypad.js";
import { PhotoPane } from "./photo.js";
import { fromQuery, toJson, toQuery } from "./position.js";
import { Session } from "./session.js";
import { findShot } from "./shots.js";
import { statusCard } from "./status.js";

/** @import { Visit } from "../route.js" */

/** @param {Visit} visit */
export async function sudokuScreen({ query, signal }) {
  const shot = await findShot(query.get("photo"));
  signal.throwIfAborted();
  const session = new Session(
    fromQuery(query),
    query.get("mode") === "edit",
    shot,
    Number(query.get("grid")),
  );
  const board = new Board(session.position, (cell) => session.select(cell));
  const photo =
    session.sighting &&
    shot?.found.photo &&
    new PhotoPane(session, session.sighting, shot.found.photo);
  const stage = h("div", { class: "stage" }, board.element, photo?.element);
  const [viewSwitch, cardSlot, controls] = [
    h("div", { class: "narrow-only" }),
    h("div", { class: "card-slot" }),
    h("div", { class: "controls" }),
  ];

  session.onChange = () => {
    const { advice, showsPhoto } = session;
    board.show(session.position, session.selected, advice?.marks ?? {});
    photo?.show(advice?.marks ?? {});
    stage.classList.toggle("shows-photo", showsPhoto);
    fill(
      viewSwitch,
      photo &&
        segments(
          "Show",
          [
            [false, "Grid"],
            [true, "Photo"],
          ],
          showsPhoto,
          (on) => session.update({ showsPhoto: on }),
        ),
    );
    fill(cardSlot, card(advice?.card ?? statusCard(session)));
    if (advice?.controls !== controls.firstChild)
      fill(controls, advice?.controls ?? keypad(session));
    announce([...cardSlot.querySelectorAll("h2, p")].map((words) => words.textContent).join(". "));
  };
  session.save();
  session.onChange();
  signal.addEventListener("abort", () => (session.onChange = session.save = () => {}));
  listenToKeys(session, board, signal);

  return h(
    "div",
    { class: photo ? "screen sudoku with-photo" : "screen sudoku" },
    topBar(
      "Sudoku",
      viewSwitch,
      iconButton("more", "More", () => showMenu(session)),
    ),
    h("main", {}, stage, h("div", { class: "side" }, cardSlot, controls, questions(session))),
  );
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
  const restart = () =>
    session.change({
      ...position,
      entries: position.entries.map(() => 0),
      notes: position.notes.map(() => []),
    });
  const { givens, boxes } = toQuery(position);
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
      () => go(link("corners", { photo: shot.key, grid: session.grid })),
    ],
    shot && ["piece", "This photo is a jigsaw", () => openAsJigsaw([shot.file])],
    ["curve", "Watch relaxation labeling", () => go(link("relaxation", { givens, boxes }))],
    ["sparkle", "Play a new puzzle", askForPuzzle],
  ]);
}

/** @param {Session} session */
async function rate({ position }) {
  const { difficulty, rating, technique } = await waiting("Rating", (signal) =>
    ask("sudoku/rate", { body: toJson(position), signal }),
  );
  toast(
    technique
      ? `${difficulty}, rated ${rating.toFixed(1)}. The hardest step: ${technique}`
      : "the grid is already full",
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
