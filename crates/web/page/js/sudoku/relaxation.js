// Watching relaxation labeling converge: each candidate as large as it is likely, beside the
// consistency curve.

import { ask } from "../api.js";
import { button, card, iconButton, segments, topBar } from "../controls.js";
import { fill, h, svg } from "../dom.js";
import { link, remember } from "../route.js";
import { menu, waiting } from "../sheets.js";
import { counted, range } from "../words.js";
import { gridLines, notePlace } from "./drawing.js";
import { listGames } from "./library.js";
import { outline, wash } from "./outlines.js";
import {
  cellOf,
  fromJson,
  fromQuery,
  givensIn,
  hasRules,
  symbolOf,
  toJson,
  toQuery,
} from "./position.js";

/** @import { Visit } from "../route.js" */
/** @import { Position, PositionJson } from "./position.js" */

/**
 * @typedef {object} Frame
 * @property {number} sweep
 * @property {number} restarts
 * @property {number} consistency
 * @property {number[]} percentages For each cell, for each digit.
 */

/**
 * @typedef {object} Run
 * @property {string} about The method, in a sentence or two.
 * @property {string} status
 * @property {Frame[]} frames
 * @property {{ text: string, cells: string[] } | null} stall Where and why the last frame is stuck.
 */

/** @typedef {Run & PositionJson} Film */

/** @type {[string, string][]} */
const METHODS = [
  ["relaxation", "Four families"],
  ["relaxation-cells", "Cells"],
  ["relaxation-boxes", "Boxes"],
];
const FILM_MILLISECONDS = 7000;
/** How many of the user's games the choice of puzzle offers. */
const OWN_GAMES = 3;

/** @param {Visit} visit */
export async function relaxationScreen({ query, signal }) {
  const method = METHODS.find(([name]) => name === query.get("method"))?.[0] ?? METHODS[0][0];
  const screen = new Screen(signal);
  await screen.run(method, query.has("givens") ? fromQuery(query) : undefined);
  return screen.element;
}

class Screen {
  #main = h("main");
  element = h(
    "div",
    { class: "screen sudoku relaxation" },
    topBar("Relaxation labeling"),
    this.#main,
  );
  /** Draws the screen as it was before a run that failed. */
  #restore = () => {};
  #playing = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * The film, its name and the address change together, and only once the film is here.
   * @param {string} method
   * @param {Position} [chosen] Else each method gets a puzzle that it solves.
   */
  async run(method, chosen) {
    const film = await waiting("Relaxing", async (signal) => {
      const body = { ...(chosen && toJson(chosen)), method };
      /** @type {Film} */
      const film = await ask("sudoku/relax", { body, signal });
      if (film.frames.length) return film;
      throw new Error("the givens contradict each other, so there is nothing to relax");
    }).catch((error) => {
      this.#restore();
      throw error;
    });
    this.signal.throwIfAborted();
    const position = chosen ?? fromJson(film);
    const { givens, boxes, symbols } = toQuery(position);
    remember(link("relaxation", { ...(chosen && { givens, boxes, symbols }), method }));

    this.#playing.abort();
    this.#playing = new AbortController();
    const player = new Player(position, film, [this.signal, this.#playing.signal]);
    const methods = h("div");
    this.#restore = () =>
      fill(
        methods,
        segments("Method", METHODS, method, (other) => this.run(other, chosen)),
      );
    this.#restore();
    const side = [
      methods,
      player.controls,
      player.chart,
      h("p", { class: "quiet" }, film.about),
      button("Another puzzle", () => this.#choosePuzzle(method), { icon: "grid" }),
    ];
    fill(this.#main, h("div", { class: "stage" }, player.board), h("div", { class: "side" }, side));
  }

  /** @param {string} method */
  async #choosePuzzle(method) {
    const generated = (/** @type {string} */ difficulty) => async () => {
      const puzzle = await waiting("Making a puzzle", (signal) =>
        ask("sudoku/generate", { body: { difficulty }, signal }),
      );
      await this.run(method, fromJson(puzzle));
    };
    /** @returns {Parameters<typeof menu>[1][0]} */
    const own = (/** @type {{ position: Position }} */ { position }) => {
      const givens = counted(givensIn(position), "given");
      return ["grid", `My game with ${givens}`, () => this.run(method, position)];
    };
    menu("Which puzzle?", [
      ["checked", "One that this method solves", () => this.run(method)],
      ["sparkle", "A new easy one", generated("easy")],
      ["sparkle", "A new hard one", generated("hard")],
      ...(await listGames())
        .filter((game) => !hasRules(game.position))
        .slice(0, OWN_GAMES)
        .map(own),
    ]);
  }
}

class Player {
  #film;
  #stalled = svg("g");
  #timer = 0;
  #slider = h("input", { type: "range", "aria-label": "Sweep", oninput: () => this.#pause() });
  #toggle = h("div");
  chart = h("div");
  controls = h("div", { class: "stepper" }, this.#toggle, this.#slider);

  /**
   * @param {Position} position
   * @param {Film} film
   * @param {AbortSignal[]} stops Each of them ends the playing.
   */
  constructor(position, film, stops) {
    const { size, givens } = position;
    this.position = position;
    this.labels = range(size ** 3).map((label) => {
      const [cell, digit] = [Math.floor(label / size), (label % size) + 1];
      return svg(
        "text",
        { class: givens[cell] ? "fixed" : "likely", "font-size": 1 },
        symbolOf(digit, position),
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
      svg("svg", picture, this.#stalled, gridLines(position), this.labels),
    );
    const cells = film.stall?.cells.map((name) => cellOf(name, size)) ?? [];
    this.#stalled.append(
      svg("path", { class: "stall-wash", d: wash(cells, size) }),
      svg("path", { class: "area stall", d: outline(cells, size, 0.05) }),
    );
    for (const stop of stops) stop.addEventListener("abort", () => clearInterval(this.#timer));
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
    const { frames, status, stall } = this.#film;
    const index = this.#slider.valueAsNumber;
    const { sweep, restarts, consistency, percentages } = frames[index];
    percentages.forEach((percentage, label) => this.#place(label, percentage / 100));
    const ending =
      status === "solved"
        ? `A valid grid after ${counted(sweep, "sweep")}`
        : `No valid grid after ${counted(sweep, "sweep")}`;
    const isLast = index === frames.length - 1;
    const again = restarts ? `, ${counted(restarts, "restart")}` : "";
    const caption = `Average local consistency ${consistency.toFixed(1)}${again}`;
    this.#stalled.style.display = isLast ? "" : "none";
    fill(
      this.chart,
      card({
        title: isLast ? ending : `Sweep ${sweep}`,
        text: [
          isLast && stall && h("p", {}, stall.text),
          h("p", {}, caption),
          curve(frames, index),
        ],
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
    const { x, y, radius } = notePlace(this.position, { cell, digit });
    const pull = Math.max(0, 2 * weight - 1);
    const [middleX, middleY] = [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
    const scale = radius + (0.6 - radius) * weight;
    const { style } = this.labels[label];
    const [left, top] = [x + (middleX - x) * pull, y + (middleY - y) * pull];
    style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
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
