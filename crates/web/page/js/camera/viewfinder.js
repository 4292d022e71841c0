// The live camera. It outlines a Sudoku and reads it once it is held still, or counts pieces and
// says what would make a better photo. The engine judges each frame; this only shows the verdicts.

import { ask } from "../api.js";
import { button, iconButton, primary } from "../controls.js";
import { fill, h, svg } from "../dom.js";
import { attempt, reasonOf } from "../messages.js";
import { go } from "../route.js";
import { waiting } from "../sheets.js";
import { linkToShots, readShot } from "../sudoku/shots.js";
import { counted, sentence } from "../words.js";
import { film, frameOf } from "./frames.js";

/**
 * @typedef {object} Purpose
 * @property {boolean} mayBeSudoku
 * @property {(files: File[]) => unknown} take Gets the photo that the user takes.
 * @property {() => void} useCameraApp
 */

/** In pixels: 80 to a cell when the grid fills half of the frame's short side. */
const SUDOKU_SIDE = 1920;
/** Between frames, so that a quick phone does not run hot for nothing. */
const PAUSE_MILLISECONDS = 80;
/** Counting is the costly part, so it waits until no grid has been seen for this long. */
const GRIDLESS_MILLISECONDS = 1500;
/** @type {Record<string, string>} */
const ADVICE = {
  too_dark: "Too dark: find more light",
  closer: "Move closer",
  touching: "Some are touching: move them apart",
  cut_off: "Some are cut off at the edge",
  faint: "Some are too like the table",
};

/** @param {Purpose} purpose */
export function openViewfinder(purpose) {
  return new Viewfinder(purpose).start();
}

class Viewfinder {
  #stop = new AbortController();
  #gridSeen = performance.now();
  #video = h("video", { playsinline: true, "aria-label": "The camera's view" });
  #marks = svg("svg", { "aria-hidden": true });
  #status = h("p", { role: "status" }, "Starting the camera");
  #shutter = primary("Take the photo", () => this.#shoot(), { icon: "camera", disabled: true });

  /** @param {Purpose} purpose */
  constructor(purpose) {
    this.purpose = purpose;
    this.invitation = `Point it at ${purpose.mayBeSudoku ? "a Sudoku or at " : "the "}pieces`;
    const useCameraApp = () => {
      this.#close();
      purpose.useCameraApp();
    };
    this.dialog = h(
      "dialog",
      { class: "viewfinder", "aria-label": "Camera", onclose: () => this.#close() },
      h(
        "header",
        {},
        this.#status,
        iconButton("close", "Close", () => this.#close()),
      ),
      h("div", { class: "view" }, this.#video, this.#marks),
      h("div", { class: "actions" }, button("Camera app", useCameraApp), this.#shutter),
    );
  }

  async start() {
    const { signal } = this.#stop;
    document.body.append(this.dialog);
    this.dialog.showModal();
    try {
      await film(this.#video, signal);
    } catch (error) {
      const isRefused = error instanceof DOMException && error.name === "NotAllowedError";
      const cause = isRefused ? "This page may not use the camera" : "The camera did not start";
      return this.#say(`${cause}. Use the camera app`);
    }
    this.#shutter.disabled = false;
    this.#say(this.invitation);
    try {
      await Promise.all([this.purpose.mayBeSudoku && this.#followGrid(), this.#countPieces()]);
    } catch (error) {
      // The shutter works without the engine.
      if (!signal.aborted) this.#say(sentence(reasonOf(error)));
    }
  }

  #close() {
    this.#stop.abort();
    this.dialog.close();
    this.dialog.remove();
  }

  /** Waits a little, and for as long as the page is hidden. */
  async #nextFrame() {
    await new Promise((resolve) => setTimeout(requestAnimationFrame, PAUSE_MILLISECONDS, resolve));
    this.#stop.signal.throwIfAborted();
  }

  async #followGrid() {
    /** @type {{ corners?: string, votes?: string }} */
    let query = {};
    for (;;) {
      await this.#nextFrame();
      const frame = await frameOf(this.#video, SUDOKU_SIDE);
      const call = { body: frame.file, query, signal: this.#stop.signal };
      const { corners, steady, votes } = await ask("sudoku/frame", call);
      if (steady) return this.#read(frame.file, votes);
      if (corners) {
        this.#gridSeen = performance.now();
        this.#show(frame, "Hold still", [svg("polygon", { points: corners.join(" ") })]);
      } else if (query.corners) this.#show(frame, this.invitation, []);
      query = corners ? { corners: JSON.stringify(corners), votes } : {};
    }
  }

  async #countPieces() {
    const isWanted = () =>
      !this.purpose.mayBeSudoku || performance.now() > this.#gridSeen + GRIDLESS_MILLISECONDS;
    for (;;) {
      await this.#nextFrame();
      if (!isWanted()) continue;
      const frame = await frameOf(this.#video);
      /** @type {{ pieces: number[][], advice: string | null, flawed: number[] }} */
      const { pieces, advice, flawed } = await ask("jigsaw/frame", {
        body: frame.file,
        signal: this.#stop.signal,
      });
      if (!isWanted()) continue;
      const r = Math.max(frame.width, frame.height) / 120;
      const dots = pieces.map(([cx, cy], index) =>
        svg("circle", { cx, cy, r, class: flawed.includes(index) && "flawed" }),
      );
      const words = [pieces.length && counted(pieces.length, "piece"), advice && ADVICE[advice]];
      this.#show(frame, words.filter(Boolean).join(". ") || this.invitation, dots);
    }
  }

  /**
   * @param {{ width: number, height: number }} frame
   * @param {string} text
   * @param {SVGElement[]} marks In the frame's pixels.
   */
  #show({ width, height }, text, marks) {
    this.#marks.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(this.#marks, marks);
    this.#say(text);
  }

  /** @param {string} text */
  #say(text) {
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  /**
   * @param {File} file
   * @param {string} votes
   */
  #read(file, votes) {
    this.#close();
    return attempt(async () => {
      const shot = await waiting("Reading the grid", (signal) => readShot(file, { votes }, signal));
      go(linkToShots([shot]));
    });
  }

  async #shoot() {
    const { file } = await frameOf(this.#video);
    if (this.#stop.signal.aborted) return;
    this.#close();
    await this.purpose.take([file]);
  }
}
