// The mending screen: the mended picture and a photo, one card, and up to three tabs.

import { iconButton, REPEATS } from "../controls.js";
import { h } from "../dom.js";
import { Frame } from "../project/frame.js";
import { deletionItem, exportItem, reopenAs } from "../project/menu.js";
import { askForNumber } from "../project/numbers.js";
import { Viewer } from "../project/viewer.js";
import { menu } from "../sheets.js";
import { MENDING_TIPS, showMendingTips, tipList } from "../tips.js";
import { guideCard, nextStep } from "./guide.js";
import { photosCard, photoStrip } from "./photos.js";
import { pictureCard, showDownloads } from "./picture.js";
import { inPart, partScene, photoScene } from "./scenes.js";
import { Session } from "./session.js";

/** @import { Tab } from "../project/frame.js" */
/** @import { Visit } from "../route.js" */

/** @type {Tab<Session>[]} */
const TABS = [
  { name: "photos", icon: "photo", card: photosCard },
  { name: "picture", icon: "torn", card: pictureCard },
  {
    name: "guide",
    icon: "steps",
    card: guideCard,
    applies: ({ project }) => project.steps.length > 0,
  },
];

/** @param {Visit} visit */
export async function mendingScreen(visit) {
  return new Screen(await new Session(visit).open()).frame.element;
}

class Screen {
  #partName = h("span", { role: "status" });
  /** What was last lit, so that the views move only when that changes. */
  #litKey = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.tips = h("div", { class: "empty-table" }, tipList(MENDING_TIPS));
    this.part = new Viewer("The mended picture", session.signal);
    this.photo = new Viewer("The photo", session.signal);
    const leaf = (/** @type {number} */ by) => () => {
      const count = session.project.groups.length;
      session.update({ group: (session.group + by + count) % count, selected: undefined });
    };
    this.pager = h(
      "div",
      { class: "pager", ...REPEATS },
      iconButton("back", "Previous part", leaf(-1)),
      this.#partName,
      iconButton("next", "Next part", leaf(1)),
    );
    this.part.element.append(this.pager);
    this.frame = new Frame(session, {
      title: "Mending",
      showMenu: () => showMenu(session),
      viewers: [this.tips, this.part.element, this.photo.element],
      strip: photoStrip(session),
      tabs: TABS,
      isOpen: () => session.project.groups.length > 0,
      showViewers: () => this.#showViewers(),
    });
  }

  #showViewers() {
    const { session } = this;
    const { tab, project } = session;
    const lit = session.fragment(tab === "guide" ? nextStep(session)?.fragment : session.selected);
    const group = (session.group = lit?.placement?.group ?? session.group);
    const photo = lit ? project.photos[lit.photo - 1] : session.photo;

    this.part.element.hidden = tab === "photos";
    // A document needs the room. The photo comes up only for a fragment that is not in it.
    this.tips.hidden = Boolean(photo);
    this.photo.element.hidden = !photo || (tab === "picture" && (!lit || Boolean(lit.placement)));
    this.pager.hidden = project.groups.length < 2 || (tab === "guide" && Boolean(lit));
    this.#partName.textContent = `Part ${group + 1} of ${project.groups.length}`;
    if (!this.part.element.hidden) this.part.show(partScene(session, group, lit?.id));
    if (photo && !this.photo.element.hidden) this.photo.show(photoScene(session, photo, lit?.id));
    this.photo.caption.textContent = photo && project.photos.length > 1 ? `Photo ${photo.id}` : "";

    const key = `${tab} ${lit?.id} ${project.revision}`;
    if (key !== this.#litKey && lit && !this.photo.element.hidden) this.photo.reveal(lit);
    if (key !== this.#litKey && lit?.placement && tab !== "photos") this.part.reveal(inPart(lit));
    if (!lit && !this.#litKey.startsWith(tab)) this.part.fit();
    this.#litKey = key;
  }
}

/** @param {Session} session */
function showMenu(session) {
  const { noun, group } = session;
  const { groups, photos, fragments } = session.project;
  const turn = () => session.edit("Turning", "rotate", { body: { group, quarter_turns: 1 } });
  menu("Mending", [
    fragments.length > 0 && ["torn", `Find a ${noun} by number`, () => askForNumber(session, noun)],
    groups.length > 0 && ["turn", "Turn the picture", turn],
    groups.length > 0 && ["download", "Download", () => showDownloads(session)],
    photos.length > 0 && exportItem(session),
    ["help", "How to photograph things to mend", showMendingTips],
    photos.length > 0 && ["piece", "These are jigsaw pieces", () => reopenAs("jigsaw", session)],
    deletionItem(session),
  ]);
}
