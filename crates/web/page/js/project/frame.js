// The frame of a project's screen: its viewers, one card, and the tabs. While the engine works, the
// card shows the progress.

import { button, card, iconButton, progressBar, setProgress, tool, topBar } from "../controls.js";
import { fill, h } from "../dom.js";
import { receiveFiles } from "../intake.js";
import { announce, attempt } from "../messages.js";
import { remember } from "../route.js";
import { capitalised } from "../words.js";
import { projectLink } from "./projects.js";

/** @import { Action, Card } from "../controls.js" */
/** @import { IconName } from "../icons.js" */
/** @import { PhotoStrip } from "./photos.js" */
/** @import { ProjectSession } from "./session.js" */

/**
 * @template Session
 * @typedef {object} Tab
 * @property {string} name
 * @property {IconName} icon
 * @property {(session: Session) => Card} card
 * @property {(session: Session) => boolean} [applies] Whether this project has such a tab at all.
 */

/**
 * @template Session
 * @typedef {object} Contents
 * @property {string} title
 * @property {HTMLElement[]} [tools] In the top bar.
 * @property {Action} showMenu
 * @property {HTMLElement[]} viewers
 * @property {PhotoStrip} strip
 * @property {Tab<Session>[]} tabs
 * @property {(tab: string) => boolean} isOpen Whether a tab has anything to show. The first has.
 * @property {() => void} showViewers
 */

/** @template {ProjectSession} Session */
export class Frame {
  #cardSlot = h("div", { class: "card-slot" });
  #stage = h("p");
  #bar = progressBar("Progress");

  /**
   * It follows the session from now on.
   * @param {Session} session
   * @param {Contents<Session>} contents
   */
  constructor(session, contents) {
    const { title, tools = [], showMenu, viewers, strip } = contents;
    const { signal } = session;
    this.session = session;
    this.contents = contents;
    this.tabBar = h("nav", { class: "tab-bar", "aria-label": title });
    this.undo = iconButton("undo", "Undo the last decision", () => session.undo());
    this.element = h(
      "div",
      { class: "screen project" },
      topBar(title, ...tools, this.undo, iconButton("more", "More", showMenu)),
      h(
        "main",
        {},
        h("div", { class: "viewers" }, viewers),
        h("div", { class: "side" }, strip.element, this.#cardSlot, this.tabBar),
      ),
    );
    session.onChange = () => this.#show();
    session.onProgress = () => this.#showProgress();
    // The viewers can aim only once they have a size.
    requestAnimationFrame(() => session.update({}));
    receiveFiles((files) => session.addFiles(files), signal);
    // Coming back to the tab is no time to complain that the engine is away.
    addEventListener("focus", () => session.refresh().catch(() => {}), { signal });
    attempt(() => session.refresh());
  }

  #show() {
    /** @type {ProjectSession} */
    const session = this.session;
    const { job } = session;
    const { isOpen, strip, showViewers } = this.contents;
    const tabs = this.contents.tabs.filter(({ applies }) => applies?.(this.session) ?? true);
    const open = tabs.filter(({ name }, index) => index === 0 || isOpen(name));
    const tab = open.find(({ name }) => name === session.tab) ?? tabs[0];
    session.tab = this.element.dataset.tab = tab.name;
    remember(projectLink(session.family, session.id, tab.name));
    this.undo.disabled = !session.project.decisions || Boolean(job);
    strip.show();
    const tabButton = (/** @type {Tab<Session>} */ each) => {
      const choose = () => session.update({ tab: each.name, selected: undefined });
      const state = { "aria-current": each === tab, disabled: !open.includes(each) };
      return tool(each.icon, capitalised(each.name), choose, state);
    };
    fill(this.tabBar, tabs.map(tabButton));
    const cancel = button("Cancel", () => session.cancel());
    const content = job
      ? { title: job.label, text: [this.#stage, this.#bar], actions: [cancel] }
      : tab.card(this.session);
    fill(this.#cardSlot, card(content));
    announce(content.title);
    this.#showProgress();
    showViewers();
  }

  #showProgress() {
    const { stage, fraction } = this.session.job?.overall ?? this.session.job ?? {};
    this.#stage.textContent = capitalised(stage || "starting");
    setProgress(this.#bar, fraction);
  }
}
