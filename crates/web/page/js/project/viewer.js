// A picture that pans and zooms. It is one canvas, so a frame costs the same at 12 pieces and at
// 1000.

import { button, iconButton, REPEATS } from "../controls.js";
import { h } from "../dom.js";
import { listenToGestures } from "./gestures.js";

/** @import { Source } from "./pictures.js" */
/** @import { Shape } from "./marks.js" */

/**
 * Lengths are in the picture's own pixels, whatever the size of the file at `source`.
 * @typedef {object} Scene
 * @property {Source} source
 * @property {number} width
 * @property {number} height
 * @property {number} side A typical piece's.
 * @property {(context: CanvasRenderingContext2D) => void} [paintAll] Marks on many pieces: drawn
 *   once, and kept.
 * @property {string} [paintKey] `paintAll` runs again when this changes.
 * @property {(context: CanvasRenderingContext2D, scale: number, visible: (shape: Shape) => boolean)
 *   => void} paint
 * @property {(x: number, y: number) => void} tap
 */

/** The longer side of the kept marks, in pixels. */
const LAYER_SIDE = 2000;
/** A piece is shown at least this large, in CSS pixels, when the view goes to it. */
const COMFORTABLE_SIDE = 34;
/** Room around a picture that just fits, in CSS pixels. */
const MARGIN = 12;
const GLIDE_MILLISECONDS = 260;

export class Viewer {
  /** @type {Scene | undefined} */ #scene;
  /** @type {ImageBitmap | undefined} */ #bitmap;
  /** @type {HTMLCanvasElement | undefined} */ #layer;
  /**
   * The picture's point at the middle of the canvas, and the zoom from 1, where the picture just
   * fits.
   */
  #view = { x: 0, y: 0, zoom: 1 };
  #frame = 0;
  #glide = 0;
  #failure = h(
    "div",
    { class: "viewer-failure", hidden: true },
    h("p", {}, "The picture could not be loaded."),
    button("Try again", () => this.#scene && this.#load(this.#scene.source)),
  );

  /**
   * @param {string} label
   * @param {AbortSignal} signal
   */
  constructor(label, signal) {
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "img",
      "aria-label": `${label}. Arrow keys pan; plus and minus zoom.`,
    });
    this.caption = h("span", { class: "viewer-caption" });
    const zooms = [
      iconButton("plus", "Zoom in", () => this.zoom(1.6)),
      iconButton("minus", "Zoom out", () => this.zoom(1 / 1.6)),
    ];
    this.element = h(
      "div",
      { class: "viewer" },
      this.canvas,
      this.caption,
      h("div", { class: "zooms", ...REPEATS }, zooms),
      this.#failure,
    );
    listenToGestures(this.canvas, this);
    const resizes = new ResizeObserver(() => this.#draw());
    resizes.observe(this.canvas);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** @param {Scene} scene */
  show(scene) {
    const old = this.#scene;
    this.#scene = scene;
    const isNew = old?.source.key !== scene.source.key;
    if (isNew) this.#load(scene.source);
    if (isNew || old?.paintKey !== scene.paintKey) {
      this.#dropLayer();
      this.#layer = paintLayer(scene);
    }
    if (old?.width !== scene.width || old.height !== scene.height) this.fit();
    this.#redraw();
  }

  /** A phone cannot wait for the garbage collector to free so many pixels. */
  #dropLayer() {
    if (this.#layer) this.#layer.width = 0;
    this.#layer = undefined;
  }

  /** @param {Source} source */
  async #load(source) {
    this.#bitmap?.close();
    this.#bitmap = undefined;
    this.element.ariaBusy = "true";
    this.#failure.hidden = true;
    const bitmap = await source
      .file()
      .then((file) => createImageBitmap(file))
      .catch(() => undefined);
    if (this.#scene?.source.key !== source.key) return bitmap?.close();
    this.#bitmap = bitmap;
    this.element.ariaBusy = "false";
    this.#failure.hidden = Boolean(bitmap);
    this.#redraw();
  }

  /** CSS pixels to one of the picture's. */
  #scale(zoom = this.#view.zoom) {
    const { width = 1, height = 1 } = this.#scene ?? {};
    const { clientWidth, clientHeight } = this.canvas;
    return clientWidth
      ? zoom * Math.min((clientWidth - MARGIN) / width, (clientHeight - MARGIN) / height)
      : 1;
  }

  /** @param {{ x: number, y: number, zoom: number }} view */
  #bounded(view) {
    const { width = 1, height = 1, side = 1 } = this.#scene ?? {};
    // Close enough for a piece to fill a phone, and for each pixel of the file to be seen.
    const closest = Math.max(400 / side, (this.#bitmap?.width ?? 0) / width) / this.#scale(1);
    const zoom = Math.max(1, Math.min(view.zoom, Math.max(4, closest)));
    const within = (
      /** @type {number} */ middle,
      /** @type {number} */ length,
      /** @type {number} */ room,
    ) => {
      const half = Math.min((room - MARGIN) / this.#scale(zoom), length) / 2;
      return Math.min(Math.max(middle, half), length - half);
    };
    return {
      x: within(view.x, width, this.canvas.clientWidth),
      y: within(view.y, height, this.canvas.clientHeight),
      zoom,
    };
  }

  /** @param {{ x: number, y: number, zoom: number }} view */
  #moveTo(view) {
    cancelAnimationFrame(this.#glide);
    this.#view = this.#bounded(view);
    this.#redraw();
  }

  fit() {
    this.#moveTo({ ...this.#view, zoom: 1 });
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { x, y, zoom } = this.#view;
    this.#moveTo({ x: x - dx / this.#scale(), y: y - dy / this.#scale(), zoom });
  }

  /** @param {number} factor */
  zoom(factor, screenX = this.canvas.clientWidth / 2, screenY = this.canvas.clientHeight / 2) {
    const [fixedX, fixedY] = this.#toPicture(screenX, screenY);
    const { x, y, zoom } = this.#view;
    const next = this.#bounded({ x, y, zoom: zoom * factor }).zoom;
    this.#moveTo({
      x: fixedX + ((x - fixedX) * zoom) / next,
      y: fixedY + ((y - fixedY) * zoom) / next,
      zoom: next,
    });
  }

  /**
   * @param {number} screenX
   * @param {number} screenY
   */
  tap(screenX, screenY) {
    const [x, y] = this.#toPicture(screenX, screenY);
    this.#scene?.tap(x, y);
  }

  /**
   * @param {number} screenX
   * @param {number} screenY
   */
  #toPicture(screenX, screenY) {
    const { clientWidth, clientHeight } = this.canvas;
    return [
      this.#view.x + (screenX - clientWidth / 2) / this.#scale(),
      this.#view.y + (screenY - clientHeight / 2) / this.#scale(),
    ];
  }

  /**
   * @param {Shape} shape
   * @param {number} margin In piece sides; negative to ask that it be well inside.
   */
  #isVisible({ centre: [x, y] }, margin) {
    const reach = (/** @type {number} */ room) =>
      room / 2 / this.#scale() + margin * (this.#scene?.side ?? 0);
    return (
      Math.abs(x - this.#view.x) < reach(this.canvas.clientWidth) &&
      Math.abs(y - this.#view.y) < reach(this.canvas.clientHeight)
    );
  }

  /**
   * Glides to a piece, unless it can already be seen well.
   * @param {Shape} shape
   */
  reveal(shape) {
    const from = this.#view;
    const zoom = Math.max(from.zoom, COMFORTABLE_SIDE / (this.#scene?.side ?? 1) / this.#scale(1));
    if (zoom === from.zoom && this.#isVisible(shape, -0.7)) return;
    const to = this.#bounded({ x: shape.centre[0], y: shape.centre[1], zoom });
    const start = matchMedia("(prefers-reduced-motion: reduce)").matches
      ? -Infinity
      : performance.now();
    const step = () => {
      const rest = (1 - Math.min(1, (performance.now() - start) / GLIDE_MILLISECONDS)) ** 3;
      const mix = (/** @type {"x" | "y" | "zoom"} */ key) => to[key] + (from[key] - to[key]) * rest;
      this.#moveTo({ x: mix("x"), y: mix("y"), zoom: mix("zoom") });
      if (rest) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  #redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { canvas } = this;
    const [scene, context, density] = [
      this.#scene,
      canvas.getContext("2d"),
      Math.min(devicePixelRatio, 2),
    ];
    if (!scene || !context || !canvas.clientWidth) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * density),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.#view = this.#bounded(this.#view);
    const scale = this.#scale() * density;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    if (!this.#bitmap) return;
    context.setTransform(
      scale,
      0,
      0,
      scale,
      width / 2 - this.#view.x * scale,
      height / 2 - this.#view.y * scale,
    );
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.#bitmap, 0, 0, scene.width, scene.height);
    if (this.#layer) context.drawImage(this.#layer, 0, 0, scene.width, scene.height);
    scene.paint(context, this.#scale(), (shape) => this.#isVisible(shape, 1));
  }
}

/** @param {Scene} scene */
function paintLayer({ width, height, paintAll }) {
  if (!paintAll) return undefined;
  const scale = LAYER_SIDE / Math.max(width, height);
  const layer = h("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = layer.getContext("2d");
  context?.scale(layer.width / width, layer.height / height);
  if (context) paintAll(context);
  return layer;
}
