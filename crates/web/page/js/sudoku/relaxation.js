// Watching relaxation labeling converge: each candidate as large as it is likely, beside the
// consistency curve.

import { ask } from "../api.js";
import { card, iconButton, segments, topBar } from "../controls.js";
import { fill, h, svg } from "../dom.js";
import { waiting } from "../sheets.js";
import { counted, range } from "../words.js";
import { gridLines, notePlace } from "./drawing.js";
import { fromJson, fromQuery, symbolOf, toJson } from "./position.js";

/** @import { Visit } from "../route.js" */
/** @import { Position } from "./position.js" */
/** @typedef {{ sweep: number, restarts: number, consistency: number, percentages: number[] }} Frame */
/** @typedef {{ status: string, frames: Frame[] }} Film */

/** @type {[string, string][]} */
const METHODS = [
  ["relaxation", "Four families"],
  ["relaxation-cells", "Cells"],
  ["relaxation-boxes", "Boxes"],
];
/** @type {Record<string, string>} */
const ABOUT = {
  relaxation:
    "Cells, rows, columns and boxes all pull on one set of probabilities. Nothing is guessed or taken back.",
  "relaxation-cells":
    "Each cell weighs its digits against its neighbours' only. That is enough for easy puzzles.",
  "relaxation-boxes":
    "Each box looks for a place for one digit at a time. Early digits often block later ones.",
};
const FILM_MILLISECONDS = 7000;

/** @param {Visit} visit */
export async function relaxationScreen({ query, signal }) {
  const position = query.has("givens")
    ? fromQuery(query)
    : fromJson(await ask("sudoku/generate", { body: { difficulty: "medium" }, signal }));
  const player = new Player(position, signal);
  const about = h("p", { class: "quiet" });
  const load = async (/** @type {string} */ method) => {
    about.textContent = ABOUT[method];
    player.load(
      await waiting("Relaxing", (stop) =>
        ask("sudoku/relax", { body: { ...toJson(position), method }, signal: stop }),
      ),
    );
  };
  await load("relaxation");
  return h(
    "div",
    { class: "screen sudoku relaxation" },
    topBar("Relaxation labeling"),
    h(
      "main",
      {},
      h("div", { class: "stage" }, player.board),
      h(
        "div",
        { class: "side" },
        player.chart,
        player.controls,
        segments("Method", METHODS, "relaxation", load),
        about,
      ),
    ),
  );
}

class Player {
  /** @type {Film} */ #film = { status: "", frames: [] };
  #timer = 0;
  #slider = h("input", { type: "range", "aria-label": "Sweep", oninput: () => this.#pause() });
  #toggle = h("div");
  chart = h("div");
  controls = h("div", { class: "stepper" }, this.#toggle, this.#slider);

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  constructor(position, signal) {
    const { size, givens } = position;
    this.position = position;
    this.labels = range(size ** 3).map((label) => {
      const [cell, digit] = [Math.floor(label / size), (label % size) + 1];
      return svg(
        "text",
        { class: givens[cell] ? "fixed" : "likely", "font-size": 1 },
        symbolOf(digit),
      );
    });
    const picture = {
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": "The probability of each digit in each cell",
    };
    this.board = h(
      "div",
      { class: "board" },
      svg("svg", picture, gridLines(position), this.labels),
    );
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  /** @param {Film} film */
  load(film) {
    if (!film.frames.length)
      throw new Error("the givens contradict each other, so there is nothing to relax");
    this.#film = film;
    this.#slider.max = String(film.frames.length - 1);
    this.#slider.valueAsNumber = 0;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#pause();
    else this.#play();
  }

  #play() {
    const last = this.#film.frames.length - 1;
    if (this.#slider.valueAsNumber === last) this.#slider.valueAsNumber = 0;
    const advance = () => {
      this.#slider.stepUp();
      if (this.#slider.valueAsNumber === last) this.#pause();
      else this.#show();
    };
    clearInterval(this.#timer);
    this.#timer = setInterval(advance, Math.min(300, FILM_MILLISECONDS / (last + 1)));
    fill(
      this.#toggle,
      iconButton("pause", "Pause", () => this.#pause(), { class: "icon-button primary" }),
    );
    this.#show();
  }

  #pause() {
    clearInterval(this.#timer);
    fill(
      this.#toggle,
      iconButton("play", "Play", () => this.#play(), { class: "icon-button primary" }),
    );
    this.#show();
  }

  #show() {
    const { frames, status } = this.#film;
    const index = this.#slider.valueAsNumber;
    const { sweep, restarts, consistency, percentages } = frames[index];
    percentages.forEach((percentage, label) => this.#place(label, percentage / 100));
    const ending =
      status === "solved"
        ? `A valid grid after ${counted(sweep, "sweep")}`
        : `No valid grid after ${counted(sweep, "sweep")}`;
    const caption = `Average local consistency ${consistency.toFixed(1)}${restarts ? `, ${counted(restarts, "restart")}` : ""}`;
    fill(
      this.chart,
      card({
        title: index === frames.length - 1 ? ending : `Sweep ${sweep}`,
        text: [h("p", {}, caption), curve(frames, index)],
      }),
    );
  }

  /**
   * A label grows, and moves from its pencil mark's place to the middle, as it becomes certain.
   * @param {number} label
   * @param {number} probability
   */
  #place(label, probability) {
    const { size, givens } = this.position;
    const [cell, digit] = [Math.floor(label / size), (label % size) + 1];
    const weight = givens[cell] ? Number(givens[cell] === digit) : probability;
    const { x, y, radius } = notePlace(size, { cell, digit });
    const pull = Math.max(0, 2 * weight - 1);
    const [middleX, middleY] = [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
    const scale = radius + (0.6 - radius) * weight;
    const { style } = this.labels[label];
    style.transform = `translate(${x + (middleX - x) * pull}px, ${y + (middleY - y) * pull}px) scale(${scale})`;
    style.opacity = String(Math.min(1, 1.6 * Math.sqrt(weight)));
  }
}

/**
 * @param {Frame[]} frames
 * @param {number} index
 */
function curve(frames, index) {
  const values = frames.map((frame) => frame.consistency);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, at) => [
    5 + (290 * at) / Math.max(1, values.length - 1),
    75 - (70 * (value - low)) / (high - low || 1),
  ]);
  return svg(
    "svg",
    {
      class: "curve",
      viewBox: "0 0 300 80",
      role: "img",
      "aria-label": `Consistency, between ${low.toFixed(1)} and ${high.toFixed(1)}`,
    },
    svg("polyline", { class: "ahead", points: points.join(" ") }),
    svg("polyline", { points: points.slice(0, index + 1).join(" ") }),
    svg("circle", { cx: points[index][0], cy: points[index][1], r: 4 }),
  );
}
