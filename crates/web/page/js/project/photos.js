// A project's photos: adding more, and the row of those that it has.

import { button, iconButton, primary } from "../controls.js";
import { h } from "../dom.js";
import { pickFiles } from "../intake.js";
import { menu } from "../sheets.js";
import { counted } from "../words.js";
import { showing } from "./pictures.js";

/** @import { Action, Card } from "../controls.js" */
/** @import { Photo, Source } from "./pictures.js" */
/** @import { ProjectSession } from "./session.js" */

/** @param {ProjectSession} session */
export function addPhotos(session) {
  const pick = (/** @type {"camera" | "files"} */ source) => () =>
    pickFiles(source, (files) => session.addFiles(files), session.family);
  if (!matchMedia("(pointer: coarse)").matches) return pick("files")();
  return menu("Add a photo", [
    ["camera", "Take a photo", pick("camera")],
    ["photo", "Choose photos", pick("files")],
  ]);
}

/** The photos in a row. It lasts through redrawing, and so stays where it was scrolled to. */
export class PhotoStrip {
  /** @type {Map<number, HTMLElement>} */ #thumbnails = new Map();
  #row = h("div", { class: "strip-photos" });
  #key = "";
  /** @type {WeakMap<Element, Source>} */ #sources = new WeakMap();
  /** The empty thumbnails in or near view. @type {Set<Element>} */ #wanted = new Set();
  #isFilling = false;
  #comingIntoView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        this.#wanted[isIntersecting ? "add" : "delete"](target);
      this.#fill();
    },
    { root: this.#row, rootMargin: "0px 100%" },
  );

  /**
   * @param {ProjectSession} session
   * @param {Action} remove Removes the photo on show.
   * @param {(photo: Photo) => [string, string]} describe What it shows: very briefly, and in words.
   */
  constructor(session, remove, describe) {
    this.session = session;
    this.describe = describe;
    this.element = h(
      "div",
      { class: "strip" },
      this.#row,
      button("Add", () => addPhotos(session), { icon: "plus", "aria-label": "Add a photo" }),
      iconButton("trash", "Remove this photo", remove),
    );
  }

  show() {
    const { project, photo, tab } = this.session;
    this.element.hidden = tab !== "photos" || !photo;
    if (this.element.hidden) return;
    const key = JSON.stringify(project.photos.map((each) => [each, this.describe(each)]));
    const isNew = key !== this.#key;
    this.#key = key;
    if (isNew) {
      this.#comingIntoView.disconnect();
      this.#wanted.clear();
      this.#thumbnails = new Map(project.photos.map((each) => [each.id, this.#thumbnail(each)]));
      this.#row.replaceChildren(...this.#thumbnails.values());
    }
    for (const [id, thumbnail] of this.#thumbnails) {
      thumbnail.ariaPressed = String(id === photo?.id);
      if (isNew && id === photo?.id) thumbnail.scrollIntoView({ block: "nearest" });
    }
    this.#fill();
  }

  /** Each costs the engine a whole photo, so they come one by one, and give way to work. */
  async #fill() {
    if (this.#isFilling) return;
    this.#isFilling = true;
    for (const image of this.#wanted) {
      if (this.element.hidden || this.session.job || this.session.signal.aborted) break;
      this.#wanted.delete(image);
      const source = this.#sources.get(image);
      if (source) showing(image, source);
      await source?.file().catch(() => {});
    }
    this.#isFilling = false;
  }

  /** @param {Photo} photo */
  #thumbnail(photo) {
    const [label, shows] = this.describe(photo);
    const image = h("img", { alt: "" });
    this.#sources.set(image, this.session.pictures.photo(photo, 160));
    this.#comingIntoView.observe(image);
    return h(
      "button",
      {
        class: "strip-photo",
        "aria-label": `Photo ${photo.id}, ${shows}`,
        onclick: () => this.session.update({ photoNumber: photo.id, selected: undefined }),
      },
      image,
      label && h("span", {}, label),
    );
  }
}

/**
 * @param {ProjectSession} session
 * @returns {Card}
 */
export function waitingCard(session) {
  return {
    icon: "warning",
    tone: "warn",
    title: `${counted(session.waitingPhotos, "photo is", "photos are")} not added yet`,
    text: "Nothing is lost: they are kept in this browser.",
    actions: [
      button("Leave out", () => session.dropWaiting()),
      primary("Try again", () => session.addWaiting()),
    ],
  };
}
