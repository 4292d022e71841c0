// Dragging four corners onto a grid that was missed.

import { primary, segments, topBar } from "../controls.js";
import { h, svg } from "../dom.js";
import { field, waiting } from "../sheets.js";
import { changing, findGame, gameLink, saveMove } from "./library.js";
import { fromJson, withReading } from "./position.js";
import { linkToGrid, needShot, readShot } from "./shots.js";

/** @import { Visit } from "../route.js" */
/** @import { Photo } from "./shots.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** @type {Record<string, number[] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Visit} visit */
export async function cornersScreen({ query }) {
  const shot = await needShot(query.get("photo"));
  const { photo, grids } = shot.found;
  if (!photo) throw new Error("this puzzle did not come from a photo");
  const known = grids[Number(query.get("grid"))];
  const corners = known?.corners.map((corner) => [...corner]) ?? middleSquare(photo);
  let size = known ? Math.sqrt(known.givens.length) : 9;
  const read = async () => {
    const search = { page: shot.search.page, corners: corners.flat().map(Math.round).join(), size };
    const next = await waiting("Reading the grid", (signal) => readShot(shot.file, search, signal));
    if (!next.found.grids.length) throw new Error("no Sudoku could be read between these corners");
    const game = await findGame(query.get("game"));
    if (!game) return location.replace(linkToGrid(next, 0));
    const reading = { ...fromJson(next.found.grids[0]), source: { photo: next.key, grid: 0 } };
    const reread = changing((position) => withReading(position, fromJson(known), reading));
    return location.replace(
      gameLink(await saveMove(game, (old) => ({ ...reread(old), editing: true }))),
    );
  };
  const sizes = [4, 6, 9, 12, 16].map(
    (side) => /** @type {[number, string]} */ ([side, `${side}×${side}`]),
  );
  return h(
    "div",
    { class: "screen corners" },
    topBar("Mark the corners"),
    h(
      "main",
      { class: "column wide" },
      editor(photo, corners),
      h("p", { class: "quiet" }, "Drag each ring onto an outer corner of the grid."),
      field(
        "Size",
        segments("Size", sizes, size, (side) => (size = side)),
      ),
      primary("Read this grid", read),
    ),
  );
}

/** @param {Photo} photo */
function middleSquare({ width, height }) {
  const half = 0.35 * Math.min(width, height);
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => [width / 2 + x * half, height / 2 + y * half]);
}

/**
 * @param {Photo} photo
 * @param {number[][]} corners Changed in place.
 */
function editor(photo, corners) {
  const { width, height } = photo;
  const unit = Math.max(width, height) / 100;
  const image = () =>
    svg("image", { href: photo.picture, width, height, preserveAspectRatio: "none" });
  const outlines = [svg("polygon", { class: "quad" }), svg("polygon", { class: "quad" })];
  // A finger hides the very spot that it aims at.
  const loupe = svg("svg", { class: "loupe", "aria-hidden": true }, image(), outlines[1]);
  const handles = NAMES.map((name) =>
    svg(
      "g",
      {
        class: "handle",
        tabindex: 0,
        role: "button",
        "aria-label": `${name} corner: move with the arrow keys`,
      },
      svg("circle", { class: "reach", r: 7 * unit }),
      svg("circle", { r: 2.6 * unit }),
    ),
  );
  const viewBox = `${-4 * unit} ${-4 * unit} ${width + 8 * unit} ${height + 8 * unit}`;
  const picture = svg(
    "svg",
    { class: "corner-picture", viewBox, role: "group", "aria-label": "Your photo" },
    image(),
    outlines[0],
    handles,
  );

  const place = (/** @type {number} */ index, /** @type {number} */ x, /** @type {number} */ y) => {
    [x, y] = corners[index] = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
    handles[index].setAttribute("transform", `translate(${x} ${y})`);
    for (const outline of outlines) outline.setAttribute("points", corners.join(" "));
    loupe.setAttribute("viewBox", `${x - 5 * unit} ${y - 5 * unit} ${10 * unit} ${10 * unit}`);
    loupe.classList.toggle("right", x < width / 2);
  };
  const inPhoto = (/** @type {PointerEvent} */ event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());

  handles.forEach((handle, index) => {
    place(index, corners[index][0], corners[index][1]);
    handle.onpointerdown = (down) => {
      const [start, [x, y]] = [inPhoto(down), corners[index]];
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (move) =>
        place(index, x + inPhoto(move).x - start.x, y + inPhoto(move).y - start.y);
      place(index, x, y);
      loupe.classList.add("shown");
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      loupe.classList.remove("shown");
    };
    handle.onkeydown = (event) => {
      const nudge = NUDGES[event.key]?.map((sign) => sign * unit * (event.shiftKey ? 4 : 0.5));
      if (!nudge) return;
      event.preventDefault();
      place(index, corners[index][0] + nudge[0], corners[index][1] + nudge[1]);
    };
  });
  return h("div", { class: "corner-editor" }, picture, loupe);
}
