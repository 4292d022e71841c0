// The jigsaw screen: the assembled picture and a photo, one card, and four tabs.

import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { Frame } from "../project/frame.js";
import { copyOf, deletionItem, exportItem, reopenAs, saving } from "../project/menu.js";
import { askForNumber } from "../project/numbers.js";
import { Viewer } from "../project/viewer.js";
import { go, link } from "../route.js";
import { menu, waiting } from "../sheets.js";
import { linkToShots, readShot } from "../sudoku/shots.js";
import { showTips, tipList } from "../tips.js";
import { addBox, showBox } from "./box.js";
import { buildCard, pieceInHand } from "./build.js";
import { nextPlace, showCandidates, supervisedCard } from "./candidates.js";
import { askWhatPiece } from "./find.js";
import { photosCard, photoStrip } from "./photos.js";
import { pictureCard, showAnimation } from "./pieces.js";
import { assemblyScene, builtScene, photoScene, shapeInPhoto, shapesOf } from "./scenes.js";
import { Session } from "./session.js";

/** @import { Tab } from "../project/frame.js" */
/** @import { Visit } from "../route.js" */
/** @import { Photo, Spot } from "./projects.js" */

/** @type {Tab<Session>[]} */
const TABS = [
  { name: "photos", icon: "photo", card: photosCard },
  { name: "picture", icon: "piece", card: pictureCard },
  { name: "build", icon: "steps", card: buildCard },
  { name: "choose", icon: "choices", card: supervisedCard },
];

/** @param {Visit} visit */
export async function jigsawScreen(visit) {
  return new Screen(await new Session(visit).open()).frame.element;
}

class Screen {
  #tips = h("div", { class: "empty-table" }, tipList());
  /** What was last lit, so that the views move only when that changes. */
  #litKey = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.assembly = new Viewer("The assembled puzzle", session.signal);
    this.photo = new Viewer("The photo of the pieces", session.signal);
    this.what = iconButton("camera", "What is this piece?", () => askWhatPiece(session));
    this.frame = new Frame(session, {
      title: "Jigsaw",
      tools: [this.what],
      showMenu: () => showMenu(session),
      viewers: [this.#tips, this.assembly.element, this.photo.element],
      strip: photoStrip(session),
      tabs: TABS,
      isOpen: () => Boolean(session.project.layout),
      showViewers: () => this.#showViewers(),
    });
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

    this.what.hidden = !layout;
    this.what.disabled = Boolean(session.job);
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
  const { layout, view, photos, pieces, box } = session.project;
  const save = (/** @type {string} */ name) => saving(session, name);
  const look = (/** @type {Partial<typeof view>} */ change) => () =>
    session.edit("Turning", "view", { body: { ...view, ...change } });
  menu("Jigsaw", [
    pieces.length > 0 && ["piece", "Find a piece by number", () => askForNumber(session, "piece")],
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
    photos.length > 0 && exportItem(session),
    ["help", "How to photograph pieces", showTips],
    photos.length === 1 &&
      !layout && ["grid", "This photo is a Sudoku", () => openAsSudoku(session, photos[0])],
    photos.length > 0 &&
      !session.project.complete && [
        "torn",
        "Mend these as fragments",
        () => reopenAs("mend", session),
      ],
    deletionItem(session),
  ]);
}

/**
 * @param {Session} session
 * @param {Photo} photo
 */
async function openAsSudoku(session, photo) {
  const shot = await waiting("Looking for the grid", async (signal) =>
    readShot(await copyOf(session, photo, signal), {}, signal),
  );
  go(shot.found.grids.length ? linkToShots([shot]) : link("corners", { photo: shot.key }));
}
