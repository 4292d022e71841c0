// Files on their way in: chosen, photographed, dropped or pasted. Works out which kind of puzzle
// they hold.

import { button, card } from "./controls.js";
import { h } from "./dom.js";
import { discard, jigsawLink, startJigsaw } from "./jigsaw/projects.js";
import { attempt, reasonOf, toast } from "./messages.js";
import { go, link } from "./route.js";
import { sheet, waiting } from "./sheets.js";
import { linkToShots, readShot } from "./sudoku/shots.js";
import { showTips } from "./tips.js";

/** @import { Shot } from "./sudoku/shots.js" */

/** Fewer shapes than this, in a photo of unknown kind, are more likely clutter than a jigsaw. */
const FEWEST_PIECES = 4;
const PASTED = "Pasted text";

/** @type {(files: File[]) => unknown} */
let receiver = open;

/**
 * Sends dropped and pasted files to a screen, for as long as it is shown.
 * @param {(files: File[]) => unknown} receive
 * @param {AbortSignal} signal
 */
export function receiveFiles(receive, signal) {
  receiver = receive;
  signal.addEventListener("abort", () => (receiver = open));
}

/**
 * Opens the camera or the file chooser.
 * @param {"camera" | "files"} source
 * @param {(files: File[]) => unknown} receive
 */
export function pickFiles(source, receive) {
  const input = h("input", {
    type: "file",
    hidden: true,
    ...(source === "camera" ? { accept: "image/*", capture: "environment" } : { multiple: true }),
    oncancel: () => input.remove(),
    onchange: () => {
      const files = [...(input.files ?? [])];
      input.remove();
      if (files.length) attempt(() => receive(files));
    },
  });
  // Safari forgets an input that is not in the document while the camera is open.
  document.body.append(input);
  input.click();
}

export function acceptDropsAndPastes() {
  const mark = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    takeFiles(event, event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    if (takeFiles(event, event.clipboardData) || event.target instanceof HTMLTextAreaElement)
      return;
    const text = event.clipboardData?.getData("text").trim();
    if (text) attempt(() => openText(text));
  });
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function takeFiles(event, transfer) {
  const files = [...(transfer?.files ?? [])];
  if (files.length) {
    event.preventDefault();
    attempt(() => receiver(files));
  }
  return files.length > 0;
}

/** @param {string} text */
export function openText(text) {
  return open([new File([text], PASTED)]);
}

/**
 * Opens files as a Sudoku if the first that can be read holds a grid, and else as a jigsaw.
 * @param {File[]} files
 */
export async function open(files) {
  const shots = await waiting("Looking for the puzzle", (signal) => readWhileSudoku(files, signal));
  const warning = shots.flatMap((shot) => shot.found.warnings)[0];
  if (warning) toast(warning);
  if (shots[0].found.grids.length) return go(linkToShots(shots));
  if (warning) return undefined;

  const project = await startJigsaw(files);
  if (project.pieces.length >= (files.length > 1 ? 1 : FEWEST_PIECES))
    return go(jigsawLink(project.id));
  await discard(project.id);
  return (shots[0].found.photo?.pages ?? 1) > 1
    ? go(linkToShots(shots))
    : askWhichKind(shots[0], files);
}

/**
 * One bad file does not stop the others.
 * @param {File[]} files
 * @param {AbortSignal} signal
 */
async function readWhileSudoku(files, signal) {
  const shots = [];
  const failures = [];
  for (const file of files) {
    try {
      shots.push(await readShot(file, {}, signal));
      if (!shots[0].found.grids.length) break;
    } catch (error) {
      signal.throwIfAborted();
      failures.push(file.name === PASTED ? reasonOf(error) : `“${file.name}”: ${reasonOf(error)}`);
    }
  }
  const failure =
    failures.length > 1
      ? `${failures.length} files could not be read. ${failures[0]}`
      : failures[0];
  if (!shots.length) throw new Error(failure);
  if (failure) toast(failure);
  return shots;
}

/** @param {File[]} files */
export async function openAsJigsaw(files) {
  go(jigsawLink((await startJigsaw(files)).id));
}

/**
 * @param {Shot} shot
 * @param {File[]} files
 */
function askWhichKind(shot, files) {
  const picture = h("img", {
    class: "thumbnail",
    src: shot.found.photo?.picture,
    alt: "Your photo",
  });
  sheet(
    "No puzzle found",
    card({
      picture,
      title: "What is in this photo?",
      text: "No Sudoku grid and no loose pieces could be made out.",
    }),
    h(
      "div",
      { class: "rows" },
      button("A Sudoku: mark its corners", () => go(link("corners", { photo: shot.key })), {
        icon: "grid",
        class: "row",
      }),
      button("Jigsaw pieces", () => openAsJigsaw(files), { icon: "piece", class: "row" }),
      button("How to take a better photo", showTips, { icon: "help", class: "row" }),
    ),
  );
}
