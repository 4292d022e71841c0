// Files on their way in: chosen, photographed, dropped or pasted. The engine says which kind of
// puzzle each holds.

import { ask, lookAhead, Refusal, site } from "./api.js";
import { canFilm } from "./camera/frames.js";
import { openViewfinder } from "./camera/viewfinder.js";
import { button, card } from "./controls.js";
import { h } from "./dom.js";
import { dismiss, receive, waitingFor } from "./inbox.js";
import { attempt, isCancellation, toast } from "./messages.js";
import { projectLink } from "./project/projects.js";
import { importProject, startAs, startProject } from "./project/start.js";
import { go, link } from "./route.js";
import { sheet, waiting } from "./sheets.js";
import { keepShot, linkToShots } from "./sudoku/shots.js";
import { showTips } from "./tips.js";

/** @import { Arrival } from "./inbox.js" */
/** @import { Family } from "./project/outbox.js" */
/** @import { Started } from "./project/start.js" */
/** @import { Tell } from "./sheets.js" */
/** @import { Shot } from "./sudoku/shots.js" */
/** @typedef {Arrival & { found: Shot["found"] & { kind: string } }} Identified */

const PASTED = "Pasted text";
/** After so many pictures and no Sudoku, the rest of a batch is not searched for one. */
const ENOUGH_WITHOUT_GRIDS = 3;

/** Fires `done` when files have been dealt with, well or badly. */
export const intakeEvents = new EventTarget();
/** The keys of the files that this page is working on. @type {Set<string>} */
const inHand = new Set();

/** @type {(files: File[]) => unknown} */
let receiver = open;

/**
 * Sends dropped and pasted files to a screen, for as long as it is shown.
 * @param {(files: File[]) => unknown} take
 * @param {AbortSignal} signal
 */
export function receiveFiles(take, signal) {
  receiver = take;
  signal.addEventListener("abort", () => (receiver = open));
}

/**
 * Opens the camera or the file chooser.
 * @param {"camera" | "files"} source
 * @param {(files: File[]) => unknown} take
 * @param {Family} [family] Of the project that the photos are for.
 */
export function pickFiles(source, take, family) {
  const subject = take === open ? "any" : family === "mend" ? "fragments" : "pieces";
  if (subject === "any") site?.then((engine) => engine.expectFile());
  const useCameraApp = () => askDevice(source, take);
  // The live camera has nothing to say of fragments, and the camera app gives more pixels.
  if (source !== "camera" || !canFilm() || subject === "fragments") return askDevice(source, take);
  return openViewfinder({ mayBeSudoku: subject === "any", take, useCameraApp });
}

/**
 * Opens the device's own camera app or file chooser.
 * @param {"camera" | "files"} source
 * @param {(files: File[]) => unknown} take
 */
function askDevice(source, take) {
  const input = h("input", {
    type: "file",
    hidden: true,
    ...(source === "camera" ? { accept: "image/*", capture: "environment" } : { multiple: true }),
    oncancel: () => input.remove(),
    onchange: () => {
      const files = [...(input.files ?? [])];
      input.remove();
      if (files.length) attempt(() => take(files));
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
  // One of our own links, perhaps from another computer.
  const own = text.trim().match(/^\S*(#\/sudoku\?\S+)$/);
  if (own) return go(own[1]);
  return open([new File([text], PASTED)]);
}

/** @param {File[]} files */
export async function open(files) {
  const isZip = async (/** @type {File} */ file) =>
    (await file.slice(0, 4).text()) === "PK\x03\x04";
  // A file that cannot be read is reported with the others.
  const areZips = await Promise.all(files.map((file) => isZip(file).catch(() => false)));
  for (const body of files.filter((_, index) => areZips[index])) {
    const importIt = (/** @type {AbortSignal} */ signal) => importProject(body, signal);
    await attempt(async () => show(await waiting("Importing", importIt)));
  }
  const others = files.filter((_, index) => !areZips[index]);
  if (others.length) await sortOut(await receive(others));
}

/** The files whose opening was interrupted. */
export async function unopened() {
  return (await waitingFor(undefined)).filter(({ key }) => !inHand.has(key));
}

/**
 * Opens each file as what it holds.
 * @param {Arrival[]} arrivals
 */
export function sortOut(arrivals) {
  return handling(arrivals, async () => {
    const { files, unseen } = await waiting("Looking for the puzzle", (signal, tell) =>
      identify(arrivals, signal, tell),
    );
    const warning = files.flatMap(({ found }) => found.warnings)[0];
    if (warning) toast(warning);
    const gridless = files.filter(isGridless);
    const project = await startProject([...gridless, ...unseen], true);
    const others = project ? files.filter((file) => !isGridless(file)) : files;
    const shots = await Promise.all(
      others.map(({ file, found }) => keepShot(file, { page: found.photo?.page }, found)),
    );
    await dismiss(others);
    if (!shots.length) return project && show(project);
    const hasMore = (/** @type {Shot} */ { found }) =>
      found.grids.length > 0 || (found.photo?.pages ?? 1) > 1;
    if (project || shots.some(hasMore)) return go(linkToShots(shots, project));
    const photos = [...gridless, ...unseen].map(({ file }) => file);
    return gridless.length > 0 && askWhichKind(shots[0], photos);
  });
}

/** @param {Identified} file */
function isGridless({ found }) {
  return found.kind === "jigsaw";
}

/** @param {Started} project */
function show({ family, id }) {
  go(projectLink(family, id));
}

/** @param {File[]} files */
export async function openAsJigsaw(files) {
  const arrivals = await receive(files);
  await handling(arrivals, async () => {
    const jigsaw = await startProject(arrivals, false);
    if (jigsaw) show(jigsaw);
  });
}

/** @param {File[]} files */
export async function openAsMending(files) {
  const arrivals = await receive(files);
  await handling(arrivals, async () => show(await startAs("mend", arrivals)));
}

/**
 * If the work fails for a reason that may pass, the files stay in the inbox for another try.
 * @param {Arrival[]} arrivals
 * @param {() => Promise<unknown>} work
 */
async function handling(arrivals, work) {
  for (const { key } of arrivals) inHand.add(key);
  try {
    await work();
  } catch (error) {
    if (isCancellation(error) || error instanceof Refusal) await dismiss(arrivals);
    throw error;
  } finally {
    for (const { key } of arrivals) inHand.delete(key);
    intakeEvents.dispatchEvent(new Event("done"));
  }
}

/**
 * One bad file does not stop the others.
 * @param {Arrival[]} arrivals
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
async function identify(arrivals, signal, tell) {
  /** @type {Identified[]} */
  const files = [];
  const [failures, unseen] = [/** @type {string[]} */ ([]), /** @type {Arrival[]} */ ([])];
  const look = (/** @type {Arrival} */ { file }) =>
    ask("identify", {
      body: file,
      query: { pictures: true },
      signal,
      onNoGridYet: () => lookAhead([file]),
    });
  // These are looked at in any case, so they need not wait for each other.
  const begun = arrivals.slice(0, ENOUGH_WITHOUT_GRIDS).map(look);
  Promise.allSettled(begun);
  for (const [index, arrival] of arrivals.entries()) {
    const isSettled = files.length >= ENOUGH_WITHOUT_GRIDS && files.every(isGridless);
    if (isSettled && arrival.file.type.startsWith("image/")) {
      unseen.push(arrival);
      continue;
    }
    if (arrivals.length > 1)
      tell(`File ${index + 1} of ${arrivals.length}`, index / arrivals.length);
    const { file } = arrival;
    try {
      files.push({ ...arrival, found: await (begun[index] ?? look(arrival)) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await dismiss([arrival]);
      failures.push(file.name === PASTED ? error.message : `“${file.name}”: ${error.message}`);
    }
  }
  const count = failures.length > 1 ? `${failures.length} files could not be read. ` : "";
  if (!files.length) throw new Error(count + failures[0]);
  if (failures.length) toast(count + failures[0]);
  return { files, unseen };
}

/**
 * @param {Shot} shot The first of the files.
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
      text: "No Sudoku grid, no loose pieces and nothing to mend could be made out.",
    }),
    h(
      "div",
      { class: "rows" },
      button("A Sudoku: mark its corners", () => go(link("corners", { photo: shot.key })), {
        icon: "grid",
        class: "row",
      }),
      button("Jigsaw pieces", () => openAsJigsaw(files), { icon: "piece", class: "row" }),
      button("Torn paper, or a part of a map", () => openAsMending(files), {
        icon: "torn",
        class: "row",
      }),
      button("How to take a better photo", showTips, { icon: "help", class: "row" }),
    ),
  );
}
