// The jigsaw screen: the assembled picture and a photo, one card, and four tabs.

import { download } from "../api.js";
import { button, card, iconButton, progressBar, tool, topBar } from "../controls.js";
import { fill, h } from "../dom.js";
import { receiveFiles } from "../intake.js";
import { announce, attempt } from "../messages.js";
import { go, link, remember } from "../route.js";
import { menu, waiting } from "../sheets.js";
import { linkToShots, readShot } from "../sudoku/shots.js";
import { showTips, tipList } from "../tips.js";
import { capitalised } from "../words.js";
import { addBox, showBox } from "./box.js";
import { buildCard, pieceInHand } from "./build.js";
import { nextPlace, showCandidates, supervisedCard } from "./candidates.js";
import { askWhatPiece } from "./find.js";
import { photosCard, PhotoStrip } from "./photos.js";
import { decoded } from "./pictures.js";
import { askForPiece, pictureCard, showAnimation } from "./pieces.js";
import { confirmDiscard, jigsawLink } from "./projects.js";
import { assemblyScene, builtScene, photoScene, shapeInPhoto, shapesOf } from "./scenes.js";
import { Session } from "./session.js";
import { Viewer } from "./viewer.js";

/** @import { Card } from "../controls.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../route.js" */
/** @import { Photo, Spot } from "./projects.js" */

/** @type {{ name: string, icon: IconName, card: (session: Session) => Card }[]} */
const TABS = [
  { name: "photos", icon: "photo", card: photosCard },
  { name: "picture", icon: "piece", card: pictureCard },
  { name: "build", icon: "steps", card: buildCard },
  { name: "choose", icon: "choices", card: supervisedCard },
];

/** @param {Visit} visit */
export async function jigsawScreen({ query, signal }) {
  const session = await Session.open(query.get("id") || "-", query.get("tab") ?? "picture", signal);
  const screen = new Screen(session);
  session.onChange = () => screen.show();
  session.onProgress = () => screen.showProgress();
  // The viewers can aim only once they have a size.
  requestAnimationFrame(() => session.update({}));
  receiveFiles((files) => session.addFiles(files), signal);
  // Coming back to the tab is no time to complain that the engine is away.
  addEventListener("focus", () => session.refresh().catch(() => {}), { signal });
  attempt(() => session.refresh());
  return screen.element;
}

class Screen {
  #cardSlot = h("div", { class: "card-slot" });
  #stage = h("p");
  #bar = progressBar("Progress");
  #tabs = h("nav", { class: "tab-bar", "aria-label": "Jigsaw" });
  #tips = h("div", { class: "empty-table" }, tipList());
  /** What was last lit, so that the views move only when that changes. */
  #litKey = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.strip = new PhotoStrip(session);
    this.assembly = new Viewer("The assembled puzzle", session.signal);
    this.photo = new Viewer("The photo of the pieces", session.signal);
    this.undo = iconButton("undo", "Undo the last decision", () => session.undo());
    this.what = iconButton("camera", "What is this piece?", () => askWhatPiece(session));
    this.element = h(
      "div",
      { class: "screen jigsaw" },
      topBar(
        "Jigsaw",
        this.what,
        this.undo,
        iconButton("more", "More", () => showMenu(session)),
      ),
      h(
        "main",
        {},
        h("div", { class: "viewers" }, this.#tips, this.assembly.element, this.photo.element),
        h("div", { class: "side" }, this.strip.element, this.#cardSlot, this.#tabs),
      ),
    );
  }

  show() {
    const { session } = this;
    const { project, job } = session;
    const tab = (project.layout && TABS.find(({ name }) => name === session.tab)) || TABS[0];
    session.tab = this.element.dataset.tab = tab.name;
    remember(jigsawLink(project.id, tab.name));
    this.undo.disabled = !project.decisions || Boolean(job);
    this.what.hidden = !project.layout;
    this.what.disabled = Boolean(job);
    this.strip.show();
    fill(
      this.#tabs,
      TABS.map(({ name, icon }) => this.#tab(name, icon)),
    );
    const cancel = button("Cancel", () => session.cancel());
    const content = job
      ? { title: job.label, text: [this.#stage, this.#bar], actions: [cancel] }
      : tab.card(session);
    fill(this.#cardSlot, card(content));
    announce(content.title);
    this.showProgress();
    this.#showViewers();
  }

  /**
   * @param {string} name
   * @param {IconName} icon
   */
  #tab(name, icon) {
    const { session } = this;
    const state = {
      "aria-current": name === session.tab,
      disabled: name !== "photos" && !session.project.layout,
    };
    return tool(
      icon,
      capitalised(name),
      () => session.update({ tab: name, selected: undefined }),
      state,
    );
  }

  showProgress() {
    const { stage, fraction } = this.session.job ?? {};
    this.#stage.textContent = capitalised(stage?.replaceAll("-", " ") || "starting");
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  #showViewers() {
    const { session } = this;
    const { layout, photos } = session.project;
    const place = session.tab === "choose" ? nextPlace(session) : undefined;
    const lit = session.piece(
      session.tab === "build"
        ? pieceInHand(session)
        : place
          ? session.pieceAt(place)?.id
          : session.selected,
    );
    const litShape =
      layout?.pieces.find(({ piece }) => piece === lit?.id) ??
      layout?.holes.find(({ group, cell }) => group === place?.group && cell === place.cell);
    const photo = photos.find(({ id }) => id === lit?.photo) ?? session.photo;

    this.#tips.hidden = photos.length > 0;
    this.assembly.element.hidden = session.tab === "photos";
    this.photo.element.hidden = !photo;
    const open = (/** @type {Spot} */ { group, cell }) => showCandidates(session, { group, cell });
    const onPhoto = session.tab === "build" ? session.stepOf(lit?.id)?.on_photo : undefined;
    const builtPhoto = photos.find(({ id }) => id === onPhoto?.photo);
    if (onPhoto && builtPhoto) this.assembly.show(builtScene(session, builtPhoto, onPhoto, open));
    else if (layout && session.tab !== "photos")
      this.assembly.show(assemblyScene(session, layout, litShape, open));
    this.assembly.caption.textContent = builtPhoto ? "What you had built" : "";
    if (photo) this.photo.show(photoScene(session, photo, lit?.id, open));
    this.photo.caption.textContent = photo && photos.length > 1 ? `Photo ${photo.id}` : "";

    const key = `${session.tab} ${lit?.id} ${litShape?.centre}`;
    const target = onPhoto ? shapesOf(onPhoto)[0] : litShape;
    if (key !== this.#litKey && target) this.assembly.reveal(target);
    if (key !== this.#litKey && lit) this.photo.reveal(shapeInPhoto(lit));
    this.#litKey = key;
  }
}

/** @param {Session} session */
function showMenu(session) {
  const { id, layout, view, photos, pieces, box } = session.project;
  const save = (/** @type {string} */ name) => () =>
    waiting("Drawing", (signal) => download(name, `${session.path}/files/${name}`, { signal }));
  const exportIt = () =>
    waiting("Packing", (signal) =>
      download("jigsaw.unpuzzle.zip", `${session.path}/export`, { signal }),
    );
  const look = (/** @type {Partial<typeof view>} */ change) => () =>
    session.edit("Turning", "view", { body: { ...view, ...change } });
  const leaveOrReturn = (/** @type {boolean} */ isDeleted) =>
    go(isDeleted ? link("") : jigsawLink(id));
  menu("Jigsaw", [
    pieces.length > 0 && ["piece", "Find a piece by number", () => askForPiece(session)],
    pieces.length > 0 && ["camera", "Find a piece by photo", () => askWhatPiece(session)],
    ["photo", box ? "The box" : "Add the box", () => (box ? showBox : addBox)(session)],
    layout && ["turn", "Turn the picture", look({ quarter_turns: (view.quarter_turns + 1) % 4 })],
    layout && [
      "mirror",
      view.face_down ? "The pieces lie face up" : "The pieces lie face down",
      look({ face_down: !view.face_down }),
    ],
    layout && ["play", "Play the animation", () => showAnimation(session)],
    layout && ["download", "Download the picture", save("assembled.png")],
    layout && ["download", "Download it with numbers", save("assembled-numbered.png")],
    layout && ["download", "Download the animation", save("animation.gif")],
    layout && ["book", "Download the guide", save("guide.html")],
    photos.length > 0 && ["download", "Export it for another device", exportIt],
    ["help", "How to photograph pieces", showTips],
    photos.length === 1 &&
      !layout && ["grid", "This photo is a Sudoku", () => openAsSudoku(session, photos[0])],
    ["trash", "Delete this jigsaw", () => confirmDiscard(id, leaveOrReturn)],
  ]);
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
async function openAsSudoku(session, photo) {
  const shot = await waiting("Looking for the grid", async (signal) => {
    const image = await decoded(session.pictures.photo(photo, 4096));
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
    return readShot(new File([jpeg], photo.image), {}, signal);
  });
  go(shot.found.grids.length ? linkToShots([shot]) : link("corners", { photo: shot.key }));
}
