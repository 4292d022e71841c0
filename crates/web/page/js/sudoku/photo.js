// The photo beside the grid: squared up, or as it was taken with the answers written in.

import { REPEATS } from "../controls.js";
import { svg } from "../dom.js";
import { symbolOf } from "./position.js";

/** @import { Marks } from "./board.js" */
/** @import { Session } from "./session.js" */
/** @import { Photo, Sighting } from "./shots.js" */

/**
 * One cell of the squared-up photo, with a little of its surroundings.
 * @param {Sighting} sighting
 * @param {number} size
 * @param {number} cell
 */
export function crop(sighting, size, cell) {
  const corner = (/** @type {number} */ line) => Math.min(Math.max(line - 0.1, 0), size - 1.2);
  const viewBox = `${corner(cell % size)} ${corner(Math.floor(cell / size))} 1.2 1.2`;
  return svg(
    "svg",
    { class: "thumbnail", viewBox, role: "img", "aria-label": "This cell in the photo" },
    squared(sighting, size),
  );
}

/**
 * @param {Sighting} sighting
 * @param {number} size
 */
function squared(sighting, size) {
  return svg("image", { href: sighting.picture, width: size, height: size });
}

export class PhotoPane {
  #overlay = svg("g");

  /**
   * @param {Session} session
   * @param {Sighting} sighting
   * @param {Photo} photo
   */
  constructor(session, sighting, photo) {
    this.session = session;
    this.sighting = sighting;
    this.squared = squared(sighting, session.position.size);
    this.original = svg("image", {
      href: photo.picture,
      width: photo.width,
      height: photo.height,
      preserveAspectRatio: "none",
    });
    this.element = svg(
      "svg",
      { ...REPEATS, class: "photo-pane", role: "img", onclick: (event) => this.#tap(event) },
      this.squared,
      this.original,
      this.#overlay,
    );
    this.asTaken = false;
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    if (this.asTaken) return;
    const { size } = this.session.position;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    if (Math.min(x, y) >= 0 && Math.max(x, y) < size)
      this.session.touch(Math.floor(y) * size + Math.floor(x));
  }

  /** @param {Marks} marks */
  show(marks) {
    const { position, selected } = this.session;
    const { size } = position;
    this.asTaken = Boolean(marks.answers) && !marks.step;
    this.squared.style.display = this.asTaken ? "none" : "";
    this.original.style.display = this.asTaken ? "" : "none";
    this.element.ariaLabel = this.asTaken
      ? "Your photo with the answers written in"
      : "Your photo, squared up";
    this.element.setAttribute("viewBox", this.asTaken ? this.#aroundGrid() : `0 0 ${size} ${size}`);

    const inCell = (/** @type {number} */ cell, /** @type {SVGElement} */ shape) =>
      svg("g", { transform: this.#cellTransform(cell) }, shape);
    const ring = () => svg("circle", { class: "photo-mistake", r: 0.42 });
    const frame = () =>
      svg("rect", {
        class: "photo-selection",
        x: -0.48,
        y: -0.48,
        width: 0.96,
        height: 0.96,
        rx: 0.1,
      });
    this.#overlay.replaceChildren(
      ...(this.asTaken ? (marks.answers ?? []) : []).flatMap((digit, cell) =>
        this.#answer(digit, cell).map((text) => inCell(cell, text)),
      ),
      ...(marks.mistakes ?? []).map((cell) => inCell(cell, ring())),
      ...(selected === undefined || this.asTaken ? [] : [inCell(selected, frame())]),
    );
  }

  /**
   * Nothing where the photo was read to have the digit. Any other digit there is covered: whether
   * it is wrong or we misread it, the one written over it is right.
   * @param {number} digit
   * @param {number} cell
   */
  #answer(digit, cell) {
    const onPaper = this.sighting.cells[cell].digit;
    if (digit === onPaper) return [];
    const patch = { class: "photo-patch", x: -0.42, y: -0.42, width: 0.84, height: 0.84, rx: 0.1 };
    return [
      ...(onPaper || this.session.position.givens[cell] ? [svg("rect", patch)] : []),
      svg(
        "text",
        { class: "photo-answer", "font-size": 0.66 },
        symbolOf(digit, this.session.position),
      ),
    ];
  }

  /** The square around the grid, with a margin. */
  #aroundGrid() {
    const [xs, ys] = [0, 1].map((axis) => this.sighting.corners.map((corner) => corner[axis]));
    const side =
      1.1 * Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
    const start = (/** @type {number[]} */ values) =>
      (Math.min(...values) + Math.max(...values) - side) / 2;
    return `${start(xs)} ${start(ys)} ${side} ${side}`;
  }

  /**
   * From a unit square about the origin to the cell as it lies in the picture.
   * @param {number} cell
   */
  #cellTransform(cell) {
    const { size } = this.session.position;
    const [row, column] = [Math.floor(cell / size), cell % size];
    if (!this.asTaken) return `translate(${column + 0.5} ${row + 0.5})`;
    const first = row * (size + 1) + column;
    const [a, b, c, d] = [0, 1, size + 1, size + 2].map(
      (offset) => this.sighting.crossings[first + offset],
    );
    const across = [0, 1].map((axis) => (b[axis] - a[axis] + d[axis] - c[axis]) / 2);
    const down = [0, 1].map((axis) => (c[axis] - a[axis] + d[axis] - b[axis]) / 2);
    const centre = [0, 1].map((axis) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4);
    return `matrix(${[...across, ...down, ...centre].join(" ")})`;
  }
}
