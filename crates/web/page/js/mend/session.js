// The state of the mending screen, and every change to it.

import { toast } from "../messages.js";
import { ProjectSession } from "../project/session.js";
import { capitalised } from "../words.js";
import { wordsFor } from "./projects.js";
import { ticks } from "./ticks.js";

/** @import { Visit } from "../route.js" */
/** @import { Fragment, Project } from "./projects.js" */

/** @extends {ProjectSession<Project>} */
export class Session extends ProjectSession {
  /** The group on show while no fragment is chosen. */
  group = 0;
  /** The fragments that are down, by {@link keyOf}, in order. @type {string[]} */ #placed = [];

  /** @param {Visit} visit */
  constructor(visit) {
    super("mend", visit);
  }

  /** @override */
  async load() {
    this.#placed = (await ticks.get(this.id))?.placed ?? [];
    return super.load();
  }

  /**
   * @param {Project} project
   * @override
   */
  adopt(project) {
    const before = this.project?.photos ?? [];
    const now = project.photos.slice(0, before.length);
    if (JSON.stringify(before) !== JSON.stringify(now)) this.pictures.renumberPhotos();
    this.group = Math.max(0, Math.min(this.group, project.groups.length - 1));
    super.adopt(project);
  }

  /** @override */
  get parts() {
    return this.project.fragments;
  }

  get noun() {
    return wordsFor(this.project).noun;
  }

  /**
   * @param {number | undefined} number
   * @returns {Fragment | undefined}
   */
  fragment(number) {
    return this.project.fragments[(number ?? 0) - 1];
  }

  /** @param {number} number */
  nameOf(number) {
    return `${capitalised(this.noun)} ${number}`;
  }

  /** The name of its file, if it has one to itself. @param {Fragment} fragment */
  fileOf({ id, photo, image }) {
    const isShared = [id - 1, id + 1].some((other) => this.fragment(other)?.photo === photo);
    return isShared ? undefined : image;
  }

  /** Those that it is joined to, the surest first. @param {number} number */
  neighboursOf(number) {
    return this.project.joins
      .filter(({ fragments }) => fragments.includes(number))
      .map(({ fragments: [a, b], confidence }) => ({ id: a === number ? b : a, confidence }))
      .sort((a, b) => b.confidence - a.confidence);
  }

  /** The numbers of the guide's fragments that are down, the last one last. */
  get placed() {
    const { steps, fragments } = this.project;
    const numbers = new Map(steps.map(({ fragment: id }) => [keyOf(fragments[id - 1]), id]));
    return this.#placed.flatMap((key) => numbers.get(key) ?? []);
  }

  /**
   * @param {number[]} numbers
   * @param {boolean} isPlaced
   */
  async tick(numbers, isPlaced) {
    const keys = numbers.flatMap((number) => this.fragment(number) ?? []).map(keyOf);
    const { placed } = await ticks.update(this.id, (old) => {
      const others = old?.placed.filter((key) => !keys.includes(key)) ?? [];
      return { key: this.id, placed: isPlaced ? [...others, ...keys] : others };
    });
    this.#placed = placed;
    this.update({});
  }

  /**
   * Photos are put together as soon as they are in. The engine does so itself from then on.
   * @override
   */
  async afterAdding() {
    if (!this.project.solved && this.project.photos.length) await this.solve();
    else this.#showResult();
  }

  async solve() {
    await this.edit("Putting them together", "solve");
    this.#showResult();
  }

  #showResult() {
    Object.assign(this, { tab: "picture", selected: undefined });
    this.onChange();
  }

  /**
   * @param {"reject" | "join"} decision
   * @param {number[]} fragments
   */
  async decide(decision, fragments) {
    await this.edit("Solving again", decision, { body: { fragments } });
    const isJoined = this.neighboursOf(fragments[0]).some(({ id }) => id === fragments[1]);
    const outcome = isJoined ? "joined" : decision === "join" ? "still apart" : "kept apart";
    toast(`${this.noun}s ${fragments.join(" and ")} are ${outcome}`);
  }
}

/** @param {Fragment} fragment */
function keyOf({ image, centre }) {
  return `${centre.map(Math.round)} ${image}`;
}
